package render

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"errand/protocol"
)

func TestAnObservationIsALineForEachControlThenTheText(t *testing.T) {
	got := Observation(protocol.Observation{
		Tab: 7, Title: "Orders", URL: "https://shop.test/orders", Text: "Orders\n\nOrder 1\n",
		Omitted: protocol.Omitted{Covered: 2, Below: 40}, MoreBelow: true,
		Controls: []protocol.Control{
			{Ref: "e1", Role: "textbox", Name: "Search", Value: "hat", States: []protocol.State{protocol.StateFocused}},
			{Ref: "e2", Role: "link", Name: "Edit", Context: "Order 1", Href: "https://shop.test/orders/1"},
			{Ref: "e3", Role: "link", Name: "Help", Href: "https://shop.test//other.test"},
			{Ref: "e4", Role: "combobox", Name: "Size", Options: []string{"S", "M"}, Frame: "https://pay.test"},
			{Ref: "e5", Role: "button", Name: "Photo", Kind: protocol.KindFile},
		},
	})
	want := `tab 7 "Orders" https://shop.test/orders
controls left out: 2 covered, 40 below
scrolls: down
e1 textbox "Search" = "hat" [focused]
e2 link "Edit" in "Order 1" -> /orders/1
e3 link "Help" -> https://shop.test//other.test
e4 combobox "Size" options "S" "M" frame https://pay.test
e5 button "Photo" [takes files]
| Orders
|
| Order 1`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnObservationStaysUnderItsLimitAndSaysWhatItCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := func(label string, most int) string {
			return strings.Repeat(rapid.SampledFrom([]string{"a", "\"", "😀", "ab\n"}).Draw(t, label), rapid.IntRange(0, most).Draw(t, label))
		}
		o := protocol.Observation{
			Title: words("title", 900), URL: words("url", 900), Text: words("text", 20_000) + "END",
			Dialog: &protocol.Dialog{Message: words("dialog", 900)}, Notes: strings.Split(words("notes", 900), "b"),
		}
		name := words("name", 900)
		count := rapid.IntRange(1, 200).Draw(t, "controls")
		for i := range count {
			o.Controls = append(o.Controls, protocol.Control{Ref: protocol.Ref(fmt.Sprint("e", i+1)), Name: name, Context: name, Value: name})
		}
		got := Observation(o)
		if n := len(utf16.Encode([]rune(got))); n >= MaxObservation {
			t.Fatalf("%d characters", n)
		}
		if strings.Contains(got, fmt.Sprintf("\ne%d ", count)) == strings.Contains(got, "more controls do not fit") {
			t.Fatalf("the last control is not either shown or said to be cut:\n%s", got)
		}
		if strings.Contains(got, "END") == strings.Contains(got, "the text goes on") {
			t.Fatalf("the end of the text is not either shown or said to be cut:\n%s", got)
		}
	})
}

func TestAPageCanNeitherSteerTheTerminalNorForgeALine(t *testing.T) {
	const evil = "x\x1b]0;title\a\u009b2J\u202e\r\nforged \u2028forged"
	c := protocol.Control{Ref: "e1", Role: evil, Name: evil, Context: evil, Text: evil, Value: evil, Href: evil, Frame: evil, Options: []string{evil}}
	list := []string{evil}
	tabs := []protocol.Tab{{Title: evil, URL: evil}}
	var decoded string
	encoded, err := JSON(evil)
	if err != nil || json.Unmarshal([]byte(encoded), &decoded) != nil || decoded != evil {
		t.Errorf("the JSON %s, %v reads back as %q", encoded, err, decoded)
	}
	for name, got := range map[string]string{
		"JSON": encoded,
		"observation": Observation(protocol.Observation{
			Title: evil, URL: evil, Text: evil, Controls: []protocol.Control{c}, Notes: list, Dialog: &protocol.Dialog{Message: evil},
		}),
		"reading": Reading(protocol.Reading{Title: evil, URL: evil, Text: evil, Notes: list}, 1, 1),
		"tabs":    Tabs(tabs),
		"receipt": Style{}.Receipt(protocol.Receipt{
			Outcome: protocol.Unconfirmed, Detail: evil, Control: &c, Value: evil, Sent: list, Inspect: list,
			Changes: protocol.Changes{
				URL: evil, Blocked: evil, Appeared: list, Tabs: tabs, Dialogs: []protocol.Dialog{{Message: evil}},
				Requests: []protocol.Request{{Method: evil, URL: evil, Error: evil}}, Downloads: []protocol.Download{{Path: evil}, {URL: evil, Error: evil}},
			},
		}),
		"step": Style{}.Step(1, protocol.Step{Summary: evil, Reason: evil, Choices: []protocol.Choice{{Role: evil, Name: evil}}}),
		"run": Style{}.Run(protocol.Run{
			Reason: evil, Answer: evil, Data: []byte(evil), Evidence: []protocol.Evidence{{Quote: evil, URL: evil}},
		}),
		"pause": Style{}.Pause(protocol.Pause{Question: evil, Site: evil, Control: &c, Verdict: &protocol.Verdict{Reason: evil}, Details: list}),
	} {
		steers := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl) }
		if strings.ContainsFunc(got, steers) || strings.Contains(strings.ReplaceAll(got, "\n  ", "\n"), "\nforged") {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestAReceiptSaysItsOutcomeThenWhatChanged(t *testing.T) {
	got := Style{}.Receipt(protocol.Receipt{
		Op: protocol.OpClick, Outcome: protocol.Confirmed, Control: &protocol.Control{Ref: "e2", Role: "button", Name: "Save"},
		Changes: protocol.Changes{
			Appeared: []string{"Could not save"},
			Requests: []protocol.Request{{Method: "POST", URL: "https://a.test/save", Status: 500}, {Method: "PUT", URL: "https://a.test/x"}},
		},
	})
	want := `confirmed click e2 button "Save"
  appeared: "Could not save"
  request: POST https://a.test/save 500
  request: PUT https://a.test/x pending`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnObservationSaysWhatToDoAboutWhatItLacks(t *testing.T) {
	long := protocol.Control{Ref: "e1", Value: strings.Repeat("a", maxName+1)}
	for want, o := range map[string]protocol.Observation{"nothing found": {}, "read e1 has all": {Controls: []protocol.Control{long}}} {
		if got := Observation(o); !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}
