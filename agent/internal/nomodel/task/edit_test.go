package task

import "testing"

func TestEditsInPlace(t *testing.T) {
	for text, want := range map[string]Clause{
		"replace Monday with Tuesday in Notes":          {Old: "Monday", Value: "Tuesday", Target: "Notes"},
		"replace stay by stay in bed in Notes":          {Old: "stay", Value: "stay in bed", Target: "Notes"},
		`change "to do" to "done" in the Status field`:  {Old: "to do", Value: "done", Target: "the Status field"},
		`replace "draft" with "" in Title`:              {Old: "draft", Target: "Title"},
		"append talk to Ann to Notes":                   {Appends: true, Value: "talk to Ann", Target: "Notes"},
		"add milk to the end of the list":               {Appends: true, Value: "milk", Target: "the list"},
		"add Regards at the bottom of Message":          {Appends: true, Value: "Regards", Target: "Message"},
		`add the line "Call Bob" to Notes`:              {Appends: true, OwnLine: true, Value: "Call Bob", Target: "Notes"},
		"append a line see you soon to the end of Body": {Appends: true, OwnLine: true, Value: "see you soon", Target: "Body"},
	} {
		want.Kind = Fill
		got := Parse(text).Clauses[0]
		if got.Text, got.Verb = "", ""; got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", text, got, want)
		}
	}
}

func TestWhatIsNoEditInPlace(t *testing.T) {
	for _, text := range []string{
		"add the kettle to the basket", "add a line item to the invoice", "change Quantity to 3 in the basket",
		"replace the card", "replace the card with a new one", "replace A with B in", "replace A with in Notes",
		`replace "" with B in Notes`, "append milk and eggs", "append the milk to", "append to the list",
	} {
		for _, c := range Parse(text).Clauses {
			if c.Old != "" || c.Appends || c.OwnLine {
				t.Errorf("%s: %+v", text, c)
			}
		}
	}
}
