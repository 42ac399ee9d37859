package popup

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"errand/agent/model"
	"errand/host/internal/front/doctor"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
)

// A settingsView shows the stored model settings. The key only ever travels towards the host.
type settingsView struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
	BaseURL  string `json:"base_url"`
	HasKey   bool   `json:"has_key"`
	// Keyed are the servers that have a key, each named by its base URL or else by its provider.
	Keyed []string `json:"keyed"`
	// Local is where a search for a model on this machine would look.
	Local []localServer `json:"local"`
	// Model is empty for a provider's default, so Chooser says what a run would use.
	Chooser string `json:"chooser"`
	Problem string `json:"problem,omitempty"`
}

func (p *presenter) settings() settingsView {
	view := settingsView{Provider: model.None, Keyed: []string{}, Local: localServers()}
	if err := p.readSettings(&view); err != nil {
		view.Problem = plain(err.Error())
	}
	return view
}

func (p *presenter) readSettings(view *settingsView) error {
	c, err := config.Load(p.Home)
	if err != nil {
		return err
	}
	s := model.Settings{Provider: c.Model.Provider, Model: c.Model.Name, BaseURL: c.Model.BaseURL}
	view.Provider, view.Model, view.BaseURL = cmp.Or(s.Provider, model.None), s.Model, s.BaseURL
	if s.Provider == "" && s.BaseURL != "" {
		view.Provider = model.OpenAI
	}
	if view.Keyed, err = p.Vault.KeyedServers(); err != nil {
		return err
	}
	view.HasKey = slices.Contains(view.Keyed, c.Model.Server())
	m, err := unreadKeyModel(s, view.Keyed)
	if m != nil {
		view.Chooser = m.Name()
	} else if err == nil {
		view.Chooser = "built-in"
	}
	return err
}

// unreadKeyModel checks settings as a run would, but leaves a stored key unread: reading it could make the keychain prompt.
func unreadKeyModel(s model.Settings, keyed []string) (model.Model, error) {
	if s.Key == "" && slices.Contains(keyed, serverOf(s)) {
		s.Key = "unread"
	}
	return model.New(s)
}

func serverOf(s model.Settings) string {
	return config.Model{Provider: s.Provider, BaseURL: s.BaseURL}.Server()
}

// trimmed returns the settings of a form as they would be stored.
func trimmed(s model.Settings) model.Settings {
	return model.Settings{
		Provider: s.Provider, Model: strings.TrimSpace(s.Model), Key: strings.TrimSpace(s.Key),
		BaseURL: strings.TrimRight(strings.TrimSpace(s.BaseURL), "/"),
	}
}

// configure stores only settings that a run could start with.
func (p *presenter) configure(_ context.Context, s model.Settings) (api.None, error) {
	if s = trimmed(s); s.Provider == model.None {
		_, err := config.Update(p.Home, func(c *config.Config) error {
			c.Model.Provider = model.None // the rest stays, for when the model is turned on again
			return nil
		})
		return api.None{}, err
	}
	keyed, err := p.Vault.KeyedServers()
	if err == nil {
		_, err = unreadKeyModel(s, keyed)
	}
	if err == nil {
		_, err = config.SetModel(p.Home, p.Vault, s)
	}
	return api.None{}, err
}

type trial struct {
	Chooser string `json:"chooser"`
	Millis  int64  `json:"ms"`
}

// tryModel puts a request of real size to the model of a form, and stores nothing.
func (p *presenter) tryModel(ctx context.Context, s model.Settings) (_ trial, err error) {
	if s = trimmed(s); s.Key == "" {
		if s.Key, err = p.Vault.Key(serverOf(s)); err != nil {
			return trial{}, err
		}
	}
	m, err := model.New(s)
	if m == nil {
		return trial{Chooser: "built-in"}, err
	}
	start := time.Now()
	err = doctor.Try(ctx, m)
	return trial{Chooser: m.Name(), Millis: time.Since(start).Milliseconds()}, err
}

func (p *presenter) forgetKey(_ context.Context, s model.Settings) (api.None, error) {
	return api.None{}, p.Vault.DeleteKey(serverOf(trimmed(s)))
}
