package cli

import (
	"errors"
	"fmt"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/protocol"
)

// An exitCode, returned as an error, ends a command that has printed its result.
type exitCode int

// The exit codes. Scripts rely on them.
const (
	exitOK                exitCode = 0
	exitFailed            exitCode = 1
	exitUsage             exitCode = 2
	exitNeedsConfirmation exitCode = 3
	exitNeedsLogin        exitCode = 4
	exitNeedsInput        exitCode = 5
	exitBlocked           exitCode = 6
	exitBudgetExceeded    exitCode = 7
	exitUnavailable       exitCode = 8
	exitStuck             exitCode = 9
	exitUnverified        exitCode = 10
	exitCancelled         exitCode = 12
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// exit reports a command's error, if it has not done so itself, and returns the exit code.
func (a *app) exit(err error) int {
	if code, printed := errors.AsType[exitCode](err); printed || err == nil {
		return int(code)
	}
	failure := struct {
		Error *protocol.Error `json:"error"`
	}{api.ErrorOf(err)}
	if !a.json || a.print(failure, "") != nil {
		fmt.Fprintln(a.stderr, "errand:", render.Text(err.Error()))
	}
	return int(exitForReason(protocol.ReasonOf(err)))
}

func exitForReason(reason protocol.Reason) exitCode {
	switch reason {
	case protocol.ReasonInvalid:
		return exitUsage
	case protocol.ReasonNotJudgedSafe:
		return exitNeedsConfirmation
	case protocol.ReasonNeedsLogin:
		return exitNeedsLogin
	case protocol.ReasonOutOfScope:
		return exitBlocked
	case protocol.ReasonUnavailable:
		return exitUnavailable
	case protocol.ReasonCancelled:
		return exitCancelled
	default:
		return exitFailed
	}
}

func exitForReceipt(r protocol.Receipt) exitCode {
	switch {
	case r.Outcome == protocol.Confirmed:
		return exitOK
	case r.Outcome == protocol.Unconfirmed && r.Reason != protocol.ReasonCancelled:
		return exitUnverified
	default:
		return exitForReason(r.Reason)
	}
}

func exitForStatus(status protocol.Status) exitCode {
	switch status {
	case protocol.StatusComplete:
		return exitOK
	case protocol.StatusNeedsConfirmation:
		return exitNeedsConfirmation
	case protocol.StatusNeedsLogin:
		return exitNeedsLogin
	case protocol.StatusNeedsInput:
		return exitNeedsInput
	case protocol.StatusBlocked:
		return exitBlocked
	case protocol.StatusBudgetExceeded:
		return exitBudgetExceeded
	case protocol.StatusUnavailable:
		return exitUnavailable
	case protocol.StatusStuck:
		return exitStuck
	case protocol.StatusUnverified:
		return exitUnverified
	case protocol.StatusCancelled:
		return exitCancelled
	default:
		return exitFailed
	}
}
