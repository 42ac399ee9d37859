package daemon

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/judge"
	"errand/host/internal/serve/api"
	"errand/protocol"
)

var errRemoteAuthority = &protocol.Error{
	Reason: protocol.ReasonOutOfScope,
	Detail: "a remote session cannot authorize anything; leave out --authorize, and the person is asked in the popup",
}

// act takes an action that a caller asked for directly, outside any run.
func (d *daemon) act(ctx context.Context, s *seat, call api.Call, p api.ActParams) (receipt protocol.Receipt, err error) {
	if slices.ContainsFunc(p.Action.Files, func(path string) bool { return !filepath.IsAbs(path) }) {
		return receipt, protocol.ReasonInvalid.Errorf("a file to upload must be named by its absolute path")
	}
	s.scrolledThrough.Store(nil)
	if call.Caller == api.Remote {
		receipt = d.actForRemote(ctx, s, p)
	} else {
		receipt = d.actForPerson(ctx, s, p)
	}
	d.log.Debug().Str("session", s.Name()).Str("op", string(p.Action.Op)).Str("outcome", string(receipt.Outcome)).
		Str("reason", string(receipt.Reason)).Int64("ms", receipt.Millis).Msg("action")
	return receipt, nil
}

func (d *daemon) actForPerson(ctx context.Context, s *seat, p api.ActParams) protocol.Receipt {
	receipt := s.door.Act(ctx, p.Action, func(ctx context.Context, proposal protocol.Proposal) (protocol.Verdict, bool) {
		if p.Authorize {
			// The verdict decides nothing here, so it is not worth a model's time.
			return judge.New(nil).Judge(ctx, "", proposal), true
		}
		verdict := d.judge(ctx, p, proposal)
		return verdict, verdict.Risk == protocol.Safe
	})
	if receipt.Reason == protocol.ReasonNotJudgedSafe {
		receipt.Detail = withAdvice(receipt.Detail, "to send it anyway, add --authorize")
	}
	return receipt
}

// judge gives the verdict on a direct action. A judge that cannot be set up is uncertain.
func (d *daemon) judge(ctx context.Context, p api.ActParams, proposal protocol.Proposal) protocol.Verdict {
	m, err := d.model(p.Model)
	verdict := judge.New(m).Judge(ctx, "", proposal)
	if err != nil && verdict.Risk == protocol.Safe {
		return protocol.Verdict{Risk: protocol.Uncertain, Reason: "the judge's model cannot be set up: " + err.Error()}
	}
	return verdict
}

func withAdvice(detail, advice string) string { return strings.TrimRight(detail, ". ") + "; " + advice }
