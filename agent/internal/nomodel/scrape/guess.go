// Package scrape reads data from a page by its wording: values by their labels, and lists by their paging.
package scrape

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"errand/agent/internal/extract"
	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
)

// Guess reads data from a page without a model: a list from the table whose
// header names its properties, and any other value from the line that its name
// labels. It returns nil if it finds nothing, and the spans that it read.
func Guess(s *extract.Shape, spans []string) (json.RawMessage, []string) {
	g := guesser{spans: spans}
	value := g.value(s, "")
	if value == nil {
		return nil, nil
	}
	data, _ := json.Marshal(value) // it is plain data
	return data, g.read
}

// spanned fills a column that the cell before it reaches into.
const spanned = "←"

var notation = texts.Pattern(`\[(?:image|icon): ([^\]]*)\]|~~(.*?)~~`)

// plain returns a cell's text without its pictures and what is struck out in it. A picture that is all it shows stands for it.
func plain(cell string) string {
	if rest := strings.TrimSpace(notation().ReplaceAllString(cell, "")); rest != "" {
		return rest
	}
	return strings.TrimSpace(notation().ReplaceAllString(cell, "$1"))
}

type guesser struct{ spans, read []string }

func (g *guesser) value(s *extract.Shape, name string) any {
	switch {
	case s.Item != nil:
		return g.table(s.Item, name)
	case s.Fields != nil:
		return object(s, func(field string, f *extract.Shape) any { return g.value(f, field) })
	}
	// A value stands on its label's line or, failing that, on the next.
	for _, below := range []int{0, 1} {
		labels, values := make([]string, len(g.spans)), make([]string, len(g.spans))
		for i, span := range g.spans[:max(len(g.spans)-below, 0)] {
			label, value, _ := strings.Cut(strings.Replace(span, "\t", ":", 1), ":")
			if value = strings.TrimSpace(value); (value == "") != (below == 1) {
				continue
			}
			if value = cmp.Or(value, g.spans[i+below]); !strings.Contains(value, "\t") {
				labels[i], values[i] = label, value
			}
		}
		if i := labelled(s, name, labels); i >= 0 {
			g.read = append(g.read, g.spans[i:i+1+below]...)
			return convert(s, values[i])
		}
	}
	return nil
}

func object(s *extract.Shape, value func(name string, field *extract.Shape) any) any {
	out := map[string]any{}
	for _, name := range s.Names() {
		if v := value(name, s.Fields[name]); v != nil {
			out[name] = v
		}
	}
	if len(out) == 0 {
		return nil
	}
	return out
}

// table reads the rows under the header that names most of an item's properties.
func (g *guesser) table(item *extract.Shape, name string) any {
	var header []string
	start, top := 0, 0
	for i, span := range g.spans {
		if cells := strings.Split(span, "\t"); len(cells) > 1 {
			if n := columns(item, name, cells); n > top {
				header, start, top = cells, i+1, n
			}
		}
	}
	var rows []any
	for _, span := range g.spans[start:] {
		cells := strings.Split(span, "\t")
		if top == 0 || len(cells) < 2 && len(rows) > 0 {
			break
		}
		// A last column of buttons often has no heading. A row whose cells span columns is a total or a remark.
		if len(cells) < len(header) || len(cells) > len(header)+1 || slices.Contains(cells, spanned) {
			continue
		}
		if value := row(item, name, header, cells); value != nil {
			rows, g.read = append(rows, value), append(g.read, span)
		}
	}
	if rows == nil {
		return nil
	}
	return rows
}

func columns(s *extract.Shape, name string, header []string) (n int) {
	for field, f := range s.Fields {
		n += columns(f, field, header)
	}
	if s.Fields == nil && labelled(s, name, header) >= 0 {
		n++
	}
	return n
}

func row(s *extract.Shape, name string, header, cells []string) any {
	if s.Fields != nil {
		return object(s, func(field string, f *extract.Shape) any { return row(f, field, header, cells) })
	}
	if i := labelled(s, name, header); i >= 0 {
		return convert(s, strings.TrimSpace(cells[i]))
	}
	return nil
}

// labelled returns the index of the one label that fits a property best, or -1.
func labelled(s *extract.Shape, name string, labels []string) int {
	best, least := -1, math.MaxInt
	for _, keys := range []words.Words{words.Keys(texts.Spaced(name)), words.Keys(s.Title)} {
		for i, label := range labels {
			has := words.Keys(label)
			missing, extra := len(keys.Without(has)), len(has.Without(keys))
			if len(has) == 0 || missing == len(keys) || missing > 0 && extra > 0 || extra > 1 {
				continue
			}
			switch distance := missing + extra; {
			case distance < least:
				best, least = i, distance
			case distance == least && i != best:
				best = -1
			}
		}
	}
	return best
}

// convert reads a cell as the shape's type, or returns nil.
func convert(s *extract.Shape, text string) any {
	switch text = plain(text); s.Kind {
	case "string":
		if i := slices.IndexFunc(s.Enum, func(v any) bool { o, _ := v.(string); return strings.EqualFold(o, text) }); i >= 0 {
			return s.Enum[i]
		}
		if text != "" {
			return text
		}
	case "number", "integer":
		if n := extract.Numbers(text); len(n) == 1 {
			return n[0]
		}
	case "boolean":
		if value, known := map[string]bool{"yes": true, "true": true, "on": true, "✓": true, "checked": true, "unchecked": false, "no": false, "false": false, "off": false}[strings.ToLower(text)]; known {
			return value
		}
	}
	return nil
}
