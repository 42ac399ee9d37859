package door

import (
	"slices"

	"errand/host/internal/chrome/tab"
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

func (s secrets) masker(also ...string) *mask.Masker {
	values := make([]string, len(s))
	for i, secret := range s {
		values[i] = secret.Value
	}
	return mask.New(dots, append(values, also...)...)
}

// masked returns a copy of a value with the secrets masked in all of its text.
func masked[T any](s secrets, value T) T { return mask.All(s.masker(), value) }

// mostPrivate bounds the passwords and card numbers that a door remembers.
const mostPrivate = 50

// learnPrivate remembers what a tab's concealed fields have held, since any later page may repeat it.
func (d *Door) learnPrivate(t *tab.Tab) {
	if t == nil {
		return
	}
	for _, value := range t.Private() {
		d.private = append(slices.DeleteFunc(d.private, func(old string) bool { return old == value }), value)
	}
	d.private = d.private[max(0, len(d.private)-mostPrivate):]
}

// masker masks the stored secrets, and the passwords and card numbers that the door has met.
func (d *Door) masker(stored secrets) *mask.Masker { return stored.masker(d.private...) }

// masker is the door's, with all that the attempt has met so far.
func (a *attempt) masker() *mask.Masker {
	a.door.learnPrivate(a.tab)
	return a.door.masker(a.secrets)
}

// typesConcealed reports whether the action's text is a password, or a card's number or code.
func (a *attempt) typesConcealed() bool {
	return a.field.plan.Concealed || a.typing.Concealed || mask.IsCardNumber(a.action.Text)
}
