package popup

import (
	"cmp"
	"context"

	"errand/agent/model"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
)

// A settingsView shows the stored model settings. The key only ever travels towards the host.
type settingsView struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
	BaseURL  string `json:"base_url"`
	HasKey   bool   `json:"has_key"`
	// Model is empty for a provider's default, so Chooser says what a run would use.
	Chooser string `json:"chooser"`
	Problem string `json:"problem,omitempty"`
}

func (p *presenter) settings() settingsView {
	view, err := p.readSettings()
	if err != nil {
		view.Problem = err.Error()
	}
	return view
}

func (p *presenter) readSettings() (settingsView, error) {
	c, err := config.Load(p.Home)
	if err != nil {
		return settingsView{Provider: model.None}, err
	}
	s := model.Settings{Provider: c.Model.Provider, Model: c.Model.Name, BaseURL: c.Model.BaseURL}
	view := settingsView{Provider: cmp.Or(s.Provider, model.None), Model: s.Model, BaseURL: s.BaseURL}
	if s.Provider == "" && s.BaseURL != "" {
		view.Provider = model.OpenAI
	}
	place, err := p.Vault.KeyPlace(c.Model.Server())
	if err != nil {
		return view, err
	}
	// Reading the real key could make the keychain prompt each time that the popup opens.
	if view.HasKey = place != ""; view.HasKey {
		s.Key = "unread"
	}
	m, err := model.New(s)
	if m != nil {
		view.Chooser = m.Name()
	} else if err == nil {
		view.Chooser = "built-in"
	}
	return view, err
}

func (p *presenter) configure(_ context.Context, s model.Settings) (api.None, error) {
	_, err := config.SetModel(p.Home, p.Vault, s)
	return api.None{}, err
}

func (p *presenter) forgetKey(context.Context, api.None) (api.None, error) {
	c, err := config.Load(p.Home)
	if err != nil {
		return api.None{}, err
	}
	return api.None{}, p.Vault.DeleteKey(c.Model.Server())
}
