package cli

import (
	"errand/agent/record"
	"errand/agent/routine"
	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/schedule"
	"errand/host/internal/state/vault"
	"errand/installer"
)

// What errand keeps in its home. Commands read and change these with no host running.

func (a *app) installation() installer.Installation { return installer.At(string(a.home)) }
func (a *app) vault() *vault.Vault                  { return vault.Open(a.home) }
func (a *app) consents() *consent.Store             { return consent.NewStore(a.home) }
func (a *app) records() record.Dir                  { return record.Dir(a.home.Runs()) }
func (a *app) routines() routine.Dir                { return routine.Dir(a.home.Routines()) }
func (a *app) schedules() schedule.Store            { return schedule.Open(a.home) }
