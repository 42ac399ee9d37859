package builtin

import (
	"fmt"
	"strings"
	"testing"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/wording"
	"errand/protocol"
)

// decide returns the first decision that is not a wait. Controls are written role:name:context, divided by |.
func decide(t *testing.T, asked, text, controls string) string {
	t.Helper()
	page := protocol.Observation{URL: "https://a.test/", Text: text}
	kinds := map[string]protocol.Kind{"button": button, "link": button, "menuitem": button, "textbox": field, "combobox": list, "checkbox": toggle, "radio": toggle}
	for spec := range strings.SplitSeq(controls, "|") {
		parts := strings.Split(spec+"::", ":")
		c := protocol.Control{Ref: protocol.Ref(spec), Role: parts[0], Kind: kinds[parts[0]], Name: parts[1], Context: parts[2]}
		if c.Kind == list {
			c.Options = []string{"Dark blue", "Red"}
		}
		page.Controls = append(page.Controls, c)
	}
	parsed, log := task.Parse(asked), ledger.New(wording.Task{}, strings.ToLower)
	log.Append(ledger.Read{Page: &page, Text: &protocol.Reading{Text: text}})
	s := choice.Situation{Offer: ledger.Offer{Page: page, View: log.LastView()}, Files: []string{"/a.txt"}, Ledger: log}
	for {
		d, err := Chooser{Task: parsed, Proof: proof.New(parsed, log)}.Choose(t.Context(), s)
		switch {
		case err != nil:
			t.Fatal(err)
		case d.Op == protocol.OpWait:
			log.Append(ledger.Concluded{Step: ledger.Step{Step: protocol.Step{Op: d.Op}}})
		case len(d.Actions) > 0:
			a := d.Actions[0]
			return strings.TrimSpace(fmt.Sprint(a.Op, " ", a.Target.Ref, " ", a.Text, strings.Join(a.Options, "")))
		case len(d.Quotes) > 0:
			return d.Quotes[len(d.Quotes)-1].Text
		default:
			return string(d.Op)
		}
	}
}

func TestMatching(t *testing.T) {
	const cancel = "cancel the subscription"
	for _, c := range [][4]string{
		{cancel, "Account", "button:Cancel order|button:Cancel subscription|button:Keep subscription", "click button:Cancel subscription"},
		{cancel, "Account", "link:How to cancel your subscription|button:Cancel my subscription", "click button:Cancel my subscription"},
		{cancel, "Account", "button:Change plan|button:Cancel plan", "click button:Cancel plan"},
		{cancel, "Account", "button:End membership|button:Sign out", "click button:End membership"},
		{cancel, "Account", "button:Cancel:Order 12|button:Cancel:Subscription", "click button:Cancel:Subscription"},
		{cancel, "Your subscription is active", "button:Cancel|link:Help", "click button:Cancel"},
		{cancel, "Account", "link:Manage subscription|link:Orders", "click link:Manage subscription"},
		{cancel, "Your subscription is active", "button:Cancel order", "ask"},
		{cancel, "Your subscription is active", "button:Don't cancel subscription", "ask"},
		{cancel, "Account", "button:Cancel subscription:Music|button:Cancel subscription:Films", "ask"},
		{"cancel the Films subscription", "Account", "button:Cancel subscription:Music|button:Cancel subscription:Films", "click button:Cancel subscription:Films"},
		{"on the Billing page, cancel the plan", "x", "link:Billing|button:Cancel plan", "click link:Billing"},
		{"under Films, cancel the plan", "x", "button:Cancel plan:Music|button:Cancel plan:Films", "click button:Cancel plan:Films"},
		{"under Films, cancel the plan", "x", "button:Cancel plan:Music", "ask"},
		{"delete Ann", "Ann and Bob", "button:Delete:Bob", "ask"},
		{"sign out", "Hello and welcome to it", "link:Sign up|link:Log out", "click link:Log out"},
		{"open order 1873", "Orders", "link:View:1872|link:View:1873|button:Delete:1873", "click link:View:1873"},
		{"open order 1873", "Orders", "link:Order 187|link:Order 18730", "ask"},
		{"tick invoice 503", "x", "checkbox:Select:Invoice 502|checkbox:Select:Invoice 503", "check checkbox:Select:Invoice 503"},
		{"star Budget", "x", "link:Budget|checkbox:Star:Budget|checkbox:Star:Lunch", "check checkbox:Star:Budget"},
		{"click Next again", "x", "link:Next", "click link:Next"},
		{"tell me when the kitchen closes", "The kitchen closes at 21:45.\nThe bar closes at 23:30.", "link:Home", "The kitchen closes at 21:45."},
		{"click the second Edit button", "x", "button:Edit:Ann|button:Edit:Bob", "click button:Edit:Bob"},
		{"click Save and continue", "x", "button:Save|button:Save & continue", "click button:Save & continue"},
		{"click +", "x", "button:-|button:+", "click button:+"},
		{"fill Name with Ann", "x", "textbox:Last name|textbox:Name", "fill textbox:Name Ann"},
		{"fill name with Ann", "x", "textbox:Last name|textbox:First name", "ask"},
		{"set Colour to blue", "x", "combobox:Colour", "select combobox:Colour Dark blue"},
		{"choose red", "x", "combobox:Colour|button:Red alert", "select combobox:Colour Red"},
		{"select Express for delivery", "x", "radio:Standard|radio:Express", "check radio:Express"},
		{"turn off email alerts", "x", "checkbox:Email alerts|checkbox:SMS alerts", "uncheck checkbox:Email alerts"},
		{"search for lamps", "x", "textbox:Email|textbox:Search the shop", "fill textbox:Search the shop lamps"},
		{"search for lamps", "x", "textbox:Filter the menu|textbox:Search", "fill textbox:Search lamps"},
		{"fill the editor with Hi", "x", "textbox:Summary|textbox:", "fill textbox: Hi"},
		{"delete the Lunch message", "x", "button:Delete:Lunch|button:Delete:Budget", "click button:Delete:Lunch"},
		{"delete the message", "x", "button:Delete:Lunch", "ask"},
		{"delete the Rota message from Tom", "x", "button:Delete:Tom Budget", "ask"},
		{"select Red from the list", "x", "combobox:", "select combobox: Red"},
		{"check Milk, Eggs and Tea", "x", "checkbox:Tea|checkbox:Eggs|checkbox:Milk", "check checkbox:Milk"},
		{"check Milk and Jam", "x", "checkbox:Tea|checkbox:Milk", "ask"},
		{"check Terms and conditions", "x", "checkbox:Terms|checkbox:Conditions|checkbox:Terms and conditions", "check checkbox:Terms and conditions"},
		{`click the link "In"`, "x", "link:Out|button:In|link:In", "click link:In"},
		{"delete the file", "One file", "menuitem:Delete Del|menuitem:Rename F2", "click menuitem:Delete Del"},
		{"upload a.txt", "x", "button:New folder|button:Upload Files", "upload button:Upload Files"},
		{"what is my balance", "Check your balance often\nBalance: $12", "", "Balance: $12"},
		{"what is the next billing date", "Next billing date\n1 March\nHelp", "", "1 March"},
		{"find the price of the Lamp", "Item\tPrice\tStock\nMug\t$2\t4\nLamp\t$9\t1", "", "Lamp\t$9\t1"},
		{"what is the total", "Total: $1\nTotal: $2", "", "ask"},
		{"what is the weather", "Total: $1", "", "ask"},
	} {
		if got := decide(t, c[0], c[1], c[2]); got != c[3] {
			t.Errorf("%q among %q: got %q, want %q", c[0], c[2], got, c[3])
		}
	}
}

func TestWhichAnswersGoOn(t *testing.T) {
	for name, want := range map[string]bool{"Yes": true, "Yes, I’m sure": true, "No, take me back": false, "Yes, upgrade": false} {
		if got := goesOn(protocol.Control{Name: name}, words.Keys("delete the product"), false) > 0; got != want {
			t.Errorf("%q goes on: %v", name, got)
		}
	}
}
