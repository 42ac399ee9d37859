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

// stored reads the settings, the key and the secrets, and returns the model that they choose.
func (e *exam) stored() (model.Settings, error) {
	c, err := config.Load(e.Home)
	if err != nil {
		return model.Settings{}, &installer.Fault{Problem: err.Error(), Fix: "Correct that line, or delete the file to restore the defaults."}
	}
	v := vault.Open(e.Home)
	if _, err := v.Secrets(); err != nil {
		return model.Settings{}, err
	}
	return c.Model.Settings(v)
}

// settings examines the settings, and asks the model that a run from this shell would use.
func (e *exam) settings(ctx context.Context) {
	stored, err := e.stored()
	if !e.check("settings", "", "can be read", err) {
		return
	}
	effective := e.Model.Over(stored)
	m, err := model.New(effective)
	switch {
	case err != nil:
		e.broken("model", "", err.Error(), "See `errand config`.")
		return
	case m == nil:
		e.add(Finding{Leg: "model", State: Note,
			Detail: "none is set, so errand follows only tasks whose steps name their controls",
			Fix:    "For any other task, store a Gemini key with `errand config set model.key`, or set model.base_url to a compatible server."})
		return
	}
	start := time.Now()
	err = ask(ctx, m)
	e.check("model", "", fmt.Sprintf("%s answered in %.1f s", m.Name(), time.Since(start).Seconds()), err)
	effective.Ambient = false
	if err == nil && effective != stored {
		e.add(Finding{Leg: "model", State: Note,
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
