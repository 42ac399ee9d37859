package daemon

import (
	"cmp"
	"context"

	"errand/agent/model"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
)

// popupSettings are the stored model settings. The key only ever travels towards the host.
type popupSettings struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
	BaseURL  string `json:"base_url"`
	HasKey   bool   `json:"has_key"`
	// Model is empty for a provider's default, so Chooser says what a run would use.
	Chooser string `json:"chooser"`
	Problem string `json:"problem,omitempty"`
}

func (p *popup) settings() popupSettings {
	view, err := p.readSettings()
	if err != nil {
		view.Problem = err.Error()
	}
	return view
}

func (p *popup) readSettings() (popupSettings, error) {
	c, err := config.Load(p.home)
	if err != nil {
		return popupSettings{Provider: model.None}, err
	}
	s := model.Settings{Provider: c.Model.Provider, Model: c.Model.Name, BaseURL: c.Model.BaseURL}
	view := popupSettings{Provider: cmp.Or(s.Provider, model.None), Model: s.Model, BaseURL: s.BaseURL}
	if s.Provider == "" && s.BaseURL != "" {
		view.Provider = model.OpenAI
	}
	place, err := p.vault.KeyPlace(c.Model.Server())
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

func (p *popup) configure(_ context.Context, s model.Settings) (api.None, error) {
	_, err := config.SetModel(p.home, p.vault, s)
	return api.None{}, err
}

func (p *popup) forgetKey(context.Context, api.None) (api.None, error) {
	c, err := config.Load(p.home)
	if err != nil {
		return api.None{}, err
	}
	return api.None{}, p.vault.DeleteKey(c.Model.Server())
}
