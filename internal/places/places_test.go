package places

import (
	"fmt"
	"testing"

	"errand/protocol"
)

func listed(r protocol.Reading) (all string) {
	for at, line := range Lines(r) {
		all += fmt.Sprintf("%s: %s;", at, line)
	}
	return all
}

func TestLinesKeepTheirPlaces(t *testing.T) {
	var b Builder
	b.Add(protocol.Place{Row: 2}, "Order\tCity")
	b.Add(protocol.Place{Row: 3}, "17\tBonn")
	b.Add(protocol.Place{Row: 5}, "7\tBern")
	b.Add(protocol.Place{Page: 2}, "Total")
	b.Add(protocol.Place{Page: 2}, "9.00")
	r := b.Into(protocol.Reading{})
	if len(r.Sections) != 3 {
		t.Errorf("the sections are %v", r.Sections)
	}
	for want, part := range map[string]protocol.Reading{
		"row 3: Bonn;row 5: 7\tBern;":         Cut(r, 14, 26),
		"row 5: 7\tBern;":                     Cut(r, 19, 26),
		"row 2: Order\tCity;row 5: 7\tBern;":  Search(r, "7"),
		"row 2: Order\tCity;row 3: 17\tBonn;": Search(r, "BON 17"),
		"page 2: Total;page 2: 9.00;":         Search(r, "total"),
		"":                                    Search(r, "bonn bern"),
	} {
		if got := listed(part); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
