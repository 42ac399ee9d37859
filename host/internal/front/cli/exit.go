package cli

import (
	"cmp"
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
	return cmp.Or(map[protocol.Reason]exitCode{
		protocol.ReasonInvalid:       exitUsage,
		protocol.ReasonNotJudgedSafe: exitNeedsConfirmation,
		protocol.ReasonNeedsLogin:    exitNeedsLogin,
		protocol.ReasonOutOfScope:    exitBlocked,
		protocol.ReasonUnavailable:   exitUnavailable,
		protocol.ReasonCancelled:     exitCancelled,
	}[reason], exitFailed)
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
	if status == protocol.StatusComplete {
		return exitOK
	}
	return cmp.Or(map[protocol.Status]exitCode{
		protocol.StatusNeedsConfirmation: exitNeedsConfirmation,
		protocol.StatusNeedsLogin:        exitNeedsLogin,
		protocol.StatusNeedsInput:        exitNeedsInput,
		protocol.StatusBlocked:           exitBlocked,
		protocol.StatusBudgetExceeded:    exitBudgetExceeded,
		protocol.StatusUnavailable:       exitUnavailable,
		protocol.StatusStuck:             exitStuck,
		protocol.StatusUnverified:        exitUnverified,
		protocol.StatusCancelled:         exitCancelled,
	}[status], exitFailed)
}
