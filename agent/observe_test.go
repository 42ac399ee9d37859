package agent_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errand/agent"
	"errand/agent/internal/choice"
	"errand/agent/model"
	"errand/protocol"
)

// counting is a browser that counts how often the page is observed, and how often its text is read.
type counting struct {
	*fake
	observed, read int
	waits          []float64
}

func (c *counting) Observe(ctx context.Context, q protocol.Query) (protocol.Observation, error) {
	c.observed++
	return c.fake.Observe(ctx, q)
}

func (c *counting) Read(ctx context.Context, tab protocol.TabID) (protocol.Reading, error) {
	c.read++
	return c.fake.Read(ctx, tab)
}

func (c *counting) Act(ctx context.Context, a protocol.Action, gate protocol.Gate) protocol.Receipt {
	if a.Op == protocol.OpWait {
		c.waits = append(c.waits, a.Seconds)
	}
	return c.fake.Act(ctx, a, gate)
}

func TestThePagesTextIsReadOnceAStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &counting{fake: bank("Billing", 200)}
		run := agent.Run(t.Context(), b, agent.Config{Task: transferTask, Authorize: true})
		// Three actions, the reload and the check.
		if run.Status != protocol.StatusComplete || len(run.Steps) != 5 || b.read != 5 || b.observed != 5 {
			t.Errorf("%s after %d steps, %d observations and %d readings", run.Status, len(run.Steps), b.observed, b.read)
		}
	})
}

// A slow model lets something happen while it thinks.
type slow struct {
	*script
	meanwhile func()
}

func (m slow) Generate(ctx context.Context, r model.Request) (model.Reply, error) {
	time.Sleep(3 * time.Second)
	m.meanwhile()
	return m.script.Generate(ctx, r)
}

func TestWhatCameUpBeforeAnActionIsNoEvidenceForIt(t *testing.T) {
	for _, during := range []string{"the chooser's thinking", "a pause", "an earlier action of the decision"} {
		synctest.Test(t, func(t *testing.T) {
			f, text := newFake(), "Account"
			comeUp := func() { text = "Account\nOld plan cancelled" }
			f.draw = func() page {
				if f.values["Reason"] != "" {
					comeUp()
				}
				reason := field("Reason")
				reason.do = func() { f.post(200) }
				return page{text: text, controls: []control{reason, button("Cancel subscription", reason.do)}}
			}
			c := agent.Config{Task: cancelTask, Authorize: true}
			switch during {
			case "the chooser's thinking":
				c.Model = slow{says(click("Cancel subscription"), done("cancelled", "Done")), comeUp}
			case "a pause":
				c.Authorize, c.Ask = false, who(func(r protocol.Run) agent.Answer { comeUp(); return yes(r) }).ask
			default:
				c.Task = "save the reason and confirm the page says cancelled"
				c.Model = says(`{"op":"fill","ref":"@Reason@","text":"price","enter":true}`, done("cancelled", "Done"))
			}
			if run := f.run(t, c, protocol.StatusUnverified); !strings.Contains(run.Reason, "already said") {
				t.Errorf("%s: %s", during, run.Reason)
			}
		})
	}
}

func TestEachKindOfWaitHasItsOwnLength(t *testing.T) {
	waits := choice.Waits{BuiltIn: 0.1, Routine: 0.2, Model: 0.3, Server: 0.4}
	for name, c := range map[string]struct {
		config agent.Config
		status int
		want   []float64
	}{
		"built-in": {agent.Config{Task: transferTask}, 0, []float64{0.1, 0.4}},
		"routine":  {agent.Config{Task: transferTask, Routines: released(t)}, 200, []float64{0.2, 0.1}},
		"model":    {agent.Config{Task: transferTask, Model: says(`{"op":"wait"}`, `{"op":"give_up","text":"enough"}`)}, 0, []float64{0.3}},
	} {
		b := &counting{fake: bank("Billing", c.status)}
		draw := b.draw
		b.draw = func() page { p := draw(); p.text = "Payments"; return p } // it never says that the payment was sent
		c.config.Authorize = true
		if agent.Run(t.Context(), b, c.config.WithWaits(waits)); !slices.Equal(slices.Compact(b.waits), c.want) {
			t.Errorf("%s: the run waited %v, want %v", name, slices.Compact(b.waits), c.want)
		}
	}
}
