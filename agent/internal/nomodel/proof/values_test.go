package proof

import (
	"strings"
	"testing"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/verify"
	"errand/agent/internal/wording"
	"errand/protocol"
)

func TestAValueThatWasLostBeforeTheSaveIsDoubted(t *testing.T) {
	const url = "https://shop.test/"
	list := func(ref protocol.Ref, value string) protocol.Control {
		return protocol.Control{Ref: ref, Name: "Currency", Kind: protocol.KindList, Value: value, Options: []string{"Euro", "Yen"}}
	}
	field := func(ref protocol.Ref, value string) protocol.Control {
		return protocol.Control{Ref: ref, Name: "Currency", Kind: protocol.KindField, Value: value}
	}
	type controls = []protocol.Control
	for name, c := range map[string]struct {
		set       protocol.Control
		then      controls
		url, text string
		doubted   bool
	}{
		"a list gone back":       {list("e1", "Euro"), controls{list("e2", "Euro")}, url, "", true},
		"a list that kept it":    {list("e1", "Euro"), controls{list("e2", "Yen")}, url, "", false},
		"a list beside its twin": {list("e1", "Euro"), controls{list("e1", "Yen"), list("e2", "Euro")}, url, "", false},
		"a field emptied":        {field("e1", ""), controls{field("e2", "")}, url, "", true},
		"a field that kept it":   {field("e1", ""), controls{field("e2", "Yen")}, url, "", false},
		"a search box":           {field("e1", ""), controls{field("e2", "")}, url + "found", "", false},
		"a field that adds":      {field("e1", ""), controls{field("e2", "")}, url, "\nYen", false},
	} {
		l := ledger.New(wording.Task{}, func(string) string { return "shop.test" })
		send := func(a protocol.Action, r protocol.Receipt) {
			l.Append(ledger.Sent{Step: ledger.Step{Of: &ledger.Decided{}, Action: a, Step: protocol.Step{Receipt: &r}}})
		}
		save := protocol.Control{Ref: "e9", Role: "button", Name: "Save", Kind: protocol.KindButton}
		see := func(offered controls, url, text string) {
			l.Append(ledger.Read{Page: &protocol.Observation{Controls: append(offered, save)}, Text: &protocol.Reading{URL: url, Text: "Settings" + text}})
		}
		set := protocol.Action{Op: protocol.OpFill, Target: protocol.Target{Ref: c.set.Ref}, Text: "Yen"}
		if c.set.Kind == protocol.KindList {
			set.Op, set.Text, set.Options = protocol.OpSelect, "", []string{"Yen"}
		}
		see(controls{c.set}, url, "")
		send(set, protocol.Receipt{Outcome: protocol.Confirmed, Control: &c.set})
		see(c.then, c.url, c.text)
		posted := protocol.Changes{Requests: []protocol.Request{{Method: "POST", URL: url, Status: 200}}}
		send(protocol.Action{Op: protocol.OpClick}, protocol.Receipt{Outcome: protocol.Confirmed, Control: &save, Changes: posted})
		see(c.then, c.url, c.text+"\nYour changes were saved.")

		p := New(task.Parse("change my currency to Yen"), l)
		if _, d := p.Verify(t.Context(), verify.Claim{}); (d != nil) != c.doubted || c.doubted && !strings.Contains(d.Reason, "had undone") {
			t.Errorf("%s: the doubt is %+v", name, d)
		}
	}
}
