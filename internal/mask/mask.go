// Package mask hides secret values in text.
package mask

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// shortestPrefix is the shortest beginning of a value that is masked where text was cut off.
const shortestPrefix = 3

// A Masker replaces each of its values with a mark: as the value is, however an
// address, JSON or HTML escapes it, and where a length limit cut it short.
type Masker struct {
	mark     string
	values   []string
	patterns []*regexp.Regexp
	cuts     *strings.Replacer
}

// New returns a masker of the values.
func New(mark string, values ...string) *Masker {
	m := &Masker{mark: mark}
	m.Add(values...)
	return m
}

// Add masks more values from now on.
func (m *Masker) Add(values ...string) {
	m.values = append(m.values, values...)
	// The longest goes first, so that a value which holds another is masked whole.
	slices.SortStableFunc(m.values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	m.patterns = nil
	var cuts []string
	for _, v := range m.values {
		if strings.TrimSpace(v) != "" {
			m.patterns = append(m.patterns, spellings(v))
		}
		for end := range v {
			if end >= shortestPrefix {
				cuts = append(cuts, v[:end]+"…", m.mark)
			}
		}
	}
	m.cuts = strings.NewReplacer(cuts...)
}

// Has reports whether text is exactly one of the values.
func (m *Masker) Has(text string) bool { return slices.Contains(m.values, text) }

// Text returns text with the values masked.
func (m *Masker) Text(text string) string {
	text = m.cuts.Replace(text)
	for _, pattern := range m.patterns {
		text = pattern.ReplaceAllLiteralString(text, m.mark)
	}
	return text
}

// All returns a copy of data with the values masked in all of its text.
// It goes by reflection so that a field added later cannot be forgotten.
func All[T any](m *Masker, data T) T {
	if len(m.values) > 0 {
		m.walk(reflect.ValueOf(&data).Elem())
	}
	return data
}

func (m *Masker) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		// Named string types, such as Ref and Reason, are errand's own words.
		if v.Type() == reflect.TypeFor[string]() {
			v.SetString(m.Text(v.String()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			copied := reflect.New(v.Type().Elem())
			copied.Elem().Set(v.Elem())
			m.walk(copied.Elem())
			v.Set(copied)
		}
	case reflect.Slice:
		if v.Len() > 0 && v.Type().Elem().Kind() != reflect.Uint8 {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
			for i := range v.Len() {
				m.walk(v.Index(i))
			}
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				m.walk(value)
			}
		}
	}
}
