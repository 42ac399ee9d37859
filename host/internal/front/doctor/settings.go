package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"errand/agent/model"
	"errand/host/internal/state/config"
	"errand/host/internal/state/vault"
	"errand/installer"
	"errand/internal/schema"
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
	chooser, _ := c.Choose(config.Chooser, e.Env, v) // its key has just been read
	for _, role := range config.Roles() {
		effective, err := c.Choose(role, e.Env, v)
		stored, _ := c.Choose(role, config.Env{}, v)
		switch {
		case err != nil:
			e.broken(string(role), "", err.Error(), "See `errand config`.")
		case role == config.Chooser || effective != chooser:
			e.model(ctx, role, effective, stored)
		}
	}
}

func (e *exam) model(ctx context.Context, role config.Role, effective, stored model.Settings) {
	leg := string(role)
	m, err := model.New(effective)
	switch {
	case err != nil:
		e.broken(leg, "", role.Explain(err).Error(), "See `errand config`.")
		return
	case m == nil && role != config.Chooser:
		return
	case m == nil:
		e.add(Finding{Leg: leg, State: Note,
			Detail: "none is set, so errand follows only tasks whose steps name their controls",
			Fix:    "For any other task, store a Gemini key with `errand config set model.key`, or set model.base_url to a compatible server."})
		return
	}
	start := time.Now()
	err = ask(ctx, m)
	e.check(leg, "", fmt.Sprintf("%s answered in %.1f s", m.Name(), time.Since(start).Seconds()), err)
	if err == nil && effective != stored {
		e.add(Finding{Leg: leg, State: Note,
			Detail: "this shell's environment sets that model or its key, and a task from the popup does not see it",
			Fix:    "To use it there too, store it with `errand config`."})
	}
}

// ask makes one small request that only a model which follows a schema can answer.
func ask(ctx context.Context, m model.Model) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	reply, err := m.Generate(ctx, model.Request{
		System: "This is a test of the connection.",
		Prompt: `Answer with {"ready": true}.`,
		Schema: schema.JSON(schema.Object(schema.Named("ready", schema.Of("boolean")))),
	})
	var answer struct{ Ready *bool }
	if err == nil && (json.Unmarshal(reply.JSON, &answer) != nil || answer.Ready == nil) {
		err = fmt.Errorf("%w: it does not follow the schema", model.ErrBadReply)
	}
	fix := "Check that the server is running, and that model.base_url and model.name in `errand config` are right."
	switch {
	case err == nil:
		return nil
	case errors.Is(err, model.ErrBadKey):
		fix = "Store the right key with `errand config set model.key`. A key in the environment comes before a stored one."
	case errors.Is(err, model.ErrBadReply):
		fix = "Set model.name to a model that can answer in JSON that follows a schema."
	}
	return &installer.Fault{Problem: fmt.Sprintf("%s: %v", m.Name(), err), Fix: fix}
}
