package rules

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// bySignIn passes a request that signs in or keeps a sign-in fresh, by its own name or by its form.
func (q request) bySignIn() (Ruling, bool) {
	renews := slices.Contains(q.Fields, "refresh_token") || among("single sign-on", q.Fields...) || among("sessions", q.names...) && is("extends", q.last())
	acts := slices.ContainsFunc(q.names, func(name string) bool {
		effect := effectOf(name)
		return effect.class != "" && effect.class != words.Submit && effect.kind == words.Sure || among("signs up", name)
	})
	// The same address may sign up, or take a new password.
	acts = acts || among("signs up", q.URL[strings.LastIndexByte(q.URL, '/')+1:]) || q.scene.form.effect == words.Credentials && !q.scene.form.weak
	r := safe("it signs in, or keeps the sign-in fresh")
	// Any other request may follow a sign-in, and much else is refreshed.
	carries := renews || q.Echoes || q.Navigates || len(q.payload) == 0 || slices.ContainsFunc(q.payload, func(name string) bool { return among("credentials", name) })
	r.Final = carries && !q.notice.warns && !q.ruling.ambiguous
	return r, (renews || among("signs in", q.last()) || q.formSignsIn() || q.takesSignInStep()) && !acts
}

// formSignsIn reports whether the control or its page says that a password or a code is for signing in.
func (c cause) formSignsIn() bool {
	s := c.scene
	onePassword := s.form.passwords == 1 && s.form.typed <= 2 && s.form.effect == "" && s.label.tone != words.Save && !s.label.commits()
	saysSo := s.label.tone == words.SignIn && s.form.passwords == 1 || c.ruling.Reason == signsIn || c.ruling.Reason == codeSignsIn
	return saysSo || s.isForEntry() && !c.notice.warns && (onePassword || c.completesCode())
}

// takesSignInStep reports whether it hands a name, a password or a code to a part of the site that is for signing in.
func (q request) takesSignInStep() bool {
	s := q.scene
	namesUser := s.form.typed == 1 && s.label.tone == words.Next &&
		slices.ContainsFunc(s.fields(), func(f protocol.Field) bool { return strings.Contains(f.Autocomplete, "username") })
	proves := s.isForEntry() || s.signsIn() || among("signs in", pathOf(s.URL)) || words.ReadCode(pathOf(s.URL)).Has(words.Entry) || s.surroundings().Has(words.SignIn)
	proves = proves && (s.form.typed > 0 || q.types()) && !q.notice.warns && len(s.control.Amounts) == 0 && among("credentials", q.Fields...)
	carries := namesUser || slices.Contains(q.Fields, "password") || q.completesCode()
	return s.label.tone != words.Save && (among("signs in", q.names...) && (proves || carries) || among("sign-in places", q.names...) && proves)
}

func (c cause) completesCode() bool {
	return c.types() && c.scene.completesCode(c.scene.filledLength())
}
