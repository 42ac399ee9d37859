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

// A Shape is a schema cut down to what is needed to ask for data and to read it.
type Shape struct {
	Kind        string // object, array, string, number, integer or boolean
	Title, Help string
	Enum        []any
	Fields      map[string]*Shape
	Item        *Shape
}

// A Schema is the JSON Schema that a run's data must fit.
type Schema struct {
	*Shape
	// Text is the schema as it was given.
	Text     string
	resolved *jsonschema.Resolved
}

// Parse reads a schema, following its references to $defs. It returns an error if data cannot be collected for it.
func Parse(text json.RawMessage) (*Schema, error) {
	var root jsonschema.Schema
	if err := json.Unmarshal(text, &root); err != nil {
		return nil, fmt.Errorf("the schema is not a JSON Schema: %w", err)
	}
	resolved, err := root.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("the schema cannot be used: %w", err)
	}
	shape, err := shapeOf(&root, &root, 0)
	return &Schema{Shape: shape, Text: string(text), resolved: resolved}, err
}

func shapeOf(s, root *jsonschema.Schema, depth int) (*Shape, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("the schema nests more than %d deep, or refers to itself", maxDepth)
	}
	if s == nil {
		return &Shape{Kind: "string"}, nil
	}
	if inner := meant(s, root); inner != nil {
		return shapeOf(inner, root, depth+1)
	}
	out := &Shape{Kind: "string", Title: s.Title, Help: s.Description, Enum: s.Enum}
	for _, kind := range append([]string{s.Type}, s.Types...) {
		if kind != "" && kind != "null" {
			out.Kind = kind
			break
		}
	}
	var err error
	switch {
	case len(s.Properties) > 0:
		out.Kind, out.Fields = "object", map[string]*Shape{}
		for name, field := range s.Properties {
			if out.Fields[name], err = shapeOf(field, root, depth+1); err != nil {
				return nil, err
			}
		}
	case out.Kind == "object":
		err = errors.New("an object in the schema has no properties; name the ones to collect")
	case out.Kind == "array" || s.Items != nil:
		out.Kind = "array"
		out.Item, err = shapeOf(s.Items, root, depth+1)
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

// Names returns the names of an object's fields, sorted.
func (s *Shape) Names() []string { return slices.Sorted(maps.Keys(s.Fields)) }

// Strict returns the schema for one view's share of the data, in the dialect
// that every model server takes: all properties are required, and any may be null.
func (s *Shape) Strict() *schema.Schema {
	out := schema.Of(s.Kind)
	switch {
	case s.Fields != nil:
		var properties []schema.Property
		for _, name := range s.Names() {
			field := s.Fields[name]
			value := field.Strict()
			if field.Fields == nil && field.Item == nil {
				value = schema.AnyOf(value, schema.Of("null"))
			}
			properties = append(properties, schema.Named(name, value))
		}
		out = schema.Object(properties...)
	case s.Item != nil:
		out = schema.Array(s.Item.Strict())
	case s.Kind == "string":
		out.Enum = slices.DeleteFunc(slices.Clone(s.Enum), func(v any) bool { return v == nil })
	}
	out.Description = s.Help
	return out
}
