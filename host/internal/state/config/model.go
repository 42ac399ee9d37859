package config

import (
	"cmp"
	"strings"

	"errand/agent/model"
	"errand/host/internal/state/home"
	"errand/host/internal/state/vault"
	"errand/protocol"
)

// Server names where the model's requests go, or is empty if that is not set.
// A key is stored for one server, so that changing the server never sends it to another.
func (m Model) Server() string {
	if m.Provider == model.None {
		return ""
	}
	return cmp.Or(m.BaseURL, m.Provider)
}

// Settings returns the stored settings of the model, with its server's key.
func (m Model) Settings(v *vault.Vault) (model.Settings, error) {
	s := model.Settings{Provider: m.Provider, Model: m.Name, BaseURL: m.BaseURL}
	if m.Server() == "" {
		return s, nil
	}
	var err error
	s.Key, err = v.Key(m.Server())
	return s, err
}

// SetModel replaces the stored model. With an empty key, the server keeps the one that it has.
func SetModel(dir home.Dir, v *vault.Vault, s model.Settings) (Config, error) {
	return Update(dir, func(c *Config) error {
		for name, value := range map[string]string{"model.provider": s.Provider, "model.name": s.Model, "model.base_url": s.BaseURL} {
			setting, err := c.Setting(name)
			if err == nil {
				err = setting.Set(value)
			}
			if err != nil {
				return err
			}
		}
		if s.Key == "" {
			return nil
		}
		_, err := c.StoreKey(Chooser, v, s.Key)
		return err
	})
}

// StoreKey stores the key for a role's own server. With no server set, a key whose
// form shows its issuer sets the provider, so call it within Update.
func (c *Config) StoreKey(r Role, v *vault.Vault, key string) (vault.Place, error) {
	key = strings.TrimSpace(key)
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", protocol.ReasonInvalid.Errorf("the key holds a space or a character that no key has: paste it again")
	}
	m := c.Of(r)
	if issuer := (model.Settings{Key: key}).String(); m.Provider == "" && m.BaseURL == "" && issuer != model.None {
		m.Provider = issuer
	}
	if m.Server() == "" {
		return "", protocol.ReasonInvalid.Errorf("say whose key it is first: set %s.provider or %[1]s.base_url", r)
	}
	return v.SetKey(m.Server(), key)
}
