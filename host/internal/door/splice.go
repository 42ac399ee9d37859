package door

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"errand/protocol"
)

// A span is a stretch of a text, in characters.
type span struct{ start, end int }

// A splice puts new text in place of a span of a field's text.
type splice struct {
	old []rune
	span
	text []rune
}

// spliceFor works out what a fill that appends or replaces does to a field's text.
func spliceFor(held, replace, text string, stored secrets) (splice, error) {
	s := splice{old: []rune(held), text: []rune(plainBreaks(text))}
	if replace == "" {
		s.span = span{len(s.old), len(s.old)}
		return s, nil
	}
	// Whether a guess is found must say nothing of a secret that the field holds.
	for _, secret := range stored {
		held = strings.ReplaceAll(held, secret.Value, strings.Repeat("\x00", utf8.RuneCountInString(secret.Value)))
	}
	within, sought := plainBlanks(held), plainBlanks(plainBreaks(replace))
	first := strings.Index(within, sought)
	switch {
	case first < 0 || strings.Contains(sought, "\x00"):
		return s, protocol.ReasonNotFound.Errorf("the field does not hold %q; read it, and give the text as it stands there", abridge(replace))
	case strings.LastIndex(within, sought) != first:
		return s, protocol.ReasonAmbiguous.Errorf("the field holds %q more than once; give more of the text around it", abridge(replace))
	}
	s.start = utf8.RuneCountInString(within[:first])
	replaced := []rune(plainBreaks(replace))
	s.end = s.start + len(replaced)

	// The words that stay are not typed again, so that they keep their formatting.
	lead := sharedWords(replaced, s.text, false)
	trail := min(sharedWords(replaced, s.text, true), len(replaced)-lead, len(s.text)-lead)
	s.span, s.text = span{s.start + lead, s.end - trail}, s.text[lead:len(s.text)-trail]
	return s, nil
}

// sharedWords counts the characters of the whole words that two texts start with, or end with.
func sharedWords(one, other []rune, fromEnd bool) (shared int) {
	if slices.Equal(one, other) {
		return len(one)
	}
	for n := range min(len(one), len(other)) {
		r, twin := one[n], other[n]
		if fromEnd {
			r, twin = one[len(one)-1-n], other[len(other)-1-n]
		}
		if r != twin {
			break
		}
		if unicode.IsSpace(r) || unicode.IsPunct(r) || unicode.Is(unicode.Han, r) {
			shared = n + 1
		}
	}
	return shared
}

func (s splice) result() string {
	return string(slices.Concat(s.old[:s.start], s.text, s.old[s.end:]))
}

// widened is the same change, made by rewriting a span that holds this one.
func (s splice) widened(to span) splice {
	return splice{s.old, to, slices.Concat(s.old[to.start:s.start], s.text, s.old[s.end:to.end])}
}

// units counts a text as a page's script does.
func units(text []rune) int { return len(utf16.Encode(text)) }

func plainBreaks(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// plainBlanks drops the difference between a space and a non-breaking one, which nobody can see.
func plainBlanks(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

// firstDifference says where a text departs from the one that was wanted.
func firstDifference(want, got string) string {
	const shown = 40
	wanted, held := []rune(want), []rune(got)
	at := 0
	for at < min(len(wanted), len(held)) && wanted[at] == held[at] {
		at++
	}
	from := max(0, at-shown/4)
	excerpt := func(text []rune) string { return string(text[from:min(len(text), at+shown)]) }
	return fmt.Sprintf("in line %d it has %q, not %q", lineBreaks(held[:at])+1, excerpt(held), excerpt(wanted))
}
