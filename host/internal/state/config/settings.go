package config

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"errand/agent"
	"errand/agent/model"
	"errand/host/internal/state/site"
	"errand/internal/seq"
	"errand/protocol"
)

const maxText = 2048

// A Setting is one field of a Config, by the name that the file and the command line give it.
type Setting struct {
	Name  string
	About string
	field
}

// Settings lists the settings, each bound to its field of c.
func (c *Config) Settings() []Setting {
	const day = 24 * time.Hour
	return []Setting{
		{"model.provider", strings.Join(model.Providers(), ", "), text{&c.Model.Provider, provider}},
		{"model.name", "the model, as its server names it", text{&c.Model.Name, modelName}},
		{"model.base_url", "the server, such as http://localhost:8080/v1", text{&c.Model.BaseURL, baseURL}},
		{"judge.provider", "the judge's provider, if it is not the model's", text{&c.Judge.Provider, roleProvider}},
		{"judge.name", "the model that judges actions, if it is another", text{&c.Judge.Name, modelName}},
		{"judge.base_url", "the judge's server, if it is another", text{&c.Judge.BaseURL, baseURL}},
		{"verifier.provider", "the verifier's provider, if it is not the model's", text{&c.Verifier.Provider, roleProvider}},
		{"verifier.name", "the model that checks results, if it is another", text{&c.Verifier.Name, modelName}},
		{"verifier.base_url", "the verifier's server, if it is another", text{&c.Verifier.BaseURL, baseURL}},
		{"sites.allow", "sites that need no consent", list{&c.Sites.Allow}},
		{"sites.deny", "sites that errand never opens or reads", list{&c.Sites.Deny}},
		{"controls", "the most controls offered in one step", number[int]{&c.Controls, 1, agent.MaxControls}},
		{"budget.steps", "steps in a run", number[int]{&c.Budget.Steps, 1, 10_000}},
		{"budget.minutes", "minutes in a run, not counting pauses", number[time.Duration]{&c.Budget.Time, time.Minute, 1440}},
		{"budget.tokens", "tokens in a run, in and out", number[int]{&c.Budget.Tokens, 1, 1_000_000_000}},
		{"budget.pause_minutes", "minutes that a paused run waits for you", number[time.Duration]{&c.Budget.Pause, time.Minute, 1440}},
		{"retention.days", "days that a run's record is kept", number[time.Duration]{&c.Retention.Age, day, 36_500}},
		{"retention.runs", "run records kept", number[int]{&c.Retention.Runs, 1, 100_000}},
	}
}

// Setting returns the setting with a name.
func (c *Config) Setting(name string) (Setting, error) {
	if s, found := seq.First(c.Settings(), func(s Setting) bool { return s.Name == name }); found {
		return s, nil
	}
	group, _, _ := strings.Cut(strings.ToLower(name), ".")
	if strings.HasSuffix(strings.ToLower(name), "key") {
		role, _ := RoleOfKey(group + ".key")
		return Setting{}, protocol.ReasonInvalid.Errorf("a key is not kept with the settings: store it with `errand config set %s`", cmp.Or(role, Chooser).KeyName())
	}
	names := seq.Map(c.Settings(), func(s Setting) string { return s.Name })
	near := seq.Filter(names, func(other string) bool { return strings.HasPrefix(other, group+".") })
	if len(near) == 0 {
		near = names
	}
	return Setting{}, protocol.ReasonInvalid.Errorf("there is no setting %.24q; there are %s", name, strings.Join(near, ", "))
}

// IsList reports whether the setting takes several values.
func (s Setting) IsList() bool {
	_, ok := s.field.(list)
	return ok
}

// Set replaces the setting's value. With no values, it restores the default.
func (s Setting) Set(values ...string) error {
	if len(values) > 1 && !s.IsList() {
		return protocol.ReasonInvalid.Errorf("%s takes one value", s.Name)
	}
	s.reset()
	return s.Add(values...)
}

// Add adds items to a list.
func (s Setting) Add(values ...string) error {
	for _, v := range values {
		if len(v) > maxText {
			return protocol.ReasonInvalid.Errorf("%s is longer than the limit of %d bytes", s.Name, maxText)
		}
		if err := s.take(strings.TrimSpace(v)); err != nil {
			return protocol.ReasonInvalid.Errorf("%s %v", s.Name, err)
		}
	}
	return nil
}

// Remove takes items out of a list.
func (s Setting) Remove(values ...string) error {
	var gone site.List
	if err := (Setting{Name: s.Name, field: list{&gone}}).Add(values...); err != nil {
		return err
	}
	items, _ := s.Value().([]string)
	for _, item := range gone {
		if !slices.Contains(items, item) {
			return protocol.ReasonNotFound.Errorf("%s is not in %s", item, s.Name)
		}
	}
	return s.Set(slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(gone, item) })...)
}
