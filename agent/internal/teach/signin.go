package teach

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"errand/internal/lesson"
	"errand/internal/mask"
	"errand/internal/seq"
	"errand/protocol"
)

// shortestMasked is the shortest secret that is looked for in other text. A shorter one would be met by chance.
const shortestMasked = 6

// hideSecrets puts a secret's name in place of each password, and of any other text that is a secret's value.
func (d *draft) hideSecrets() {
	fills := seq.Filter(d.steps, func(s *step) bool { return s.Op == protocol.OpFill && s.Text != "" })
	for _, s := range fills {
		if d.isCode(s) {
			s.Text, s.omitted = strings.Repeat("•", 6), "a one-time code is yours to give each time"
		} else if _, known := d.secretOf(s); !known && (s.Concealed || d.Words.IsPrivate(protocol.Control{Name: s.name()})) {
			d.secrets = append(d.secrets, lesson.Secret{Name: d.secretName(s), Origin: s.Origin, Value: s.Text})
		}
	}
	for _, s := range fills {
		if secret, known := d.secretOf(s); known {
			s.Text, s.Before, s.Secret = "", "", secret.Name
		}
	}
}

func (d *draft) allSecrets() []lesson.Secret { return slices.Concat(d.Stored, d.secrets) }

func (d *draft) secretOf(s *step) (lesson.Secret, bool) {
	return seq.First(d.allSecrets(), func(secret lesson.Secret) bool { return secret.Origin == s.Origin && secret.Value == s.Text })
}

// secretName returns a name, such as example.com-password, that no other secret has.
func (d *draft) secretName(s *step) string {
	host := "site"
	if u, err := url.Parse(s.Origin); err == nil && u.Host != "" {
		host = strings.NewReplacer(":", "-", "[", "", "]", "").Replace(strings.TrimPrefix(u.Host, "www."))
	}
	return unused(fmt.Sprintf("%.36s-%.20s", host, keyFor(s.name(), "password")), func(name string) bool {
		return slices.ContainsFunc(d.allSecrets(), func(secret lesson.Secret) bool { return secret.Name == name })
	})
}

// masker masks the secrets wherever a page has repeated them. One that is part of the site's own words would garble them, and give itself away.
func (d *draft) masker() *mask.Masker {
	start, _, _ := strings.Cut(d.Start, "?")
	values := seq.Map(d.allSecrets(), func(secret lesson.Secret) string { return secret.Value })
	return mask.New("••••••", seq.Filter(values, func(value string) bool {
		return len(value) >= shortestMasked && !strings.Contains(strings.ToLower("password "+start), strings.ToLower(value))
	})...)
}

func (d *draft) isCode(s *step) bool {
	return s.Control != nil && (strings.Contains(s.Control.Autocomplete, "one-time-code") || d.Words.Wall(d.pageOf(s)) == protocol.NeedCode)
}

// markSignIns finds the steps that sign in, which a replay takes only when the site asks.
func (d *draft) markSignIns() {
	for i, s := range d.steps {
		switch {
		case s.Op == protocol.OpFill && s.omitted != "":
			// A replay pauses for the code, and sends it itself.
			for _, part := range d.steps[i : d.endOfForm(i)+1] {
				part.omitted = s.omitted
			}
		case s.signIn || s.Control == nil || s.Control.Passwords > 1:
		case s.Secret != "" && s.Concealed && d.signsIn(i):
			for _, part := range d.steps[d.startOfSignIn(i) : d.endOfForm(i)+1] {
				part.signIn = true
			}
		case s.submits() && s.Control.Passwords == 1 && s.Wrote && d.signsIn(i):
			// A password manager filled the form in, with input that errand cannot tell from a page's.
			for _, part := range d.steps[d.startOfSignIn(i) : i+1] {
				part.omitted = "you did not type the password, so a replay will ask you to sign in"
			}
		}
	}
}

// signsIn reports whether the form of the step at an index is a sign-in.
func (d *draft) signsIn(i int) bool {
	s, button := d.steps[i], d.steps[d.endOfForm(i)]
	if strings.Contains(s.Control.Autocomplete, "new-password") {
		return false
	}
	named := slices.ContainsFunc(d.before(s), func(earlier *step) bool {
		return earlier.Page == s.Page && earlier.Control != nil && strings.Contains(earlier.Control.Autocomplete, "username")
	})
	return named || d.Words.SignsInOrOut(protocol.Control{Name: button.name()}) || d.Words.Suspect(d.pageOf(s)) == protocol.NeedLogin
}

// endOfForm returns the index of the step that sent the form of the one at an index.
func (d *draft) endOfForm(i int) int {
	end := i
	for next := i; next < len(d.steps) && d.steps[next].Page == d.steps[i].Page; next++ {
		switch s := d.steps[next]; {
		case s.Wrote || s.Led != "":
			return next
		case s.submits() && !d.steps[end].submits():
			end = next
		}
	}
	return end
}

// startOfSignIn returns the index of the first step of the sign-in whose password is at an index.
func (d *draft) startOfSignIn(i int) int {
	inForm := func(s *step) bool { return s.Control != nil && s.Control.Kind != protocol.KindButton && !s.submits() }
	first, page, fills := i, d.steps[i].Page, 0
	back := func() {
		for ; first > 0 && inForm(d.steps[first-1]) && d.steps[first-1].Page == page; first-- {
			if d.steps[first-1].Op == protocol.OpFill {
				fills++
			}
		}
	}
	// Some sites ask for the name on a page of its own.
	if back(); fills == 0 && first > 1 && d.steps[first-1].submits() && d.asksWho(d.steps[first-2]) {
		first, page = first-1, d.steps[first-2].Page
		back()
	}
	if first > 0 && d.steps[first-1].submits() && d.Words.SignsInOrOut(protocol.Control{Name: d.steps[first-1].name()}) {
		first--
	}
	return first
}

func (d *draft) asksWho(s *step) bool {
	return s.Op == protocol.OpFill && s.Control != nil &&
		(strings.Contains(s.Control.Autocomplete, "username") || d.Words.Suspect(d.pageOf(s)) == protocol.NeedLogin)
}
