package popup

import (
	"context"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/vault"
)

// A secret's value, like a key, only ever travels towards the host.

func (p *presenter) setSecret(_ context.Context, s vault.Secret) (vault.Listing, error) {
	s.Origin = api.Address(s.Origin)
	return p.Vault.SetSecret(s)
}

func (p *presenter) deleteSecret(_ context.Context, s struct{ Name string }) (api.None, error) {
	return api.None{}, p.Vault.DeleteSecret(s.Name)
}
