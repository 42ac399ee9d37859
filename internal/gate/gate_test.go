package gate

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"errand/protocol"
)

func always(risk protocol.Risk) func(context.Context, protocol.Proposal) protocol.Verdict {
	return func(context.Context, protocol.Proposal) protocol.Verdict { return protocol.Verdict{Risk: risk} }
}

func decide(t *testing.T, policy Policy, digest string) Decision {
	g := Gate{Policy: policy}
	if _, allowed := g.Decide(t.Context(), protocol.Proposal{Digest: digest}); allowed != g.Allowed {
		t.Errorf("the door was told %v, and the decision is %+v", allowed, g.Decision)
	}
	return g.Decision
}

func TestOnlyASafeActionPassesByDefault(t *testing.T) {
	for _, risk := range []protocol.Risk{protocol.Safe, protocol.Uncertain, protocol.Irreversible, ""} {
		if d := decide(t, Policy{Judge: always(risk)}, "a"); d.Allowed != (risk == protocol.Safe) {
			t.Errorf("%q: %+v", risk, d)
		}
	}
}

func TestAnApprovalCoversOneDigestOnceAndExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := Policy{Approvals: new(Approvals), Judge: always(protocol.Irreversible)}
		passes := func(digest string) bool { return decide(t, policy, digest).Allowed }
		asked := decide(t, policy, "pay 5")

		policy.Approvals.Grant(asked, time.Now().Add(time.Minute))
		if got := []bool{passes("pay 50"), passes("pay 5"), passes("pay 5")}; !slices.Equal(got, []bool{false, true, false}) {
			t.Errorf("another action, the same one, and that again: %v", got)
		}
		policy.Approvals.Grant(asked, time.Now().Add(time.Minute))
		if time.Sleep(time.Minute); passes("pay 5") {
			t.Error("an old approval was still good")
		}
	})
}

func TestContainAndCommitOverruleAnApproval(t *testing.T) {
	refuse := func(_ context.Context, d *Decision) { d.Refuse("no") }
	for name, policy := range map[string]Policy{"Contain": {Contain: refuse}, "Commit": {Commit: refuse}} {
		policy.Approvals, policy.Judge = new(Approvals), always(protocol.Irreversible)
		policy.Approvals.Grant(decide(t, policy, "a"), time.Now().Add(time.Minute))
		if d := decide(t, policy, "a"); d.Allowed || d.By != "" || d.Refusal != "no" {
			t.Errorf("%s: %+v", name, d)
		}
	}
}
