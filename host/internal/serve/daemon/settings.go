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

// judgeModel returns the model that judges a caller's single actions, or nil for none.
func (d *Daemon) judgeModel(env config.Env) (model.Model, error) {
	c, err := config.Load(d.Home)
	if err != nil {
		return nil, err
	}
	return d.model(c, config.Judge, env)
}

// model returns the model that a caller's settings and the stored ones give a role, or nil for none.
func (d *Daemon) model(c config.Config, role config.Role, env config.Env) (model.Model, error) {
	settings, err := c.Choose(role, env, d.Vault)
	if err != nil {
		return nil, err
	}
	m, err := d.models.get(settings)
	if err != nil {
		return nil, protocol.ReasonUnavailable.Errorf("%v", role.Explain(err))
	}
	return m, nil
}

// models caches the latest models, each of which has learned which features its server has.
type models struct {
	mu     sync.Mutex
	latest map[model.Settings]model.Model
}

func (c *models) get(settings model.Settings) (model.Model, error) {
	const most = 8
	c.mu.Lock()
	defer c.mu.Unlock()
	if m, ok := c.latest[settings]; ok {
		return m, nil
	}
	m, err := model.New(settings)
	if err != nil {
		return nil, err
	}
	if c.latest == nil || len(c.latest) == most {
		c.latest = map[model.Settings]model.Model{}
	}
	c.latest[settings] = m
	return m, nil
}
