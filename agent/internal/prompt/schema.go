package prompt

import (
	"encoding/json"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/internal/schema"
	"errand/internal/seq"
	"errand/protocol"
)

// A form is one shape that a step can take: its operations, and the properties that follow "op".
type form struct {
	ops        []string
	properties []schema.Property
}

// replySchema allows a reason, and then a step in any of the forms.
func replySchema(forms []form) json.RawMessage {
	steps := seq.Map(forms, func(f form) *schema.Schema {
		return schema.Object(append([]schema.Property{schema.Named("op", schema.String(f.ops...))}, f.properties...)...)
	})
	return schema.JSON(schema.Object(schema.Named("why", schema.String()), schema.Named("step", schema.AnyOf(steps...))))
}

// offered returns the forms that a step may take on this page.
func offered(s choice.Situation) []form {
	named, oneOf := schema.Named, schema.String
	text, number := schema.String(), schema.Of("integer")
	lines := named("lines", schema.Array(number))
	var forms []form
	add := func(when bool, ops string, properties ...schema.Property) {
		if when {
			forms = append(forms, form{ops: strings.Fields(ops), properties: properties})
		}
	}
	refs := func(kinds ...protocol.Kind) (all []string) {
		for _, c := range s.Page.Controls {
			if slices.Contains(kinds, c.Kind) && !c.Is(protocol.StateDisabled) && !followed(s, c) {
				all = append(all, string(c.Ref))
			}
		}
		return all
	}
	on := func(when bool, ops string, refs []string, properties ...schema.Property) {
		add(when && len(refs) > 0, ops, append([]schema.Property{named("ref", oneOf(refs...))}, properties...)...)
	}

	free := s.Page.Dialog == nil
	add(!free, "accept", named("text", text))
	add(!free, "dismiss")
	inputs := refs(protocol.KindField)
	settable := seq.Filter(refs(protocol.KindField, protocol.KindButton), func(ref string) bool { return choice.TakesText(s.Control(protocol.Ref(ref))) })
	// A click on a list of the browser's own, which has its options listed, is always refused.
	pressable := seq.Filter(refs(protocol.KindButton, protocol.KindToggle, protocol.KindField, protocol.KindList), func(ref string) bool {
		return len(s.Control(protocol.Ref(ref)).Options) == 0
	})
	on(free, "click double_click right_click hover download", pressable)
	add(free && len(settable) > 0, "fill",
		named("fields", schema.Array(schema.Object(named("ref", oneOf(settable...)), named("text", text)))), named("enter", schema.Of("boolean")))
	on(free, "append", inputs, named("text", text))
	on(free, "replace", inputs, named("old", text), named("text", text))
	// Any control may take keys, and listing them all again would double the schema.
	add(free && len(s.Page.Controls) > 0, "type", named("ref", text), named("text", text))
	on(free && len(s.Secrets) > 0, "fill_secret", inputs, named("name", oneOf(s.Secrets...)))
	on(free, "select", refs(protocol.KindList), named("option", text))
	on(free, "check uncheck", refs(protocol.KindToggle))
	on(free && len(s.Files) > 0, "upload", refs(protocol.KindFile, protocol.KindButton), named("file", oneOf(s.Files...)))
	places := refs(protocol.KindButton, protocol.KindPane, protocol.KindSurface)
	on(free && drags(s), "drag", places, named("to", oneOf(places...)))
	if s.Canvas != "" {
		at := []schema.Property{named("x", number), named("y", number)}
		on(free, "click_at wheel_up wheel_down", []string{string(s.Canvas)}, at...)
		on(free, "drag_at", []string{string(s.Canvas)}, append(at, named("to_x", number), named("to_y", number))...)
	}
	add(free, "press", named("key", text))
	panes := refs(protocol.KindPane)
	on(free && (s.Page.MoreAbove || s.Page.MoreBelow || len(panes) > 0), "scroll", append([]string{wholePage}, panes...),
		named("direction", oneOf("down", "up", "left", "right", "top", "bottom")))
	on(free && s.ReadsWhole, "read", append([]string{wholePage}, refs(protocol.KindField, protocol.KindList)...), named("part", number))
	add(free, "find", named("text", text))
	add(free, "open", named("url", text))
	add(free, "back wait sign_in bot_check")
	add(free && len(s.Tabs) > 1, "switch close_tab", named("tab", number))
	on(free && !s.Blind, "look", append([]string{wholePage}, refs(protocol.KindSurface)...), named("reason", text))
	add(s.Doubted, "insist")
	add(free, "note", lines)
	if s.Schema != nil {
		add(free, "collect", lines, named("data", s.Schema.Strict()))
	}
	add(true, "ask", named("question", text))
	add(true, "give_up", named("reason", text))
	add(free, "done", lines, named("answer", text))
	return forms
}

// wholePage stands where a ref could, for the page itself.
const wholePage = "page"

func drags(s choice.Situation) bool {
	return s.Task.Drags || slices.ContainsFunc(s.Page.Controls, func(c protocol.Control) bool { return c.Is(protocol.StateDraggable) })
}
