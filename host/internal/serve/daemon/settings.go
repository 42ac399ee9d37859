package daemon

import (
	"sync"

	"errand/agent"
	"errand/agent/model"
	"errand/host/internal/state/config"
	"errand/host/internal/state/site"
	"errand/host/internal/state/vault"
	"errand/internal/seq"
	"errand/protocol"
)

// The settings are read where they are used, so that a change needs no restart.

func (d *Daemon) policy() (site.Policy, error) {
	c, err := config.Load(d.Home)
	return c.Sites, err
}

func (d *Daemon) secretNames() ([]agent.Secret, error) {
	stored, err := d.Vault.List()
	return seq.Map(stored, func(s vault.Listing) agent.Secret { return agent.Secret{Name: s.Name, Origin: s.Origin} }), err
}

// model returns the model that a caller's settings and the stored ones choose, or nil for none.
func (d *Daemon) model(callers model.Settings) (model.Model, error) {
	c, err := config.Load(d.Home)
	if err != nil {
		return nil, err
	}
	stored, err := c.Model.Settings(d.Vault)
	if err != nil {
		return nil, err
	}
	m, err := d.models.get(callers.Over(stored))
	if err != nil {
		return nil, protocol.ReasonUnavailable.Errorf("%v", err)
	}
	return m, nil
}

// models caches the last model, which keeps its connection and knows which features its server has.
type models struct {
	mu       sync.Mutex
	settings model.Settings
	last     model.Model
}

func (c *models) get(settings model.Settings) (model.Model, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if settings != c.settings {
		m, err := model.New(settings)
		if err != nil {
			return nil, err
		}
		c.settings, c.last = settings, m
	}
	return c.last, nil
}
