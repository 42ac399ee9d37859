package lists

import (
	"testing"

	"errand/protocol"
)

func TestAYesCoversOnlyWhatDiffersByTheRowsOwnValues(t *testing.T) {
	type page struct {
		protocol.Proposal
		protocol.Verdict
	}
	review := func(payee, amount string) *page {
		return &page{protocol.Proposal{
			Origin: "https://bank.test", Action: protocol.Action{Op: protocol.OpClick},
			Subject: &protocol.Subject{
				Control: protocol.Control{Role: "button", Name: "Pay " + amount}, Topic: "Review", Amounts: []string{amount, "$0.50"},
				Shown: []string{"To: " + payee, "From: Checking", "3 payments at 09:15"},
			},
			Form: &protocol.Form{Method: "post", Action: "https://bank.test/drafts/17/send", Fields: []protocol.Field{{Label: "Speed", Value: "Normal"}, {Label: "To", Value: payee}}},
		}, protocol.Verdict{Risk: protocol.Irreversible, Effect: "pay"}}
	}
	first := review("Ann Lee", "$900.00")
	approved := effect{first.Proposal, first.Verdict, map[string]string{"payee": "Ann Lee", "amount": "900"}}
	for name, c := range map[string]struct {
		change  func(*page)
		covered bool
	}{
		"its own values":          {func(*page) {}, true},
		"another draft's id":      {func(p *page) { p.Form.Action = "https://bank.test/drafts/18/send" }, true},
		"a count and a clock":     {func(p *page) { p.Subject.Shown[2] = "4 payments at 09:16" }, true},
		"the last row is told of": {func(p *page) { p.Subject.Shown = append(p.Subject.Shown, "Last paid: Ann Lee") }, true},
		"another amount":          {func(p *page) { p.Subject.Amounts[0] = "$12,005.00" }, false},
		"the first row's amount":  {func(p *page) { p.Subject.Amounts[0] = "$900.00" }, false},
		"another currency":        {func(p *page) { p.Subject.Amounts[0] = "€1,200.50" }, false},
		"a higher fee":            {func(p *page) { p.Subject.Amounts[1] = "$5.00" }, false},
		"another recipient":       {func(p *page) { p.Subject.Shown[0] = "To: Mallory" }, false},
		"the first recipient":     {func(p *page) { p.Subject.Shown[0] = "To: Ann Lee" }, false},
		"another account":         {func(p *page) { p.Subject.Shown[1] = "From: Savings" }, false},
		"a field's value":         {func(p *page) { p.Form.Fields[0].Value = "Express" }, false},
		"a further field": {func(p *page) {
			p.Form.Fields = append(p.Form.Fields, protocol.Field{Label: "Monthly", Value: "checked"})
		}, false},
		"another address": {func(p *page) { p.Form.Action = "https://bank.test/close" }, false},
		"another site":    {func(p *page) { p.Origin = "https://other.test" }, false},
		"another control": {func(p *page) { p.Subject.Name = "Pay all" }, false},
		"another effect":  {func(p *page) { p.Effect = "delete" }, false},
	} {
		p := review("Bob", "$1,200.50")
		c.change(p)
		now := effect{p.Proposal, p.Verdict, map[string]string{"payee": "Bob", "amount": "1200.5"}}
		if got := approved.covers(now, []entry{{values: approved.values}}); got != c.covered {
			t.Errorf("with %s, covered is %v", name, got)
		}
	}
}

func TestThePageOfARowsOwnThingMayDescribeIt(t *testing.T) {
	cancel := func(order, shown, customer string) effect {
		subject := &protocol.Subject{Control: protocol.Control{Name: "Cancel order"}, Topic: "Order " + shown, Shown: []string{"Customer: " + customer}}
		return effect{protocol.Proposal{Subject: subject}, protocol.Verdict{Effect: "cancel"}, map[string]string{"order": order}}
	}
	approved := cancel("1873", "1873", "Ann")
	if !approved.covers(cancel("1874", "1874", "Bob"), nil) || approved.covers(cancel("1874", "1875", "Ann"), nil) {
		t.Error("a yes must cover the row's own order, and no other")
	}
}
