package agent

import (
	"context"
	"errors"
	"fmt"

	"errand/agent/model"
	"errand/protocol"
)

// An ending is the final status of a run. It travels up the loop as an error.
type ending struct {
	status protocol.Status
	reason string
}

func (e *ending) Error() string { return e.reason }

func end(status protocol.Status, format string, args ...any) error {
	return &ending{status: status, reason: fmt.Sprintf(format, args...)}
}

// endingOf names the status for whatever stopped the loop.
func endingOf(ctx context.Context, err error) *ending {
	if e, ok := errors.AsType[*ending](err); ok && (ctx.Err() == nil || e.status == protocol.StatusComplete) {
		return e
	}
	reason := protocol.ReasonOf(err)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
		if e, ok := errors.AsType[*ending](err); ok {
			return e
		}
		if reason = protocol.ReasonOf(err); reason != protocol.ReasonUnavailable {
			reason = protocol.ReasonCancelled
		}
	}
	e := &ending{status: protocol.StatusError, reason: err.Error()}
	switch {
	case errors.Is(err, context.Canceled):
		e.status, e.reason = protocol.StatusCancelled, "the run was stopped"
	case reason == protocol.ReasonCancelled:
		e.status = protocol.StatusCancelled
	case errors.Is(err, model.ErrUnavailable), errors.Is(err, model.ErrBadKey), reason == protocol.ReasonUnavailable,
		reason == protocol.ReasonLoadFailed, reason == protocol.ReasonTimeout, reason == protocol.ReasonCrashed, reason == protocol.ReasonFrameNavigated:
		e.status = protocol.StatusUnavailable
	case reason == protocol.ReasonOutOfScope, reason == protocol.ReasonRestricted:
		e.status = protocol.StatusBlocked
	}
	return e
}

// failure returns a receipt's reason as an error.
func failure(r protocol.Receipt) error { return r.Reason.Errorf("%s", r.Detail) }
