package replay

import (
	"testing"

	"errand/agent/routine"
)

func TestAWantedValueIsFoundOnlyWhereItIsPlain(t *testing.T) {
	page := []string{"Invoice 1043 total: $5", "Invoice 7 total: $9", "Bo\tOslo\t555", "Bo Diaz\tRome\t", "Status", "Pending", "You have 12 new messages"}
	for _, c := range []struct {
		place      routine.Place
		task, want string
	}{
		{routine.Place{Before: "Invoice 7 total: "}, "open invoice 7", "$9"},
		{routine.Place{Before: "Invoice 8 total: "}, "open invoice 8", ""},
		{routine.Place{Before: "Invoice 7 total: "}, "", ""}, // either could be today's
		{routine.Place{Before: "You have ", After: " new"}, "", "12"},
		{routine.Place{Row: "Bo", Column: 3}, "", "555"},
		{routine.Place{Row: "Bo Diaz", Column: 3}, "", ""},
		{routine.Place{Row: "Bo", Column: 9}, "", ""},
		{routine.Place{Under: "Status"}, "", "Pending"},
		{routine.Place{}, "", ""},
	} {
		if _, got, found := ValueAt(c.place, page, c.task); got != c.want || found != (c.want != "") {
			t.Errorf("%+v: %q, %t", c.place, got, found)
		}
	}
}
