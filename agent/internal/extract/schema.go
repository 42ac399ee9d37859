// Package extract gathers data that fits a JSON Schema, view by view. Every
// value must stand in the page's text, and is returned with the quote that backs it.
package extract

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"errand/internal/schema"
)

const maxDepth = 8

// A shape is a schema cut down to what is needed to ask for data and to read it.
type shape struct {
	kind        string // object, array, string, number, integer or boolean
	title, help string
	enum        []any
	fields      map[string]*shape
	item        *shape
}

// parse reads a schema, following its references to $defs.
func parse(text json.RawMessage) (*shape, *jsonschema.Resolved, error) {
	var root jsonschema.Schema
	if err := json.Unmarshal(text, &root); err != nil {
		return nil, nil, fmt.Errorf("the schema is not a JSON Schema: %w", err)
	}
	resolved, err := root.Resolve(nil)
	if err != nil {
		return nil, nil, fmt.Errorf("the schema cannot be used: %w", err)
	}
	s, err := shapeOf(&root, &root, 0)
	return s, resolved, err
}

func shapeOf(s, root *jsonschema.Schema, depth int) (*shape, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("the schema nests more than %d deep, or refers to itself", maxDepth)
	}
	if s == nil {
		return &shape{kind: "string"}, nil
	}
	if inner := meant(s, root); inner != nil {
		return shapeOf(inner, root, depth+1)
	}
	out := &shape{kind: "string", title: s.Title, help: s.Description, enum: s.Enum}
	for _, kind := range append([]string{s.Type}, s.Types...) {
		if kind != "" && kind != "null" {
			out.kind = kind
			break
		}
	}
	var err error
	switch {
	case len(s.Properties) > 0:
		out.kind, out.fields = "object", map[string]*shape{}
		for name, field := range s.Properties {
			if out.fields[name], err = shapeOf(field, root, depth+1); err != nil {
				return nil, err
			}
		}
	case out.kind == "object":
		err = errors.New("an object in the schema has no properties; name the ones to collect")
	case out.kind == "array" || s.Items != nil:
		out.kind = "array"
		out.item, err = shapeOf(s.Items, root, depth+1)
	}
	return out, err
}

// meant returns the schema that s only points to: its reference, or its first alternative but null.
func meant(s, root *jsonschema.Schema) *jsonschema.Schema {
	for prefix, defs := range map[string]map[string]*jsonschema.Schema{"#/$defs/": root.Defs, "#/definitions/": root.Definitions} {
		for name, def := range defs {
			if s.Ref == prefix+name {
				return def
			}
		}
	}
	if s.Ref == "#" {
		return root
	}
	for _, option := range slices.Concat(s.AnyOf, s.OneOf, s.AllOf) {
		if s.Type == "" && len(s.Properties) == 0 && option != nil && option.Type != "null" {
			return option
		}
	}
	return nil
}

func (s *shape) names() []string { return slices.Sorted(maps.Keys(s.fields)) }

// Check returns an error if data cannot be collected for the schema.
func Check(text json.RawMessage) error {
	_, _, err := parse(text)
	return err
}

// Strict returns the schema for one view's share of the data, in the dialect
// that every model server takes: all properties are required, and any may be null.
func Strict(text json.RawMessage) *schema.Schema {
	s, _, err := parse(text)
	if err != nil {
		return nil
	}
	return s.strict()
}

func (s *shape) strict() *schema.Schema {
	out := schema.Of(s.kind)
	switch {
	case s.fields != nil:
		var properties []schema.Property
		for _, name := range s.names() {
			field := s.fields[name]
			value := field.strict()
			if field.fields == nil && field.item == nil {
				value = schema.AnyOf(value, schema.Of("null"))
			}
			properties = append(properties, schema.Named(name, value))
		}
		out = schema.Object(properties...)
	case s.item != nil:
		out = schema.Array(s.item.strict())
	case s.kind == "string":
		out.Enum = slices.DeleteFunc(slices.Clone(s.enum), func(v any) bool { return v == nil })
	}
	out.Description = s.help
	return out
}
