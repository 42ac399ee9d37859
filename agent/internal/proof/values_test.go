package proof

import (
	"strings"
	"testing"

	"errand/agent/internal/task"
	"errand/protocol"
)

func TestAnOptionThatWasLostBeforeTheSaveIsDoubted(t *testing.T) {
	for held, doubted := range map[string]bool{"Euro": true, "Yen": false} {
		const url = "https://shop.test/"
		l := NewLedger(task.Parse("change my currency to Yen"), nil, func(string) string { return "shop.test" })
		save := protocol.Control{Ref: "e9", Role: "button", Name: "Save", Kind: protocol.KindButton}
		see := func(ref protocol.Ref, value, text string) protocol.Control {
			list := protocol.Control{Ref: ref, Name: "Currency", Kind: protocol.KindList, Value: value, Options: []string{"Euro", "Yen"}}
			l.Saw(protocol.Observation{Controls: []protocol.Control{list, save}}, protocol.Reading{URL: url, Text: text})
			return list
		}
		list := see("e1", "Euro", "Settings")
		l.Did(Deed{
			Action:  protocol.Action{Op: protocol.OpSelect, Target: protocol.Target{Ref: list.Ref}, Options: []string{"Yen"}},
			Receipt: protocol.Receipt{Outcome: protocol.Confirmed, Control: &list},
		})
		see("e2", held, "Settings")
		posted := protocol.Changes{Requests: []protocol.Request{{Method: "POST", URL: url, Status: 200}}}
		l.Did(Deed{Action: protocol.Action{Op: protocol.OpClick}, Receipt: protocol.Receipt{Outcome: protocol.Confirmed, Control: &save, Changes: posted}})
		see("e2", held, "Settings\nYour changes were saved.")

		if _, d := l.Verify(Claim{}); (d != nil) != doubted || doubted && !strings.Contains(d.Reason, "gone back") {
			t.Errorf("with the list at %s, the doubt is %+v", held, d)
		}
	}
}
