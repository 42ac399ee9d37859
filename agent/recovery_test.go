package agent_test

import (
	"strings"
	"testing"

	"errand/agent"
	"errand/protocol"
)

// swatches is a page whose one button changes only how it is drawn.
func swatches() *fake {
	f := newFake()
	pick := func() { f.receipt.Changes.Control = []string{"it is drawn differently now"} }
	f.draw = func() page { return page{text: "Colours", controls: []control{button("Red", pick)}} }
	return f
}

func TestAPickThatOnlyLooksDifferentIsStillOffered(t *testing.T) {
	m := says(click("Red"), `{"op":"give_up","text":"enough"}`)
	swatches().run(t, agent.Config{Task: "look around", Model: m}, protocol.StatusStuck)
	if second := m.requests[1]; !strings.Contains(second.Prompt, `e1 button "Red"`) || strings.Contains(second.Prompt, "changed nothing") {
		t.Errorf("the pick counts as a failure:\n%s", second.Prompt)
	}
}

func TestPickingTheSameAgainAndAgainEndsAsStuck(t *testing.T) {
	f := swatches()
	f.run(t, agent.Config{Task: "look around", Model: says(click("Red"))}, protocol.StatusStuck)
	f.received(t, "click Red", "click Red")
}
