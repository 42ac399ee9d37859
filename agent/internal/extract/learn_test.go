package extract

import (
	"strings"
	"testing"
)

func TestALayoutReadsAnotherDaysPageOrNothing(t *testing.T) {
	const (
		orders = `{"type":"array","items":{"properties":{"id":{"type":"string"},"total":{"type":"number"}}}}`
		bill   = `{"properties":{"due":{"type":"string"},"total":{"type":"number"}}}`
		table  = "2 Aufträge\nNr\tStand\tSumme\nA-1\toffen\t1.200,50 €\nA-2\toffen\t7 €\nHilfe"
		taken  = `[{"id":"A-1","total":1200.5},{"id":"A-2","total":7}]`
		cards  = "Shop\nA-1\nIn stock\n$1,200.50\nBuy\nA-2\nSold out\n$7\nBuy"
	)
	for name, c := range map[string]struct{ schema, task, page, data, today, want string }{
		"a table":                 {orders, "", table, taken, "Nr\tStand\tSumme\nB-7\tzu\t3 €\nB-8\tzu\t\nSumme\t←\t3 €", `[{"id":"B-7","total":3},{"id":"B-8"}]`},
		"its columns moved":       {orders, "", table, taken, "Stand\tNr\tSumme\nzu\tB-7\t3 €", ""},
		"a row of another kind":   {orders, "", table, taken, "Nr\tStand\tSumme\nB-7\tzu\t3 €\nB-8\tzu\t4 $", ""},
		"rows that the task sets": {orders, "alle, die offen sind", table, taken, "Nr\tStand\tSumme\nB-7\toffen\t3 €\nB-8\tzu\t4 €", ""},
		"cards":                   {orders, "", cards, taken, "Shop\nC\nSoon\n$2\nBuy\nD\nIn stock\n$3\nBuy", `[{"id":"C","total":2},{"id":"D","total":3}]`},
		"a card with a badge":     {orders, "", cards, taken, "Shop\nC\nNew!\nSoon\n$2\nBuy\nD\nIn stock\n$3\nBuy", ""},
		"labels":                  {bill, "", "Bill 17\nPay by\n3 May\nYou owe $20.00 for bill 17", `{"due":"3 May","total":20}`, "Pay by\n4 June\nYou owe $1,021.50 for bill 18", `{"due":"4 June","total":1021.5}`},
		"twins that part":         {bill, "", "Net: $20\nGross: $20", `{"total":20}`, "Net: $20\nGross: $24", ""},
		"a label twice":           {bill, "", "Gross: $20", `{"total":20}`, "Gross: $20\nGross: $24", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s, err := Parse([]byte(c.schema))
			if err != nil {
				t.Fatal(err)
			}
			layout := s.Learn([]Sample{{Data: []byte(c.data), Spans: strings.Split(c.page, "\n")}}, c.task)
			if got, _ := s.Read(layout, strings.Split(c.today, "\n")); layout == nil || string(got) != c.want {
				t.Errorf("%q reads %s, want %s", layout, got, c.want)
			}
		})
	}
	s, _ := Parse([]byte(orders))
	for _, some := range []string{`[{"id":"A-1","total":1200.5}]`, `[{"id":"A-2","total":7}]`} {
		if layout := s.Learn([]Sample{{Data: []byte(some), Spans: strings.Split(table, "\n")}}, ""); layout != nil {
			t.Errorf("a choice among the rows was learned as %q", layout)
		}
	}
}
