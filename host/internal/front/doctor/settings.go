package doctor

import (
	"context"
	"slices"

	"errand/agent/model"
	"errand/host/internal/state/config"
	"errand/host/internal/state/vault"
	"errand/installer"
	"errand/internal/seq"
)

// stored reads the settings, the keys and the secrets.
func (e *exam) stored() (config.Config, error) {
	c, err := config.Load(e.Home)
	if err != nil {
		return c, &installer.Fault{Problem: err.Error(), Fix: "Correct that line, or delete the file to restore the defaults."}
	}
	v := vault.Open(e.Home)
	for _, role := range config.Roles() {
		if _, err := c.Of(role).Settings(v); err != nil {
			return c, err
		}
	}
	_, err = v.Secrets()
	return c, err
}

// settings examines the settings, and asks the models that a run from this shell would use.
func (e *exam) settings(ctx context.Context) {
	c, err := e.stored()
	if !e.check("settings", "", "can be read", err) {
		return
	}
	v := vault.Open(e.Home)
	// Roles that share a model share one request, of the largest of their sizes.
	var asked []model.Settings
	for _, role := range config.Roles() {
		effective, err := c.Choose(role, e.Env, v)
		if err != nil {
			e.broken(string(role), "", err.Error(), "See `errand config`.")
			continue
		}
		if slices.Contains(asked, effective) {
			continue
		}
		asked = append(asked, effective)
		sharers := seq.Filter(config.Roles(), func(other config.Role) bool {
			settings, err := c.Choose(other, e.Env, v)
			return err == nil && settings == effective
		})
		if stored, _ := c.Choose(role, config.Env{}, v); e.model(ctx, sharers, effective) && effective != stored {
			e.add(Finding{Leg: string(role), State: Note,
				Detail: "this shell's environment sets that model or its key, and a task from the popup does not see it",
				Fix:    "To use it there too, store it with `errand config`."})
		}
	}
}
