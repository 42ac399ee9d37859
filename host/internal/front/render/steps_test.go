package render

import (
	"fmt"
	"strings"
	"testing"

	"errand/internal/seq"
	"errand/protocol"
)

func TestAnActionIsOneStepHoweverOftenItStoppedForThePerson(t *testing.T) {
	held := protocol.Step{Summary: "pay", Outcome: protocol.Refused, Receipt: &protocol.Receipt{Reason: protocol.ReasonNotJudgedSafe}}
	late := protocol.Step{Summary: "pay", Outcome: protocol.Refused}
	covered := protocol.Step{Summary: "pay", Outcome: protocol.Refused, Receipt: &protocol.Receipt{}}
	paid := protocol.Step{Summary: "pay", Outcome: protocol.Confirmed, Allowed: "approval"}
	reload := protocol.Step{Summary: "reload", Outcome: protocol.Confirmed}
	signIn := protocol.Step{Summary: "sign in", Op: protocol.OpAsk, Outcome: protocol.Confirmed}
	for want, steps := range map[string][]protocol.Step{
		"pay withheld [0]":                                             {held},
		"pay confirmed [0 1 2]":                                        {held, held, paid},
		"pay confirmed [0 1]":                                          {late, paid},
		"reload confirmed [1], pay confirmed [0 2]":                    {held, reload, paid},
		"pay refused [0], pay confirmed [1]":                           {covered, paid},
		"pay confirmed [0], pay confirmed [1]":                         {paid, paid},
		"sign in asked [0 1], reload confirmed [2], sign in asked [3]": {signIn, signIn, reload, signIn},
	} {
		told := seq.Map(Tell(protocol.Run{Steps: steps}), func(t Told) string { return fmt.Sprint(t.Summary, " ", t.Outcome, " ", t.Tries) })
		if got := strings.Join(told, ", "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
