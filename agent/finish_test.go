package agent_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"errand/agent"
	"errand/protocol"
)

// changing is a page that says one thing, and another once its button has made a request with the status.
func changing(name, before, after string, status int) *fake {
	f := newFake()
	text := before
	f.draw = func() page {
		return page{text: text, controls: []control{field("Note"), button(name, func() {
			if text = after; status >= 0 {
				f.post(status)
			}
		})}}
	}
	f.onReload = func() {
		if status != 200 {
			text = before
		}
	}
	return f
}

const noRequest = -1

func TestWhatDoesNotProveAChange(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		status        int
		reason        string
	}{
		"said all along":         {"Old plan: cancelled", "Old plan: cancelled\nHello", 200, "already said"},
		"said but for a clock":   {"Old plan cancelled, as of 10:00", "Old plan cancelled, as of 10:01", 200, "already said"},
		"negated":                {"Active", "Your subscription was not cancelled", 200, "not cancelled"},
		"negated in short":       {"Active", "It couldn't be cancelled.", 200, "couldn't"},
		"negated by a value":     {"Active", "Cancelled: no", 200, "Cancelled: no"},
		"contradicted elsewhere": {"Active", "Subscription cancelled\nSomething went wrong", 200, "went wrong"},
		"the request failed":     {"Active", "Subscription cancelled", 500, "500"},
		"no answer came":         {"Active", "Subscription cancelled", 0, "not answered"},
		"only a promise":         {"Active", "It will be cancelled when you call us", noRequest, "does not say that it is done"},
		"only a question":        {"Active", "Do you want it cancelled?", 200, "does not say that it is done"},
		"gone after a reload":    {"Active", "Subscription cancelled", noRequest, "after a reload"},
		"accepted and not done":  {"Active", "Subscription cancelled", 202, "after a reload"},
	} {
		for chooser, config := range map[string]agent.Config{
			"built-in": {Task: cancelTask},
			"no words": {Task: "cancel the subscription"},
		} {
			t.Run(name+"/"+chooser, func(t *testing.T) {
				f := changing("Cancel subscription", c.before, c.after, c.status)
				config.Authorize = true
				run := f.run(t, config, protocol.StatusUnverified)
				if chooser != "no words" && !strings.Contains(run.Reason, c.reason) || len(run.Evidence) > 0 || run.Proof != (protocol.Proof{Found: true, Sent: true}) {
					t.Errorf("reason = %q, evidence = %+v, proof = %+v", run.Reason, run.Evidence, run.Proof)
				}
				f.received(t, "click Cancel subscription")
			})
		}
	}
}

func TestWhatDoesProveAChange(t *testing.T) {
	for _, c := range [][3]string{
		{"Plans can be cancelled at any time.\nActive", "Plans can be cancelled at any time.\nCancelled", "Cancelled"},
		{"Active", "Subscription canceled, and you will not be charged again", ""},
		{"Active", "Your plan has been cancelled. We are sorry to see you go.", "Your plan has been cancelled."},
		{"Active", "Plan cancelled.\nNo cancellation fee applies.\nYou will not be sent more bills.", "Plan cancelled."},
	} {
		for _, task := range []string{cancelTask, "cancel my subscription"} {
			run := changing("Cancel subscription", c[0], c[1], 200).run(t, agent.Config{Task: task, Authorize: true}, protocol.StatusComplete)
			if want := cmp.Or(c[2], c[1]); run.Evidence[0].Quote != want {
				t.Errorf("evidence = %+v, want %q", run.Evidence, want)
			}
		}
	}
}

func TestASlowServerIsWaitedFor(t *testing.T) {
	for status, want := range map[int]protocol.Status{200: protocol.StatusComplete, 503: protocol.StatusUnverified} {
		f := changing("Cancel subscription", "Active", "Subscription cancelled", 0)
		f.onReload, f.onWait = nil, func() { f.post(status) }
		f.run(t, agent.Config{Task: cancelTask, Authorize: true}, want)
	}
}

func TestTypedTextIsNoEvidence(t *testing.T) {
	f := newFake()
	f.draw = func() page { return page{text: "Preview: " + f.values["Note"], controls: []control{field("Note")}} }
	f.run(t, agent.Config{Task: "type cancelled into Note and confirm the page says cancelled"}, protocol.StatusUnverified)
}

func TestHalfATaskIsUnverified(t *testing.T) {
	site := func(second string) *fake {
		f := newFake()
		text := "Contacts"
		says := func(s string) func() { return func() { f.post(200); text += s } }
		f.draw = func() page {
			return page{text: text, controls: []control{
				button("Delete Ann", says("\nAnn deleted")), button("Delete Bob", says(second)), button("Send invoice", says(second)),
			}}
		}
		return f
	}
	site("").run(t, agent.Config{Task: "send the invoice and delete Ann", Authorize: true}, protocol.StatusUnverified)
	dead := site("\nBob deleted")
	draw := dead.draw
	dead.draw = func() page { p := draw(); p.controls[0].do = nil; return p }
	dead.run(t, agent.Config{Task: "delete Ann and delete Bob", Authorize: true}, protocol.StatusUnverified)
	if run := site("\nBob deleted").run(t, agent.Config{Task: "delete Ann and delete Bob", Authorize: true}, protocol.StatusComplete); len(run.Evidence) != 2 {
		t.Errorf("evidence = %+v", run.Evidence)
	}
}

func TestAnAnswerMustStandInItsQuote(t *testing.T) {
	site := func() *fake { return changing("Show", "Total: $42.00\nTax: $3.00", "", 200) }
	site().run(t, agent.Config{Task: "what is the total", Model: says(done("Total", "$24.00"))}, protocol.StatusUnverified)
	if run := site().run(t, agent.Config{Task: "what is the total", Model: says(done("Total", "$42.00"))}, protocol.StatusComplete); run.Proof != (protocol.Proof{}) {
		t.Errorf("a look-up has the proof %+v", run.Proof)
	}
}

func TestAFormThatSendsMayComeBackEmptyAfterAReload(t *testing.T) {
	f := changing("Send message", "Write to us", "Thanks, your message was sent", 201)
	if run := f.run(t, agent.Config{Task: "send the message", Authorize: true}, protocol.StatusComplete); run.Proof.Reloaded {
		t.Error("the evidence is said to have survived a reload")
	}
}

func TestThePersonsUnsavedTextIsNeverReloadedAway(t *testing.T) {
	f := changing("Cancel subscription", "Active", "Subscription cancelled", 200)
	f.values["Note"] = "half a letter"
	if run := agent.Run(t.Context(), f, agent.Config{Task: cancelTask, Authorize: true}); run.Status != protocol.StatusComplete || f.count("reload") > 0 {
		t.Errorf("run = %s, the site received %q", run.Status, f.sent)
	}
}

const orderSchema = `{"type":"object","required":["orders"],"properties":{"customer":{"type":"string"},
	"orders":{"type":"array","items":{"type":"object","required":["order","total"],"properties":{"order":{"type":"integer"},"total":{"type":"number"}}}}}}`

func orders() *fake {
	f := newFake()
	n := 1
	f.draw = func() page {
		p := page{text: fmt.Sprintf("Customer: Ann Lee\nOrder\tTotal\n%d01\t$1,200.50\n%d02\t$%d.00\nPage %d of 3", n, n, n+6, n)}
		if n < 3 {
			p.controls = []control{button("Next", func() { n++ })}
		}
		return p
	}
	return f
}

func TestASchemaIsFilledAcrossPagesWithAQuoteForEachValue(t *testing.T) {
	run := orders().run(t, agent.Config{Task: "list my orders", Schema: []byte(orderSchema)}, protocol.StatusComplete)
	if data := string(run.Data); !strings.HasPrefix(data, `{"customer":"Ann Lee","orders":[{"order":101,"total":1200.5},{"order":102,"total":7},{"order":201`) {
		t.Errorf("data = %s", data)
	}
	paths := 0
	for _, e := range run.Evidence {
		paths += len(e.Paths)
	}
	if c := run.Coverage; c.Items != 6 || c.Views != 3 || !c.Complete || paths != 13 {
		t.Errorf("coverage = %+v, with %d values backed", c, paths)
	}
}

func TestDataThatThePageDoesNotSayIsRefusedAndPartOfAListIsSaidToBe(t *testing.T) {
	collect := func(total int) string {
		return fmt.Sprintf(`{"op":"collect","lines":[],"data":{"customer":null,"orders":[{"order":102,"total":%d}]}}`, total)
	}
	m := says(collect(8), collect(7), done("Page", "one order"))
	run := orders().run(t, agent.Config{Task: "list my orders", Schema: []byte(orderSchema), Model: m}, protocol.StatusComplete)
	if run.Steps[0].Outcome != protocol.Refused || string(run.Data) != `{"orders":[{"order":102,"total":7}]}` || run.Coverage.Complete {
		t.Errorf("data = %s, coverage = %+v", run.Data, run.Coverage)
	}
}
