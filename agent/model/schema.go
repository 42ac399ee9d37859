package model

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// maxShortEnum is the longest enum that survives the noEnums concession.
const maxShortEnum = 24

// systemAndSchema returns the system prompt and the schema to send, after concessions.
func systemAndSchema(req Request, made concessions) (system string, schema json.RawMessage) {
	switch {
	case len(req.Schema) == 0:
		return req.System, nil
	case made.has(noSchema):
		return strings.TrimSpace(req.System + "\n\nAnswer with one JSON object that fits this JSON Schema:\n" + string(req.Schema)), nil
	case made.has(noEnums):
		return req.System, withoutLongEnums(req.Schema)
	}
	return req.System, req.Schema
}

func withoutLongEnums(schema json.RawMessage) json.RawMessage {
	return rewrite(schema, func(s members) members {
		return slices.DeleteFunc(s, isLongEnum)
	})
}

func hasLongEnum(schema json.RawMessage) (found bool) {
	rewrite(schema, func(s members) members {
		found = found || slices.ContainsFunc(s, isLongEnum)
		return s
	})
	return found
}

func isLongEnum(m member) bool { return m.name == "enum" && len(listOf(m.value)) > maxShortEnum }

// forAnthropic leaves out the bounds that Anthropic refuses.
func forAnthropic(schema json.RawMessage) json.RawMessage {
	refused := strings.Fields("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength maxItems uniqueItems")
	return rewrite(schema, func(s members) members {
		return slices.DeleteFunc(s, func(m member) bool {
			return slices.Contains(refused, m.name) || m.name == "minItems" && string(m.value) != "1"
		})
	})
}

// forGemini spells out the order of properties, which genai would sort, and
// turns const, which Gemini ignores, into an enum.
func forGemini(schema json.RawMessage) json.RawMessage {
	return rewrite(schema, func(s members) members {
		for i, m := range s {
			if m.name == "const" {
				s[i] = member{"enum", encode([]json.RawMessage{m.value})}
			}
		}
		var order []string
		for _, property := range membersOf(s.get("properties")) {
			order = append(order, property.name)
		}
		if order != nil && s.get("propertyOrdering") == nil {
			s = append(s, member{"propertyOrdering", encode(order)})
		}
		return s
	})
}

// isStrict reports whether OpenAI's strict mode takes the schema: every object
// must be closed, and must require all of its properties.
func isStrict(schema json.RawMessage) bool {
	strict := membersOf(schema).get("properties") != nil
	rewrite(schema, func(s members) members {
		if properties := s.get("properties"); properties != nil {
			closed := string(s.get("additionalProperties")) == "false"
			strict = strict && closed && len(listOf(s.get("required"))) == len(membersOf(properties))
		}
		return s
	})
	return strict
}

// rewrite applies edit to a schema and to every schema within it.
func rewrite(schema json.RawMessage, edit func(members) members) json.RawMessage {
	s := membersOf(schema)
	if s == nil {
		return schema
	}
	for i, m := range s {
		switch m.name {
		case "items", "additionalProperties":
			s[i].value = rewrite(m.value, edit)
		case "anyOf", "oneOf", "allOf", "prefixItems":
			list := listOf(m.value)
			for j := range list {
				list[j] = rewrite(list[j], edit)
			}
			s[i].value = encode(list)
		case "properties", "$defs", "definitions":
			named := membersOf(m.value)
			for j := range named {
				named[j].value = rewrite(named[j].value, edit)
			}
			s[i].value = named.encode()
		}
	}
	return edit(s).encode()
}

// members are a JSON object in its own order, which is the order that a model
// writes its reply in.
type members []member

type member struct {
	name  string
	value json.RawMessage
}

// membersOf returns nil for anything but an object.
func membersOf(object json.RawMessage) members {
	d := json.NewDecoder(bytes.NewReader(object))
	if open, err := d.Token(); err != nil || open != json.Delim('{') {
		return nil
	}
	var all members
	for d.More() {
		token, err := d.Token()
		var m member
		if err != nil || d.Decode(&m.value) != nil {
			return nil
		}
		m.name, _ = token.(string)
		all = append(all, m)
	}
	return all
}

func (s members) get(name string) json.RawMessage {
	if i := slices.IndexFunc(s, func(m member) bool { return m.name == name }); i >= 0 {
		return s[i].value
	}
	return nil
}

func (s members) encode() json.RawMessage {
	pairs := make([]string, len(s))
	for i, m := range s {
		pairs[i] = string(encode(m.name)) + ":" + string(m.value)
	}
	return json.RawMessage("{" + strings.Join(pairs, ",") + "}")
}

// listOf returns nil for anything but an array.
func listOf(array json.RawMessage) (list []json.RawMessage) {
	_ = json.Unmarshal(array, &list)
	return list
}

// encode is for strings and for JSON that was just parsed, which cannot fail.
func encode(v any) json.RawMessage {
	data, _ := json.Marshal(v)
	return data
}
