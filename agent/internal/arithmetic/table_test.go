package arithmetic

import (
	"strings"
	"testing"
)

func TestAColumnIsSummedOrRefused(t *testing.T) {
	for cells, want := range map[string]string{
		"1,200.50|$3|(0.25)":     "1203.25",
		"1.200,50 €|−3 €||1,5":   "1199.00",
		"1|2|Sum|4":              "7",
		"1.50|2|3.50":            "may be the total",
		"1|1|1|1|1|1|1|1|1|1|10": "10",
		"1.250|2.500":            "a decimal point or with a decimal comma",
		"1.50|2,50":              "not all written in one way",
		"$1|€2":                  "has both",
		"1|.5":                   "is not one number",
		"900|12k":                "has both",
		"1|n/a":                  "is not one number",
		"2026-05-01":             "is not one number",
	} {
		table := Table{"Report", "Item\tSum"}
		for cell := range strings.SplitSeq(cells, "|") {
			table = append(table, "lamp\t"+cell)
		}
		got, err := Calculation{Table: table, Totalled: func(string) {}}.Result("sum(`sum`)")
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && got != want {
			t.Errorf("%s: %q, %v, want %s", cells, got, err, want)
		}
	}
}

func TestRowsAreCountedByTheirWords(t *testing.T) {
	var said []string
	table := Table{"City\tSum", "Bonn\t1", "Bern\t2", "City\tSum", "Bonn\t4"}
	got, err := Calculation{Table: table, Totalled: func(s string) { said = append(said, s) }}.Result(`sum("Sum", "bonn") / rows("bonn") + rows()`)
	if got != "5.5" || err != nil || said[0] != "the sum of “Sum” in the 2 rows with “bonn” from “Bonn | 1” to “Bonn | 4” = 5" {
		t.Errorf("%q, %v, %q", got, err, said)
	}
}
