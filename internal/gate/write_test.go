package gate

import (
	"context"
	"net/http"
	"testing"
	"time"

	"errand/protocol"
)

// byMethod finds a press on "Delete" and a DELETE irreversible, and all else safe.
func byMethod(_ context.Context, p protocol.Proposal) protocol.Verdict {
	if p.Write == nil && p.Subject.Name == "Delete" || p.Write != nil && p.Write.Method == http.MethodDelete {
		return protocol.Verdict{Risk: protocol.Irreversible, Effect: "delete", Confirms: p.Subject.Question != ""}
	}
	return protocol.Verdict{Risk: protocol.Safe, Alters: p.Write != nil}
}

func press(name, question string) protocol.Proposal {
	return protocol.Proposal{Digest: name + question, Subject: &protocol.Subject{Control: protocol.Control{Name: name}, Question: question}}
}

func goes(t *testing.T, g *Gate, p protocol.Proposal, write *protocol.Write) bool {
	p.Write = write
	_, allowed := g.Decide(t.Context(), p)
	return allowed
}

func TestAYesToARequestCoversThatRequestAndWhatFollowsIt(t *testing.T) {
	policy, tidy := Policy{Judge: byMethod, Approvals: new(Approvals)}, press("Tidy", "")
	approved, other := &protocol.Write{Method: "DELETE", Key: "3"}, &protocol.Write{Method: "DELETE", Key: "4"}
	asked := &Gate{Policy: policy}
	if !goes(t, asked, tidy, nil) || goes(t, asked, tidy, approved) {
		t.Fatal("the press was stopped, or its request was not")
	}
	policy.Approvals.Grant(asked.Decision, time.Now().Add(time.Minute))
	if g := (&Gate{Policy: policy}); !goes(t, g, tidy, nil) || !goes(t, g, tidy, approved) || !goes(t, g, tidy, other) {
		t.Error("the approved request, or the one after it, was stopped")
	}
	policy.Approvals.Grant(asked.Decision, time.Now().Add(time.Minute))
	if g := (&Gate{Policy: policy}); !goes(t, g, tidy, nil) || goes(t, g, tidy, other) {
		t.Error("another request went in its place")
	}
}

func TestAYesCoversAQuestionOnlyUntilItsEffectIsCarriedOut(t *testing.T) {
	for method, covered := range map[string]bool{"PUT": true, "POST": false, "DELETE": false} {
		policy, first := Policy{Judge: byMethod, Approvals: new(Approvals)}, press("Delete", "")
		g := &Gate{Policy: policy}
		goes(t, g, first, nil)
		policy.Approvals.Grant(g.Decision, time.Now().Add(time.Minute))
		goes(t, g, first, nil)
		goes(t, g, first, &protocol.Write{Method: method})
		if goes(t, &Gate{Policy: policy}, press("Delete", "Really?"), nil) != covered {
			t.Errorf("after a %s, covered is not %t", method, covered)
		}
	}
}

func TestALateRequestIsStoppedAndKeptForTheCaller(t *testing.T) {
	g, next := &Gate{Policy: Policy{Judge: byMethod}}, press("Next", "")
	goes(t, g, next, nil)
	late, own := &protocol.Write{Method: "DELETE", Late: true}, &protocol.Write{Method: "DELETE", Own: true}
	if !goes(t, g, next, own) || goes(t, g, next, late) {
		t.Error("the page's own request was stopped, or the late one was not")
	}
	refuse := func(_ context.Context, d *Decision) { d.Refuse("late") }
	if !g.ResolveLate(t.Context(), refuse) || g.Proposal.Write != late || g.ResolveLate(t.Context(), refuse) {
		t.Errorf("the decision is %+v", g.Decision)
	}
	if g.LetAllGo(); !goes(t, g, next, late) {
		t.Error("a request was stopped after the person took over")
	}
}
