package door

import (
	"slices"

	"errand/host/internal/state/vault"
	"errand/internal/mask"
	"errand/protocol"
)

// dots stand for a password or a secret. The page's script uses the same.
const dots = "••••••"

// A Secret is a named value that may be typed only into frames of one origin.
type Secret = vault.Secret

type secrets []Secret

// valueFor returns a secret's value, if it may be typed into a frame of the origin.
func (s secrets) valueFor(name, origin string) (string, error) {
	i := slices.IndexFunc(s, func(secret Secret) bool { return secret.Name == name })
	if i < 0 {
		return "", protocol.ReasonNotFound.Errorf("no secret is called %q; see `errand secret list`", name)
	}
	if s[i].Origin != origin {
		return "", protocol.ReasonOutOfScope.Errorf("the secret %q is for %s, and the field is in a frame of %s", name, s[i].Origin, origin)
	}
	return s[i].Value, nil
}

func (s secrets) masker() *mask.Masker {
	values := make([]string, len(s))
	for i, secret := range s {
		values[i] = secret.Value
	}
	return mask.New(dots, values...)
}

// masked returns a copy of a value with the secrets masked in all of its text.
func masked[T any](s secrets, value T) T { return mask.All(s.masker(), value) }
