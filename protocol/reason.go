package protocol

import (
	"context"
	"errors"
	"fmt"
)

// A Reason is the stable code for why something was not done.
type Reason string

// The reasons.
const (
	ReasonInvalid        Reason = "invalid"         // the request is malformed or past a limit
	ReasonNotFound       Reason = "not_found"       // no such ref, element, option, tab, dialog or run
	ReasonAmbiguous      Reason = "ambiguous"       // more than one match
	ReasonStale          Reason = "stale"           // the control's meaning changed since it was read
	ReasonDetached       Reason = "detached"        // the control left its document
	ReasonFrameNavigated Reason = "frame_navigated" // the control's document is gone
	ReasonNotVisible     Reason = "not_visible"
	ReasonCovered        Reason = "covered"
	ReasonMoving         Reason = "moving"
	ReasonDisabled       Reason = "disabled"
	ReasonReadOnly       Reason = "read_only"
	ReasonUnsuitable     Reason = "unsuitable"    // the control does not take this operation or value
	ReasonFocusLost      Reason = "focus_lost"    // the focus is not on the target
	ReasonNotReceived    Reason = "not_received"  // the target did not see all of the input
	ReasonValueDiffers   Reason = "value_differs" // the control reads back something else
	ReasonNoEffect       Reason = "no_effect"     // what the operation is for did not happen
	ReasonDialogOpen     Reason = "dialog_open"   // a JavaScript dialog blocks the page
	ReasonLoadFailed     Reason = "load_failed"   // the site could not be reached
	ReasonTimeout        Reason = "timeout"       // the page did not answer in time
	ReasonCrashed        Reason = "crashed"       // the page's process died
	ReasonRestricted     Reason = "restricted"    // the browser keeps extensions off this page
	ReasonOutOfScope     Reason = "out_of_scope"  // the session may not do this on that tab or site
	ReasonNotJudgedSafe  Reason = "not_judged_safe"
	ReasonCancelled      Reason = "cancelled"
	ReasonUnavailable    Reason = "unavailable" // no browser, or the link to it died
	ReasonInternal       Reason = "internal"
)

// An Error is a failure with its reason. Detail says what happened and what to do next.
type Error struct {
	Reason Reason `json:"reason"`
	Detail string `json:"detail"`
}

func (e *Error) Error() string { return e.Detail }

// Errorf returns an *Error with the reason and a formatted detail.
func (r Reason) Errorf(format string, args ...any) error {
	return &Error{Reason: r, Detail: fmt.Sprintf(format, args...)}
}

// ReasonOf returns the reason that err carries, or the empty reason for nil.
func ReasonOf(err error) Reason {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Reason
	}
	switch {
	case err == nil:
		return ""
	case errors.Is(err, context.Canceled):
		return ReasonCancelled
	case errors.Is(err, context.DeadlineExceeded):
		return ReasonTimeout
	default:
		return ReasonInternal
	}
}
