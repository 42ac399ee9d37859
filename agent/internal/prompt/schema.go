package prompt

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/extract"
	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// A form is one shape that a step can take: its operations, and the properties that follow "op".
type form struct {
	ops        []string
	properties object
}

// An object is a schema's properties, in the order in which the model writes them.
type object []property

type property struct {
	name   string
	schema any
}

// MarshalJSON writes the object in the strict dialect: all required, nothing more allowed.
func (o object) MarshalJSON() ([]byte, error) {
	var properties bytes.Buffer
	names := make([]string, len(o))
	for i, p := range o {
		schema, err := json.Marshal(p.schema)
		if err != nil {
			return nil, err
		}
		names[i] = p.name
		properties.WriteString("," + strconv.Quote(p.name) + ":" + string(schema))
	}
	return json.Marshal(struct {
		Type       string          `json:"type"`
		Properties json.RawMessage `json:"properties"`
		Required   []string        `json:"required"`
		Additional bool            `json:"additionalProperties"`
	}{Type: "object", Properties: json.RawMessage("{" + properties.String()[1:] + "}"), Required: names})
}

type simple struct {
	Type  string   `json:"type"`
	Enum  []string `json:"enum,omitempty"`
	Items any      `json:"items,omitempty"`
}

func oneOf(values ...string) simple { return simple{Type: "string", Enum: values} }

func schema(forms []form) json.RawMessage {
	steps := make([]object, len(forms))
	for i, f := range forms {
		steps[i] = append(object{{"op", oneOf(f.ops...)}}, f.properties...)
	}
	text, _ := json.Marshal(object{{"why", oneOf()}, {"step", map[string]any{"anyOf": steps}}}) // all of it is plain data
	return text
}

// offered returns the forms that a step may take on this page.
func offered(s choice.Situation) []form {
	text, number := oneOf(), simple{Type: "integer"}
	lines := property{"lines", simple{Type: "array", Items: number}}
	var forms []form
	add := func(when bool, ops string, properties ...property) {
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
	on := func(when bool, ops string, refs []string, properties ...property) {
		add(when && len(refs) > 0, ops, append(object{{"ref", oneOf(refs...)}}, properties...)...)
	}

	free := s.Page.Dialog == nil
	add(!free, "accept", property{"text", text})
	add(!free, "dismiss")
	inputs := refs(protocol.KindField)
	settable := slices.DeleteFunc(refs(protocol.KindField, protocol.KindButton), func(ref string) bool {
		c, _ := s.Control(protocol.Ref(ref))
		return !choice.TakesText(c)
	})
	pressable := refs(protocol.KindButton, protocol.KindToggle, protocol.KindField, protocol.KindList)
	for _, c := range s.Page.Controls {
		if len(c.Options) > 0 { // a click on a list of the browser's own is always refused
			pressable = slices.DeleteFunc(pressable, func(ref string) bool { return ref == string(c.Ref) })
		}
	}
	on(free, "click double_click right_click hover download", pressable)
	add(free && len(settable) > 0, "fill",
		property{"fields", simple{Type: "array", Items: object{{"ref", oneOf(settable...)}, {"text", text}}}}, property{"enter", simple{Type: "boolean"}})
	on(free, "append", inputs, property{"text", text})
	on(free, "replace", inputs, property{"old", text}, property{"text", text})
	// Any control may take keys, and listing them all again would double the schema.
	add(free && len(s.Page.Controls) > 0, "type", property{"ref", text}, property{"text", text})
	on(free && len(s.Secrets) > 0, "fill_secret", inputs, property{"name", oneOf(s.Secrets...)})
	on(free, "select", refs(protocol.KindList), property{"option", text})
	on(free, "check uncheck", refs(protocol.KindToggle))
	on(free && len(s.Files) > 0, "upload", refs(protocol.KindFile, protocol.KindButton), property{"file", oneOf(s.Files...)})
	places := refs(protocol.KindButton, protocol.KindPane, protocol.KindSurface)
	on(free && drags(s), "drag", places, property{"to", oneOf(places...)})
	if s.Surface != "" {
		at := object{{"x", number}, {"y", number}}
		on(free, "click_at wheel_up wheel_down", []string{string(s.Surface)}, at...)
		on(free, "drag_at", []string{string(s.Surface)}, append(at, property{"to_x", number}, property{"to_y", number})...)
	}
	add(free, "press", property{"key", text})
	panes := refs(protocol.KindPane)
	on(free && (s.Page.MoreAbove || s.Page.MoreBelow || len(panes) > 0), "scroll", append([]string{wholePage}, panes...),
		property{"direction", oneOf("down", "up", "left", "right", "top", "bottom")})
	on(free && s.ReadsWhole, "read", append([]string{wholePage}, refs(protocol.KindField, protocol.KindList)...), property{"part", number})
	add(free, "find", property{"text", text})
	add(free, "open", property{"url", text})
	add(free, "back wait sign_in bot_check")
	add(free && len(s.Tabs) > 1, "switch close_tab", property{"tab", number})
	on(free && !s.Blind, "look", append([]string{wholePage}, refs(protocol.KindSurface)...), property{"reason", text})
	add(s.Doubted, "insist")
	add(free, "note", lines)
	add(free && s.Schema != nil, "collect", lines, property{"data", extract.Strict(s.Schema)})
	add(true, "ask", property{"question", text})
	add(true, "give_up", property{"reason", text})
	add(free, "done", lines, property{"answer", text})
	return forms
}

// wholePage stands where a ref could, for the page itself.
const wholePage = "page"

func drags(s choice.Situation) bool {
	return words.Keys(s.Task.Text).Meets(words.Keys("drag drop move reorder sort slide")) ||
		slices.ContainsFunc(s.Page.Controls, func(c protocol.Control) bool { return c.Is(protocol.StateDraggable) })
}
