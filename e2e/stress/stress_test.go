// Package stress acts on pages that change under errand's hands, and grades every receipt by what the page received.
package stress

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

var (
	actions = flag.Int("actions", 40, "how many actions to take on the restless pages")
	seed    = flag.Uint64("seed", 1, "the seed of the pages and of the choices")
)

const actionsPerPage = 40

func TestMain(m *testing.M) { rig.Main(m) }

type tally struct {
	outcomes map[protocol.Outcome]int
	reasons  map[protocol.Reason]int
}

func TestInputLandsOnTheControlThatWasReadOrOnNothing(t *testing.T) {
	restless := play(t, *actions, "chaos")
	t.Logf("restless: %v, for the reasons %v", restless.outcomes, restless.reasons)
	if restless.outcomes[protocol.Confirmed] == 0 || restless.outcomes[protocol.Refused] == 0 {
		t.Errorf("the pages were too wild or too tame to show anything")
	}
}

func TestNothingIsRefusedOnTheSamePagesHeldStill(t *testing.T) {
	rig.Also(t)
	count := max(actionsPerPage, *actions/10)
	still := play(t, count, "still")
	t.Logf("still: %v", still.outcomes)
	if still.outcomes[protocol.Confirmed] != count {
		t.Errorf("not all were confirmed: %v", still.reasons)
	}
}

func play(t *testing.T, count int, mode string) tally {
	e, site := rig.Shared(t), rig.NewSite(t)
	site.Handle("/chaos.js", http.FileServer(http.Dir("testdata")).ServeHTTP)
	site.Page("/cover", `<body style="height:100vh;margin:0" onpointerdown="log('pointerdown|cover||')" onclick="log('click|cover||')">`)
	site.Page("/frame", `<body><script src=/chaos.js></script>`)
	random := rand.New(rand.NewPCG(*seed, 0))
	result := tally{map[protocol.Outcome]int{}, map[protocol.Reason]int{}}

	for i := range count {
		if i%actionsPerPage == 0 {
			query := fmt.Sprintf("?%s&seed=%d&name=", mode, random.Int32())
			e.Open(site.Page("/page", `<body><script src=/chaos.js></script><iframe src="{{B}}/frame`+query+`Framed" width=400 height=230></iframe>`) + query + "Item")
		}
		var controls []protocol.Control
		rig.Eventually(t, "a control", func() bool {
			controls = slices.DeleteFunc(e.Observe("").Controls, func(c protocol.Control) bool { return c.Role != "button" && c.Role != "textbox" })
			return len(controls) > 0
		})
		control := controls[random.IntN(len(controls))]
		action := protocol.Action{Op: protocol.OpClick, Target: protocol.Target{Ref: control.Ref}}
		if control.Kind == protocol.KindField && random.IntN(2) == 0 {
			action.Op, action.Text = protocol.OpFill, fmt.Sprint(100+i%900)
		}
		receipt := e.Act(action)
		if fault := grade(control, action, receipt, site.Take()); fault != "" {
			t.Errorf("action %d, %s on %q in %q: %s: %+v", i, action.Op, control.Name, control.Context, fault, receipt)
		}
		result.outcomes[receipt.Outcome]++
		if receipt.Reason != "" {
			result.reasons[receipt.Reason]++
		}
	}
	return result
}

// grade returns what is wrong with a receipt, going by the page's events: type|name|row|value.
func grade(control protocol.Control, action protocol.Action, receipt protocol.Receipt, events []string) string {
	done := false
	for _, event := range events {
		parts := strings.Split(event, "|")
		if parts[1] != control.Name || parts[2] != control.Context {
			return fmt.Sprintf("wrong target %q", events)
		}
		done = done || action.Op == protocol.OpClick && parts[0] == "click" || parts[0] == "input" && parts[3] == action.Text
	}
	switch {
	case receipt.Outcome == protocol.Confirmed && !done:
		return fmt.Sprintf("false confirmation %q", events)
	case receipt.Outcome == protocol.Refused && len(events) > 0:
		return fmt.Sprintf("false refusal %q", events)
	case receipt.Reason == protocol.ReasonInternal:
		return "an internal error"
	}
	return ""
}
