package wire

import (
	"cmp"
	"slices"
	"strings"

	"errand/internal/mask"
	"errand/internal/seq"
	"errand/protocol"
)

const (
	maxConstants = 24
	// shortestEcho is the shortest text that a request does not hold by chance, and longestEcho how much of a longer one is compared.
	shortestEcho, longestEcho = 3, 40
)

// constants returns the values that are words of the program. What stands in a field is none, and a form with a password has none at all.
func constants(values []value, p protocol.Proposal) (all []string) {
	if slices.ContainsFunc(entries(p), func(f protocol.Field) bool { return f.Type == "password" }) {
		return nil
	}
	typed := typedIn(p)
	for _, v := range values {
		entry := v.name + "=" + v.text
		if len(all) < maxConstants && mask.IsConstant(v.name, v.text) && !slices.Contains(typed, v.text) && !slices.Contains(all, entry) {
			all = append(all, entry)
		}
	}
	return all
}

// echoes reports whether any of the values is text that stands in a field.
func echoes(values []value, p protocol.Proposal) bool {
	return slices.ContainsFunc(typedIn(p), func(text string) bool {
		start := text[:min(len(text), longestEcho)]
		return len(start) >= shortestEcho && slices.ContainsFunc(values, func(v value) bool { return strings.Contains(v.text, start) })
	})
}

// typedIn returns the texts that the action types, and those that its control and its form hold.
func typedIn(p protocol.Proposal) []string {
	typed := seq.Filter(entries(p), func(f protocol.Field) bool {
		return !slices.Contains([]string{"hidden", "checkbox", "radio", "select"}, f.Type)
	})
	return append(seq.Map(typed, func(f protocol.Field) string { return f.Value }), p.Action.Text)
}

// entries returns the fields of the control's form, and the control itself if it is one.
func entries(p protocol.Proposal) []protocol.Field {
	fields := cmp.Or(p.Form, &protocol.Form{}).Fields
	if s := p.Subject; s != nil && s.Kind == protocol.KindField {
		return append(slices.Clip(fields), protocol.Field{Type: s.Type, Value: s.Value})
	}
	return fields
}
