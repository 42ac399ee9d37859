// Package schema builds JSON Schemas for a model's reply, in the strict dialect
// that every model server takes.
package schema

import (
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
)

// A Schema describes one JSON value.
type Schema = jsonschema.Schema

// A Property is a named part of an object.
type Property struct {
	name   string
	schema *Schema
}

// Named makes a property of a schema.
func Named(name string, s *Schema) Property { return Property{name, s} }

// Object requires all of its properties and allows no other. The model writes them in the order given.
func Object(properties ...Property) *Schema {
	s := &Schema{Type: "object", Properties: map[string]*Schema{}, AdditionalProperties: &Schema{Not: &Schema{}}}
	for _, p := range properties {
		s.Properties[p.name], s.Required = p.schema, append(s.Required, p.name)
	}
	s.PropertyOrder = s.Required
	return s
}

// String allows only the values given or, with none, any string.
func String(values ...string) *Schema {
	s := Of("string")
	for _, v := range values {
		s.Enum = append(s.Enum, v)
	}
	return s
}

// Of allows any value of a JSON type, such as "integer".
func Of(kind string) *Schema { return &Schema{Type: kind} }

// Array allows any number of items.
func Array(item *Schema) *Schema { return &Schema{Type: "array", Items: item} }

// AnyOf allows what any of the options does.
func AnyOf(options ...*Schema) *Schema { return &Schema{AnyOf: options} }

// JSON encodes a schema that was built here, which cannot fail.
func JSON(s *Schema) json.RawMessage {
	text, _ := json.Marshal(s)
	return text
}
