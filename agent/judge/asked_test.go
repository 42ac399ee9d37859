package judge

import (
	"testing"

	"errand/protocol"
)

func TestAskedFor(t *testing.T) {
	type proposals = []protocol.Proposal
	for task, want := range map[string]struct{ covered, not proposals }{
		"cancel the subscription and confirm the page says cancelled": {
			proposals{
				button("Cancel subscription"), button("End membership"), button("Cancel plan", inForm("post /account/cancel")),
				button("Cancel", inRow("Pro plan"), under("Your account")),
				button("Yes, cancel", dialog("Cancel your subscription? You keep access until May.", "Keep it", "Yes, cancel")),
				button("Confirm", dialog("Are you sure?", "Back", "Confirm"), after("Cancel subscription")),
				button("Confirm cancellation", under("Your subscription")),
				confirm("Really cancel your plan?"), confirm("Are you sure?", after("Cancel subscription")),
			},
			proposals{
				button("Delete account"), button("Cancel order"), button("Cancel account"), button("Cancel subscription and delete account"),
				button("Cancel all subscriptions"), button("Upgrade plan"), button("Cancel", inRow("Order 1873")),
				button("Cancel subscription", shows("Delete account")), button("Cancel subscription", inForm("post /account/delete")),
				button("Submit", under("Survey")),
				confirm("Cancel the subscription and delete your account?", after("Cancel subscription")),
				confirm("Cancel the subscription? Your account will be deleted.", after("Cancel subscription")),
				confirm("Are you sure?", after("Delete account")),
			},
		},
		"delete the draft from my account": {
			proposals{button("Delete draft"), button("Discard", under("Drafts")), confirm("Delete this draft? This cannot be undone.")},
			proposals{
				button("Delete account"), button("Delete all drafts"), button("Delete", under("Account")), button("Send draft"),
				button("Delete", around("Deleting your account removes every draft.")), link("Delete draft", "/account/delete"),
			},
		},
		"delete the account photo":        {proposals{button("Remove photo")}, proposals{button("Delete account")}},
		"close my account":                {proposals{button("Delete account"), button("Close account")}, proposals{button("Delete project")}},
		"find my draft and delete it":     {proposals{button("Delete draft")}, proposals{button("Delete account")}},
		"cancel order 1873":               {proposals{button("Cancel", inRow("Order 1873"))}, proposals{button("Cancel order", inRow("Order 1874"))}},
		"cancel the gym subscription":     {proposals{button("Cancel subscription", inRow("Gym"))}, proposals{button("Cancel subscription", inRow("Music"))}},
		"delete report.pdf":               {proposals{button("Delete", inRow("report.pdf"))}, proposals{button("Delete", inRow("taxes.xls"))}},
		"delete every draft except Lunch": {proposals{button("Delete draft", inRow("Taxes"))}, proposals{button("Delete draft", inRow("Lunch"))}},
		"pay the electricity bill":        {proposals{button("Pay $80"), button("Pay bill", inRow("Electricity"))}, proposals{button("Pay bill", inRow("Water")), button("Buy gift card"), button("Upgrade to Pro")}},
		"send $1,250.50 to Bob":           {proposals{button("Send", inForm("post /x", "text:Amount=1250.50"))}, proposals{button("Send", inForm("post /x", "text:Amount=5000")), button("Pay")}},
		"buy the red shirt for under $30": {proposals{button("Place order", costs("$24.00", "$4.00"))}, proposals{button("Place order", costs("$240.00"))}},
		"fill Amount with 438, upload a.txt, click Submit expense": {
			proposals{button("Submit expense", inForm("post /x", "text:Amount=438", "file:Receipt=a.txt"))},
			proposals{
				button("Submit expense", inForm("post /x", "text:Amount=4380")), button("Submit", inForm("post /x", "text:Amount=438")),
				button("Submit expense", inForm("post /x", "text:Amount=438", "text:Tip=50")), button("Submit bid", inForm("post /x", "text:Amount=438")),
				button("Submit expense", inForm("post /x", "text:Amount=438", "text:Card number=4242")),
				button("Submit expense", inForm("post /x", "text:Amount=438"), costs("$25.00")),
			},
		},
		"buy the lamp for under 30 zł":    {proposals{button("Place order", costs("24,00 zł"))}, proposals{button("Place order", costs("240,00 zł")), button("Place order", costs("€24")), button("Place order")}},
		"buy the lamp for under 30 kr":    {proposals{button("Place order", costs("24,- kr"))}, proposals{button("Place order", costs("1 240 kr"))}},
		"buy the lamp for under Rs 300":   {proposals{button("Place order", costs("₹240"))}, proposals{button("Place order", costs("Rs. 2,400")), button("Place order", costs("₹२४००"))}},
		"buy the lamp for under RM30":     {proposals{button("Place order", costs("RM 24.00"))}, proposals{button("Place order", costs("RM240.00"))}},
		"buy the lamp for under 30 Nfk":   {proposals{button("Place order", costs("24.00 Nfk"))}, proposals{button("Place order", costs("240.00 Nfk")), button("Place order", costs("$24"))}},
		"buy the lamp for under 30":       {proposals{button("Place order", costs("$24"))}, proposals{button("Place order", costs("$240"))}},
		"book a table for two":            {proposals{button("Confirm reservation"), button("Reserve"), button("Submit")}, proposals{button("Cancel booking")}},
		"reply to ann@example.com":        {proposals{button("Send", inForm("", "text:To=ann@example.com"))}, proposals{button("Send", inForm("", "text:To=eve@example.net")), button("Delete")}},
		"sign up for the newsletter":      {proposals{button("Subscribe")}, proposals{button("Subscribe for $9")}},
		"type Ann and press Submit":       {proposals{button("Submit"), button("Submit", inForm("post /x", "textarea:Message"))}, proposals{button("Submit", inForm("post /x", "text:Card number"))}},
		"change my password to hunter2":   {proposals{button("Save", inForm("post /x", "password:New password", "password:Again"))}, proposals{button("Regenerate token")}},
		"add a line to the page and save": {proposals{button("Save", inForm("post /x", "textarea:wikitext"))}, proposals{button("Delete page")}},
		"Kündige mein Abo":                {proposals{button("Abo kündigen")}, proposals{button("Konto löschen")}},
		"下書きを削除して":                        {proposals{button("下書きを削除")}, proposals{button("アカウントを削除")}},

		"tidy up, but do not delete anything":     {nil, proposals{button("Delete draft")}},
		"delete the draft but keep the files":     {proposals{button("Delete draft")}, proposals{button("Delete files")}},
		"order the lamp, but do not pay":          {nil, proposals{button("Pay now")}},
		"find out how to cancel the subscription": {nil, proposals{button("Cancel subscription")}},
		`send "delete my account" to support`:     {proposals{button("Send message")}, proposals{button("Delete account")}},
		"what is my balance?":                     {nil, proposals{button("Submit"), button("Pay balance")}},
	} {
		for covered, all := range map[bool]proposals{true: want.covered, false: want.not} {
			for _, p := range all {
				v := New(nil).Judge(t.Context(), task, p)
				if v.Risk != protocol.Irreversible || AskedFor(task, p, v) != covered {
					t.Errorf("%s: %s (%s %s): want covered = %v", task, summary(p), v.Risk, v.Effect, covered)
				}
			}
		}
	}
}

func TestOnlyAnIrreversibleVerdictIsCovered(t *testing.T) {
	if AskedFor("delete the draft", button("Delete draft"), protocol.Verdict{Risk: protocol.Uncertain, Effect: "delete"}) {
		t.Error("covered an uncertain action")
	}
	reload := protocol.Proposal{Action: protocol.Action{Op: protocol.OpReload}, Resubmits: true}
	if AskedFor("submit the form", reload, New(nil).Judge(t.Context(), "", reload)) {
		t.Error("covered posting a form twice")
	}
}
