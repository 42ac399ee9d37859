package agent_test

import (
	"errors"
	"testing"

	"errand/agent"
	"errand/agent/routine"
	"errand/internal/hosted"
	"errand/protocol"
)

// A row notes in its site's log when it is told of a sending.
type row struct {
	site *fake
	full error
}

func (row) Covers(protocol.Proposal, protocol.Verdict) bool { return true }

func (r row) Sending() (func(), error) {
	r.site.sent = append(r.site.sent, "noted")
	return func() {}, r.full
}

func TestARowIsNotedBeforeItSends(t *testing.T) {
	t.Run("what cannot be undone", func(t *testing.T) {
		f := bank("Billing", 200)
		f.run(t, agent.Config{Task: transferTask}.WithHost(hosted.Options{Row: row{site: f}}), protocol.StatusComplete)
		f.received(t, "click Billing", "fill Amount 20", "noted", "click Send payment")
	})
	t.Run("what looks harmless, and made the routine's change", func(t *testing.T) {
		c := agent.Config{Task: "click Save and confirm the page says saved", Routines: routine.Dir(t.TempDir())}
		changing("Save", "Profile", "Profile saved", 200).run(t, c, protocol.StatusComplete)
		f := changing("Save", "Profile", "Profile saved", 200)
		c = c.WithHost(hosted.Options{Row: row{site: f}})
		f.run(t, c, protocol.StatusComplete)
		f.received(t, "noted", "click Save")
	})
	t.Run("or it does not send", func(t *testing.T) {
		f := bank("Billing", 200)
		f.run(t, agent.Config{Task: transferTask}.WithHost(hosted.Options{Row: row{f, errors.New("the disk is full")}}), protocol.StatusError)
		f.received(t, "click Billing", "fill Amount 20", "noted")
	})
}
