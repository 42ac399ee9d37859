package extract_test

import (
	"slices"
	"strings"
	"testing"

	"errand/agent/internal/extract"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel"
	"errand/agent/internal/nomodel/scrape"
	"errand/protocol"
)

var people, _ = extract.Parse([]byte(`{"type":"array","items":{"$ref":"#/$defs/person"},"$defs":{"person":{"type":"object","required":["name"],
	"properties":{"name":{"type":"string"},"home":{"type":"object","properties":{"city":{"type":"string"}}},"isActive":{"type":["boolean","null"]}}}}}`))

func add(s *extract.Sheet, text, data string) error {
	view := ledger.NewView(protocol.Reading{Text: text})
	if data == "" {
		guess, _ := scrape.Guess(people.Shape, view.Spans)
		data = string(guess)
	}
	return s.Add([]byte(data), nil, view, protocol.Observation{})
}

func TestOverlappingViewsOfAVirtualListAreJoined(t *testing.T) {
	s := extract.NewSheet(people, nomodel.Pages)
	const header = "Showing 2 of 4\nName\tCity\tActive\n"
	for _, rows := range []string{"Ann\tLima\tyes\nBob\tOslo\tno", "Bob\tOslo\tno\nCy\tRome\tno"} {
		if err := add(s, header+rows, ""); err != nil {
			t.Fatal(err)
		}
	}
	data, evidence, err := s.Result()
	if err != nil || !strings.HasPrefix(string(data), `[{"home":{"city":"Lima"},"isActive":true,"name":"Ann"},`) {
		t.Fatalf("%s, %v", data, err)
	}
	if len(evidence) != 3 || !slices.Equal(evidence[2].Paths, []string{"/2/home/city", "/2/isActive", "/2/name"}) {
		t.Errorf("evidence = %+v", evidence)
	}
	if c := s.Coverage(false); c.Items != 3 || c.Total != 4 || c.Complete {
		t.Errorf("coverage = %+v", c)
	}
}

func TestDataMustStandInItsOwnRowAndFitTheSchema(t *testing.T) {
	const table = "Name\tCity\tActive\nAnn\tLima\tyes\nBob\tOslo\tno"
	for _, data := range []string{`[{"name":"Eve"}]`, `[{"name":"Ann","home":{"city":"Oslo"}}]`, `{"name":"Ann"}`, `[{"home":{"city":"Oslo"}}]`} {
		s := extract.NewSheet(people, nomodel.Pages)
		err := add(s, table, data)
		if err == nil {
			_, _, err = s.Result()
		}
		if err == nil {
			t.Errorf("%s was taken", data)
		}
	}
}

func TestNumbers(t *testing.T) {
	if got, want := extract.Numbers("$1,200.50 or 1.200,50 €, 2,5 kg, 1,000 (-$3) on 2026-01"), []float64{1200.5, 1200.5, 2.5, 1000, -3, 2026, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASchemaThatRefersToItselfIsRefused(t *testing.T) {
	if _, err := extract.Parse([]byte(`{"type":"object","properties":{"child":{"$ref":"#"}}}`)); err == nil {
		t.Error("it was taken")
	}
}
