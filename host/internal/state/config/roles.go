package config

import (
	"fmt"
	"strings"

	"errand/agent/model"
	"errand/host/internal/state/vault"
	"errand/internal/seq"
)

// A Role is a job for a model, by the name of its group of settings.
type Role string

// The roles. The judge and the verifier share the chooser's model unless they have their own.
const (
	Chooser  Role = "model"
	Judge    Role = "judge"
	Verifier Role = "verifier"
)

// Roles lists the roles, the chooser first.
func Roles() []Role { return []Role{Chooser, Judge, Verifier} }

// KeyName is what the command line calls the key for the role's server.
func (r Role) KeyName() string { return string(r) + ".key" }

// Explain puts an error in a model's settings in terms of the role's own variables.
func (r Role) Explain(err error) error {
	if r == Chooser {
		return err
	}
	return fmt.Errorf("for the %s, %s", r, r.variables(err.Error()))
}

// variables turns the model's variables in a text into the role's.
func (r Role) variables(text string) string {
	return strings.ReplaceAll(text, "ERRAND_", "ERRAND_"+strings.ToUpper(string(r))+"_")
}

// RoleOfKey returns the role whose key has a name.
func RoleOfKey(name string) (Role, bool) {
	return seq.First(Roles(), func(r Role) bool { return r.KeyName() == name })
}

// Of returns a role's own stored settings.
func (c *Config) Of(r Role) *Model {
	switch r {
	case Judge:
		return &c.Judge
	case Verifier:
		return &c.Verifier
	}
	return &c.Model
}

// An Env is what a caller's environment says of the models. It is laid over the stored settings.
type Env struct {
	Model    model.Settings `json:"model,omitzero"`
	Judge    model.Settings `json:"judge,omitzero"`
	Verifier model.Settings `json:"verifier,omitzero"`
}

// ReadEnv reads the model's variables, and the same with JUDGE_ or VERIFIER_ after ERRAND_.
func ReadEnv(getenv func(string) string) Env {
	read := func(r Role) model.Settings {
		return model.FromEnv(func(name string) string { return getenv(r.variables(name)) })
	}
	return Env{Model: model.FromEnv(getenv), Judge: read(Judge), Verifier: read(Verifier)}
}

// Choose returns the settings of the model that has a role. A key stays with its server throughout.
func (c *Config) Choose(r Role, env Env, v *vault.Vault) (model.Settings, error) {
	stored, err := c.Model.Settings(v)
	chooser := env.Model.Over(stored)
	if err != nil || r == Chooser {
		return chooser, err
	}
	own := *c.Of(r)
	// A stored name alone means a model on the stored server.
	current := Model{Provider: chooser.Provider, BaseURL: strings.TrimRight(chooser.BaseURL, "/")}
	displaced := c.Model.Server() != "" && c.Model.Server() != current.Server()
	if chooser.Provider == model.None || displaced && own.Server() == "" {
		own = Model{}
	}
	callers := env.Judge
	if r == Verifier {
		callers = env.Verifier
	}
	// A key that other programs read too does not part a role from the chooser.
	if callers.Ambient && own.Provider != callers.Provider {
		callers = model.Settings{Model: callers.Model}
	}
	if callers.Provider == model.None && chooser.Provider != model.None {
		return model.Settings{}, fmt.Errorf("%s %w", r.variables("ERRAND_PROVIDER"), errRoleWithoutModel)
	}
	stored, err = own.Settings(v)
	return callers.Over(stored).Over(chooser), err
}
