package teach

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/routine"
	"errand/internal/lesson"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// shape turns what the person did into the action that does the same.
func (d *draft) shape(s *step) {
	needsControl := []protocol.Op{protocol.OpClick, protocol.OpFill, protocol.OpSelect, protocol.OpUpload, protocol.OpDrag}
	switch c := s.Control; {
	case c == nil && slices.Contains(needsControl, s.Op):
		s.stuck = "errand sees no control there"
	case s.Op == protocol.OpDrag && s.Onto == nil:
		s.stuck = "errand sees no control where it was dropped"
	case s.Op == protocol.OpHover, s.Op == protocol.OpPress && s.Key == "Escape":
		s.optional = true
	case s.Op == protocol.OpFill && s.Secret == "":
		s.Text, s.Replace, s.Append = edit(s.Before, s.Text)
	case s.Op == protocol.OpUpload && !filepath.IsAbs(s.Files[0]):
		d.Caution("The browser did not say which folder " + texts.Quoted(s.Files[0]) + " is in. Give its full path as the value when you replay.")
	case s.Op != protocol.OpClick:
	case c.Kind == protocol.KindSurface:
		s.stuck = "it is a point in a drawing"
	case c.Kind == protocol.KindFile:
		s.omitted = "no file was chosen"
	case s.Download != 0:
		s.Op, s.Opened = protocol.OpDownload, 0
	default:
		s.optional = d.putsAway(s)
	}
}

// putsAway reports whether a click only closed a banner or a notice, which need not be there another day.
func (d *draft) putsAway(s *step) bool {
	page := d.pageOf(s)
	offered, found := seq.Last(page.Controls, func(c protocol.Control) bool { return strings.EqualFold(c.Name, s.Control.Locator.Name) })
	return found && d.Words.PutsAway(page, offered, !s.Wrote)
}

// edit returns the fill that makes one long text of another, and keeps the lines that the person left alone.
func edit(before, after string) (text, replace string, appends bool) {
	if added, ok := strings.CutPrefix(after, before); ok && added != "" && strings.TrimSpace(before) != "" {
		return added, "", true
	}
	old, fresh := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	head, tail := 0, 0
	for head < min(len(old), len(fresh)) && old[head] == fresh[head] {
		head++
	}
	for head+tail < min(len(old), len(fresh)) && old[len(old)-1-tail] == fresh[len(fresh)-1-tail] {
		tail++
	}
	// What is replaced has to stand in the text exactly once, so it grows by a line at a time.
	for ; head+tail > 0; head, tail = max(head-1, 0), max(tail-1, 0) {
		replace, text = strings.Join(old[head:len(old)-tail], ""), strings.Join(fresh[head:len(fresh)-tail], "")
		if strings.HasSuffix(replace, "\n") && strings.HasSuffix(text, "\n") {
			replace, text = replace[:len(replace)-1], text[:len(text)-1]
		}
		if strings.TrimSpace(replace) != "" && text != "" && strings.Count(before, replace) == 1 {
			return text, replace, false
		}
	}
	return after, "", false
}

// routineStep returns a step as a routine holds it, with blanks for its values.
func (d *draft) routineStep(s *step) (routine.Step, error) {
	if s.Op == lesson.OpValue {
		return d.wanted(s)
	}
	if s.stuck != "" {
		return routine.Step{Summary: d.summary(s), Action: protocol.Action{Op: s.Op}, Decide: true}, nil
	}
	a := s.Action
	a.Tab, a.Target, a.To = 0, d.target(s, s.Control), d.target(s, s.Onto)
	a.URL = d.blankAddress(s, a.URL)
	if v := s.value; v != nil && v.name != "" {
		switch s.Op {
		case protocol.OpSelect:
			a.Options = []string{v.blank()}
		case protocol.OpUpload:
			a.Files = []string{v.blank()}
		case protocol.OpFill, protocol.OpAccept:
			a.Text = strings.Replace(a.Text, v.Text, v.blank(), 1)
		}
	}
	kept := routine.Step{Action: a, Optional: s.optional, SignIn: s.signIn, Slow: !s.optional}
	kept.Summary = d.Summarize(a, controlOf(a.Target.Locator), controlOf(a.To.Locator), s.Dialog)
	if s.signIn && s.submits() {
		kept.Leads = s.Led
	}
	return kept, nil
}

func controlOf(l *protocol.Locator) protocol.Control {
	if l == nil {
		return protocol.Control{}
	}
	return protocol.Control{Role: l.Role, Name: l.Name, Context: l.Context}
}

// summary says in plain words what the person did.
func (d *draft) summary(s *step) string {
	switch s.Op {
	case lesson.OpProof:
		return "Check that the page says " + texts.Quoted(s.span())
	case lesson.OpValue:
		return "Read the value " + texts.Quoted(s.Text)
	}
	summary := d.Summarize(s.Action, controlOf(d.target(s, s.Control).Locator), controlOf(d.target(s, s.Onto).Locator), s.Dialog)
	for _, v := range d.named(s) {
		summary = strings.ReplaceAll(summary, v.blank(), v.Text)
	}
	return summary
}

func (s *step) note() string {
	switch {
	case s.omitted != "":
		return "left out: " + s.omitted
	case s.stuck != "":
		return "cannot be replayed without a model: " + s.stuck
	case s.signIn:
		return "only when the site asks to sign in"
	case s.optional:
		return "if it is there"
	}
	return ""
}

// pieceSeparator stands between the pieces of a control's context.
const pieceSeparator = " · "

// target returns the locator of a control. It holds the least context that tells the control from its twins.
// A control that goes by a value is told by that alone, since the rest of its row will be another. A lone link needs none.
func (d *draft) target(s *step, c *lesson.Control) protocol.Target {
	if c == nil {
		return protocol.Target{}
	}
	l, pieces := c.Locator, piecesOf(c.Locator.Context)
	name := d.blankName(s, c)
	varying := seq.Filter(pieces, func(piece string) bool { return d.blankLabel(s, piece) != piece })
	var tries [][]string
	if name != l.Name || len(varying) > 0 || l.Role == "link" && len(c.Twins) == 1 {
		tries = append(tries, varying)
	}
	for n := min(1, len(pieces)); n <= len(pieces); n++ {
		tries = append(tries, pieces[:n])
	}
	chosen, unique := seq.First(tries, func(pieces []string) bool { return len(matching(c, pieces)) <= 1 })
	if !unique {
		chosen = tries[0]
		alike := matching(c, chosen)
		l.Nth, l.Of = slices.Index(alike, c.Place)+1, len(alike)
	}
	l.Name = name
	l.Context = strings.Join(seq.Map(chosen, func(piece string) string { return d.blankLabel(s, piece) }), pieceSeparator)
	return protocol.Target{Locator: &l}
}

func piecesOf(context string) []string {
	return seq.Filter(strings.Split(context, pieceSeparator), func(piece string) bool { return piece != "" })
}

// matching returns the places of those among a control and its twins whose context has all of the pieces.
func matching(c *lesson.Control, pieces []string) (places []int) {
	for i, context := range c.Twins {
		if has := piecesOf(context); !slices.ContainsFunc(pieces, func(piece string) bool { return !slices.Contains(has, piece) }) {
			places = append(places, i)
		}
	}
	return places
}

// name returns what a step's control is called, or else what stands beside it.
func (s *step) name() string {
	if s.Control == nil {
		return ""
	}
	beside, _, _ := strings.Cut(s.Control.Locator.Context, pieceSeparator)
	return cmp.Or(s.Control.Locator.Name, beside)
}

// submits reports whether a step is of the kind that sends a form.
func (s *step) submits() bool {
	pressed := s.Op == protocol.OpClick && s.Control != nil && s.Control.Kind == protocol.KindButton
	return pressed || s.Op == protocol.OpPress && strings.HasSuffix(s.Key, "Enter")
}
