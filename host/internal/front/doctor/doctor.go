// Package doctor tests each leg of the way from the command line to a browser and
// a model, such as the manifest or the websocket, with a real round trip. It names
// each broken one with its fix.
package doctor

import (
	"context"
	"errors"
	"slices"

	"errand/host/internal/state/config"
	"errand/host/internal/state/home"
	"errand/installer"
)

// A State says how a leg is.
type State string

// The states. Only Broken is a failure.
const (
	OK     State = "ok"
	Note   State = "note"
	Broken State = "broken"
)

// A Finding is the state of one leg.
type Finding struct {
	// Leg is browser, manifest, binary, extension, websocket, debugger, settings, model, judge or verifier.
	Leg string `json:"leg"`
	// Browser names the registration or the connected browser, for a leg that each has.
	Browser string `json:"browser,omitempty"`
	State   State  `json:"state"`
	Detail  string `json:"detail"`
	Fix     string `json:"fix,omitempty"`
}

// Options say what to examine.
type Options struct {
	Home         home.Dir
	Installation installer.Installation
	// Browser, if set, limits the examination to the browser with that name.
	Browser string
	// Env is what the caller's environment says about the models.
	Env config.Env
}

// Examine tries every leg, in the order that a task passes through them.
func Examine(ctx context.Context, o Options) []Finding {
	e := &exam{Options: o}
	e.browsers(ctx)
	e.settings(ctx)
	return e.findings
}

// Healthy reports whether no leg is broken.
func Healthy(findings []Finding) bool {
	return !slices.ContainsFunc(findings, func(f Finding) bool { return f.State == Broken })
}

type exam struct {
	Options
	findings []Finding
}

func (e *exam) add(f Finding) { e.findings = append(e.findings, f) }

func (e *exam) broken(leg, browser, problem, fix string) {
	e.add(Finding{Leg: leg, Browser: browser, State: Broken, Detail: problem, Fix: fix})
}

// check records a leg as OK with the detail, or as broken if there is an error. It reports whether the leg is OK.
func (e *exam) check(leg, browser, detail string, err error) bool {
	f := Finding{Leg: leg, Browser: browser, State: OK, Detail: detail}
	if err != nil {
		f.State, f.Detail = Broken, err.Error()
	}
	if fault, ok := errors.AsType[*installer.Fault](err); ok {
		f.Fix = fault.Fix
	}
	e.add(f)
	return err == nil
}
