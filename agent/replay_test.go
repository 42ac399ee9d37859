package agent_test

import (
	"fmt"
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/routine"
	"errand/protocol"
)

func TestAReplayCallsTheVerifierOnlyIfItsEvidenceChangedInKind(t *testing.T) {
	const paid = "Konto\nBeleg 17: 3 Posten bezahlt"
	for name, c := range map[string]struct {
		before, after string
		status        int
		// answer is empty if the run must go to the verifier, which turns it down.
		answer string
	}{
		"the same":                {"Konto", paid, 200, "Beleg 17 ist bezahlt."},
		"other numbers":           {"Konto", "Konto\nBeleg 18: 5 Posten bezahlt", 200, "Beleg 18: 5 Posten bezahlt"},
		"below yesterday's line":  {paid, paid + "\nBeleg 18: 5 Posten bezahlt", 200, "Beleg 18: 5 Posten bezahlt"},
		"only yesterday's line":   {paid, paid, 200, ""},
		"other words":             {"Konto", "Konto\nBeleg 18: 5 Posten offen", 200, ""},
		"a count of zero":         {"Konto", "Konto\nBeleg 18: 0 Posten bezahlt", 200, ""},
		"and something else said": {"Konto", paid + "\nKarte gesperrt", 200, ""},
		"no request":              {"Konto", paid, noRequest, ""},
		"gone after a reload":     {"Konto", paid, 202, ""},
	} {
		t.Run(name, func(t *testing.T) {
			config := agent.Config{Task: "zahle die Posten", Authorize: true, Ask: who(yes, yes).ask, Routines: routine.Dir(t.TempDir())}
			config.Model = says(click("Zahlen"), done("Beleg", "Beleg 17 ist bezahlt."))
			changing("Zahlen", "Konto", paid, 200).run(t, config, protocol.StatusComplete)

			config.Model, config.Verifier = says(claim), replier(func(string) string { return verdict("not_met") })
			want, f := protocol.StatusComplete, changing("Zahlen", c.before, c.after, c.status)
			if c.answer == "" {
				want = protocol.StatusUnverified
			}
			run := f.run(t, config, want)
			f.received(t, "click Zahlen")
			if u := run.Usage; c.answer == "" && u.VerifierCalls == 0 || c.answer != "" && (u.VerifierCalls+u.ChooserCalls > 0 || run.Answer != c.answer) {
				t.Errorf("answer = %q, usage = %+v", run.Answer, u)
			}
		})
	}
}

func TestAReplayChecksFactsOfEveryKind(t *testing.T) {
	// Its button takes a row away, fills a field and saves a file, on a page that the run then leaves.
	site := func(row, value string, bytes int64) *fake {
		f, text := newFake(), "Post\n"+row
		f.draw = func() page {
			if f.url != home {
				return page{text: "Hilfe"}
			}
			return page{text: text, controls: []control{field("Stand"), link("Hilfe", home+"help"), button("Ablegen", func() {
				f.post(200)
				text, f.values["Stand"] = "Post", value
				f.receipt.Changes.Downloads = []protocol.Download{{Path: "/files/" + row + ".pdf", Bytes: bytes}}
			})}}
		}
		return f
	}
	for name, c := range map[string]struct {
		today *fake
		calls int
	}{
		"all alike":         {site("Brief 8", "abgelegt", 90), 0},
		"another row gone":  {site("Paket 8", "abgelegt", 90), 1},
		"another state":     {site("Brief 8", "offen", 90), 1},
		"the file is empty": {site("Brief 8", "abgelegt", 0), 1},
	} {
		t.Run(name, func(t *testing.T) {
			config := agent.Config{Task: "leg es ab", Authorize: true, Ask: who(yes, yes).ask, Routines: routine.Dir(t.TempDir())}
			config.Model = says(click("Ablegen"), click("Hilfe"), `{"op":"done","lines":[],"text":"Brief 7 ist abgelegt."}`)
			config.Verifier = replier(func(string) string { return verdict("met", "is gone", "holds", "POST", "was saved") })
			site("Brief 7", "abgelegt", 50).run(t, config, protocol.StatusComplete)
			run := c.today.run(t, config, protocol.StatusComplete)
			if u := run.Usage; u.VerifierCalls != c.calls || u.ChooserCalls > 0 || len(run.Evidence) != 4 || strings.Contains(fmt.Sprint(run.Answer, run.Evidence), "Brief 7") {
				t.Errorf("answer = %q, evidence = %+v, usage = %+v", run.Answer, run.Evidence, u)
			}
		})
	}
}

func TestARememberedAnswerCarriesNoValueThatItsEvidenceLacks(t *testing.T) {
	config := agent.Config{Task: "send the payment", Authorize: true, Routines: routine.Dir(t.TempDir())}
	config.Model = says(click("Send payment"), done("Payment sent", "Sent, as number 17."))
	changing("Send payment", "Bank", "Payment sent\nNumber 17", 200).run(t, config, protocol.StatusComplete)
	run := changing("Send payment", "Bank", "Payment sent\nNumber 18", 200).run(t, config, protocol.StatusComplete)
	if run.Answer != "Payment sent" || run.Usage.VerifierCalls > 0 {
		t.Errorf("answer = %q, usage = %+v", run.Answer, run.Usage)
	}
}

func TestAReplayQuotesTheRowThatItActedOnToday(t *testing.T) {
	site := func(rows ...string) *fake {
		f := newFake()
		f.draw = func() (p page) {
			for _, row := range rows {
				p.text += row + "\tCSV\n"
				p.controls = append(p.controls, button("CSV", func() {
					f.receipt.Changes.Downloads = []protocol.Download{{Path: "/files/" + row, Bytes: 9}}
				}).in(row))
			}
			return p
		}
		return f
	}
	config := agent.Config{Task: "download the first CSV", Routines: routine.Dir(t.TempDir())}
	site("April", "March").run(t, config, protocol.StatusComplete)
	if run := site("May", "April", "March").run(t, config, protocol.StatusComplete); run.Answer != "May | CSV\nSaved to /files/May" {
		t.Errorf("answer = %q", run.Answer)
	}
}

func TestWhatWasWorkedOutOrCarriedOverIsNeverReplayed(t *testing.T) {
	t.Run("a sum", func(t *testing.T) {
		config := agent.Config{Task: "was kostet alles", Routines: routine.Dir(t.TempDir())}
		config.Model = says(`{"op":"done","lines":[#Tee#,#Brot#],"text":"{=2 + 3}"}`)
		changing("Mehr", "Tee 2\nBrot 3", "", 200).run(t, config, protocol.StatusComplete)
		if run := changing("Mehr", "Tee 2\nBrot 3", "", 200).run(t, config, protocol.StatusComplete); run.Usage.ChooserCalls != 1 || run.Answer != "5" {
			t.Errorf("answer = %q, usage = %+v", run.Answer, run.Usage)
		}
	})
	t.Run("a value from another page", func(t *testing.T) {
		config := agent.Config{Task: "pay what is due", Authorize: true, Routines: routine.Dir(t.TempDir())}
		for _, due := range []string{"20", "35"} {
			f := bank("Billing", 200)
			draw := f.draw
			f.draw = func() page { p := draw(); p.text = strings.Replace(p.text, "Home", "Due: "+due, 1); return p }
			// In the replay the model is asked only for the amount. What else it plans must not be done as well.
			if config.Model = says(steps(fill("Amount", due), click("Send payment")), claim); due == "20" {
				config.Model = says(click("Billing"), fill("Amount", due), click("Send payment"), claim)
			}
			f.run(t, config, protocol.StatusComplete)
			f.received(t, "click Billing", "fill Amount "+due, "click Send payment")
		}
	})
}

func TestARoutineWhoseStepsLackAValueIsNotReplayedWithAnother(t *testing.T) {
	site := func() *fake { return changing("Show", "Lamp: $9\nMug: $2", "", 200) }
	config := agent.Config{Task: "what is the lamp", Routines: routine.Dir(t.TempDir())}
	site().run(t, config, protocol.StatusComplete)
	remembered, _ := config.Routines.List()
	named, err := remembered[0].Template("price", map[string]string{"item": "lamp"})
	if err != nil || config.Routines.Save(named) != nil {
		t.Fatal(err)
	}
	config.Task, config.Routine = "", "price"
	for _, c := range [][2]string{{"mug", "Mug: $2"}, {"lamp", "Lamp: $9"}} {
		config.Values = map[string]string{"item": c[0]}
		if run := site().run(t, config, protocol.StatusComplete); run.Answer != c[1] {
			t.Errorf("the answer for %s is %q", c[0], run.Answer)
		}
	}
}
