package routine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/internal/seq"
	"errand/protocol"
)

// Outline returns a line for each step.
func (r Routine) Outline() []string {
	return seq.Map(r.Steps, func(s Step) string {
		line := cmp.Or(s.Summary, s.describe())
		switch {
		case s.SignIn:
			line += ", if the site asks for a sign-in"
		case s.Optional:
			line += ", if it is there"
		}
		return line
	})
}

// Cautions returns what a person should know of an imported routine before they keep it.
func (r Routine) Cautions() []string {
	lines := []string{"It opens " + r.Start + " with your logins. It asks before it visits another site that you have not allowed, and before anything that cannot be undone."}
	add := func(format string, args ...any) {
		if line := fmt.Sprintf(format, args...); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for _, s := range r.Steps {
		if s.Secret != "" {
			add("It types your secret “%s”, if you have stored one of that name for the site. No value comes with it.", s.Secret)
		}
		for _, file := range s.Files {
			add("It would %s %s. It may %[1]s only a file that you give it as you run it.", s.Op, file)
		}
		if s.Decide {
			add("Some of its steps are decided each time, from its task.")
		}
	}
	return lines
}

// describe says what a step does from its operation and its arguments alone, and cuts nothing short.
func (s Step) describe() string {
	if s.Decide {
		return fmt.Sprintf("A %s that is decided each time", s.Op)
	}
	verb := strings.ReplaceAll(string(s.Op), "_", " ")
	if s.Op == protocol.OpDone || s.Op == protocol.OpNote {
		verb = "quote"
	}
	words := []string{strings.ToUpper(verb[:1]) + verb[1:]}
	add := func(lead string, values ...string) {
		if cmp.Or(values...) != "" {
			words = append(words, strings.TrimSpace(lead+" “"+strings.Join(values, "”, “")+"”"))
		}
	}
	control := func(lead string, t protocol.Target) {
		if l := t.Locator; l != nil {
			words = append(words, strings.TrimSpace(lead+" "+l.Role))
			add("", l.Name)
			add("in", l.Context)
			add("in the frame", l.Frame...)
			if l.Nth > 0 {
				words = append(words, fmt.Sprintf("(number %d of %d)", l.Nth, l.Of))
			}
		}
	}
	add("", s.Key)
	control("", s.Target)
	control("to", s.To)
	add("", s.URL)
	add("", s.Direction)
	add("", s.Quotes...)
	if s.InFile {
		words = append(words, "from the file")
	}
	if p := s.Value; p != nil {
		add("the value at", cmp.Or(p.Row, p.Before, p.Under, p.After))
	}
	add("with", s.Text)
	add("in place of", s.Replace)
	add("with the secret", s.Secret)
	add("with", s.Options...)
	add("with", s.Files...)
	for _, n := range s.Downloads {
		words = append(words, fmt.Sprintf("with what step %d downloaded", n))
	}
	add("holding", s.Modifiers...)
	add("and go on at", s.Leads)
	return strings.Join(words, " ")
}
