package extract

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/wording"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A Sheet is the data that a run has collected so far.
type Sheet struct {
	schema   *Schema
	data     any // maps, slices and backed values
	views    int
	coverage reach
	pages    wording.Pages
}

// A backed value is a string, number or boolean with the quote that holds it.
type backed struct {
	value any
	quote ledger.Quote
}

func (b backed) MarshalJSON() ([]byte, error) { return json.Marshal(b.value) }

// NewSheet returns an empty sheet for a schema.
func NewSheet(schema *Schema, pages wording.Pages) *Sheet {
	return &Sheet{schema: schema, pages: pages, coverage: reach{seen: map[int]bool{}}}
}

// Add takes one view's share of the data. It takes nothing if any value is not on the page.
// Values are looked for in the selected quotes first.
func (s *Sheet) Add(data json.RawMessage, selected []ledger.Quote, view *ledger.View, page protocol.Observation) error {
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return fmt.Errorf("the data is not JSON: %w", err)
	}
	quotes := slices.Concat(selected, view.Quotes(view.Spans...))
	b := backer{lines: seq.Map(quotes, lineOf), selected: len(selected), related: s.pages.Related}
	share, err := b.back(s.schema.Shape, value, "", nil)
	if err != nil {
		return err
	}
	before := encode(s.data)
	if s.data = merge(s.data, share); !bytes.Equal(before, encode(s.data)) {
		s.views++
	}
	s.coverage.note(s.pages.Paging(page, view.Spans), page, view)
	return nil
}

// Items counts the elements of the longest list collected.
func (s *Sheet) Items() int { return items(s.data) }

func items(v any) (n int) {
	switch v := v.(type) {
	case []any:
		return len(v)
	case map[string]any:
		for _, field := range v {
			n = max(n, items(field))
		}
	}
	return n
}

// Result returns the data, if it fits the schema, and the evidence for each of its values.
func (s *Sheet) Result() (json.RawMessage, []protocol.Evidence, error) {
	if s.data == nil {
		return nil, nil, errors.New("no data was collected for the schema")
	}
	var plain any
	text := encode(s.data)
	if err := json.Unmarshal(text, &plain); err != nil {
		return nil, nil, err
	}
	if err := s.schema.resolved.Validate(plain); err != nil {
		return nil, nil, fmt.Errorf("the data does not fit the schema: %w", err)
	}
	var evidence []protocol.Evidence
	at := map[string]int{}
	walk(s.data, "", func(path string, b backed) {
		e := b.quote.Evidence()
		i, known := at[e.URL+" "+e.Quote]
		if !known {
			i, at[e.URL+" "+e.Quote], evidence = len(evidence), len(evidence), append(evidence, e)
		}
		evidence[i].Paths = append(evidence[i].Paths, path)
	})
	return text, evidence, nil
}

func walk(v any, path string, visit func(string, backed)) {
	switch v := v.(type) {
	case backed:
		visit(path, v)
	case []any:
		for i, item := range v {
			walk(item, path+"/"+strconv.Itoa(i), visit)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			walk(v[name], path+"/"+strings.NewReplacer("~", "~0", "/", "~1").Replace(name), visit)
		}
	}
}

// merge adds a view's share to the data. An item that an earlier view had is
// not added again, but twins within one view are kept.
func merge(data, share any) any {
	switch share := share.(type) {
	case map[string]any:
		all, _ := data.(map[string]any)
		if all == nil {
			return share
		}
		for name, field := range share {
			all[name] = merge(all[name], field)
		}
		return all
	case []any:
		all, _ := data.([]any)
		seen := map[string]int{}
		for _, item := range all {
			seen[identity(item)]++
		}
		for _, item := range share {
			if id := identity(item); seen[id] > 0 {
				seen[id]--
			} else {
				all = append(all, item)
			}
		}
		return append([]any{}, all...)
	case nil:
		return data
	}
	return share
}

// identity tells items apart by their values and by the lines that they stand in.
func identity(item any) string {
	id := string(encode(item))
	walk(item, "", func(_ string, b backed) { id += "\n" + texts.Key(b.quote.Text) })
	return id
}

func encode(v any) []byte {
	text, _ := json.Marshal(v) // it came from JSON
	return text
}
