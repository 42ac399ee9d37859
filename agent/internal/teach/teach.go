// Package teach makes a routine of what a person did. It needs no model: the steps
// are theirs, and so is the choice of what may vary and of what proves that it worked.
package teach

import (
	"slices"
	"time"

	"errand/agent/internal/wording"
	"errand/agent/routine"
	"errand/internal/lesson"
	"errand/internal/mask"
	"errand/internal/seq"
	"errand/protocol"
)

// A Teacher holds what the loop lends to the making of a routine.
type Teacher struct {
	Words wording.Pages
	// Complains reports whether a line says that something went wrong.
	Complains func(line string) bool
	// Summarize says in plain words what an action does, to a control and perhaps onto another.
	Summarize func(a protocol.Action, on, onto protocol.Control, dialog string) string
}

// A draft is a lesson on its way to being a routine.
type draft struct {
	Teacher
	lesson.Lesson
	steps   []*step
	values  []*value
	secrets []lesson.Secret
}

// A step is one of the lesson's, with what it means for the routine.
type step struct {
	lesson.Step
	signIn, optional bool
	// omitted says why the routine leaves it out, and stuck why a replay cannot take it.
	omitted, stuck string
	// value is the one that it gives, if any.
	value *value
	// number is its place in the routine, from 1, once it has one.
	number int
}

func (t Teacher) study(l lesson.Lesson) *draft {
	d := &draft{Teacher: t, Lesson: l}
	for _, s := range l.Steps {
		d.steps = append(d.steps, &step{Step: s})
	}
	d.hideSecrets()
	d.markSignIns()
	for _, s := range d.steps {
		d.shape(s)
	}
	d.offerValues()
	return d
}

// Review returns what the person is shown of a lesson.
func (t Teacher) Review(l lesson.Lesson) lesson.Review {
	d := t.study(l)
	r := lesson.Review{
		Steps: []lesson.Line{}, Values: []lesson.Value{}, Secrets: []lesson.Secret{},
		Suggestions: append([]string{}, d.suggestions()...), Cautions: append([]string{}, d.Cautions...),
	}
	for _, s := range d.steps {
		r.Steps = append(r.Steps, lesson.Line{ID: s.ID, Summary: d.summary(s), Note: s.note()})
	}
	for _, v := range d.values {
		r.Values = append(r.Values, v.Value)
	}
	for _, secret := range d.secrets {
		r.Secrets = append(r.Secrets, lesson.Secret{Name: secret.Name, Origin: secret.Origin})
	}
	return mask.All(d.masker(), r)
}

// Routine returns the routine of a lesson, and the secrets that have to be stored for it.
func (t Teacher) Routine(l lesson.Lesson, c lesson.Choices) (routine.Routine, []lesson.Secret, error) {
	d := t.study(l)
	if err := d.choose(c); err != nil {
		return routine.Routine{}, nil, err
	}
	r := routine.Routine{Named: true, Chooser: routine.Recorded, Start: d.Start, Values: d.defaults(), Saved: time.Now()}
	var err error
	if r.Steps, err = d.routineSteps(); err != nil {
		return r, nil, err
	}
	if len(r.Steps) == 0 {
		return r, nil, protocol.ReasonUnsuitable.Errorf("nothing was recorded: no click or key reached the page")
	}
	var expected []string
	if r.Proof, expected, err = d.proof(c, r.Steps); err != nil {
		return r, nil, err
	}
	for _, s := range r.Steps {
		r.Files = append(r.Files, s.Files...)
	}
	r.Task = d.task(r.Steps, expected)
	r.Steps = append(r.Steps, routine.Step{Summary: "Check the evidence", Action: protocol.Action{Op: protocol.OpDone}, Slow: true})
	return mask.All(d.masker(), r), d.secrets, nil
}

// routineSteps returns the steps that are kept, with a switch wherever a replay would otherwise be in another tab than the person was.
func (d *draft) routineSteps() (steps []routine.Step, _ error) {
	current, openers := d.Tab, map[protocol.TabID]int{d.Tab: 0}
	for _, s := range d.kept() {
		if opener, known := openers[s.Tab]; known && s.Tab != current {
			steps = append(steps, routine.Step{Summary: "Switch to another tab", Action: protocol.Action{Op: protocol.OpSwitch}, OpenedBy: opener})
		}
		if current = s.Tab; s.Op == lesson.OpProof {
			s.number = len(steps)
			continue
		}
		kept, err := d.routineStep(s)
		if err != nil {
			return nil, err
		}
		steps = append(steps, kept)
		if s.number = len(steps); s.Opened != 0 {
			current, openers[s.Opened] = s.Opened, s.number
		}
	}
	return steps, nil
}

func (d *draft) kept() []*step {
	return seq.Filter(d.steps, func(s *step) bool { return s.omitted == "" })
}

// pageBefore returns the last reading before a step.
func (d *draft) pageBefore(s *step) (lesson.Page, bool) {
	return seq.Last(d.Pages, func(p lesson.Page) bool { return p.At.Before(s.At) })
}

// textBefore returns what the page said just before a step.
func (d *draft) textBefore(s *step) string {
	switch p, _ := d.pageBefore(s); {
	case s.Control == nil:
		return p.Whole
	case p.URL != s.Page:
		return s.Control.Shown
	default:
		return p.Whole + "\n" + s.Control.Shown
	}
}

// pageOf returns a reading of the page that a step was taken on. A quick person may have been there before errand had read it.
func (d *draft) pageOf(s *step) protocol.Observation {
	if p, found := d.pageBefore(s); found && p.URL == s.Page {
		return p.Observation
	}
	p, _ := seq.First(d.Pages, func(p lesson.Page) bool { return p.At.After(s.At) && p.URL == s.Page })
	return p.Observation
}

// before returns the steps before one.
func (d *draft) before(s *step) []*step { return d.steps[:slices.Index(d.steps, s)] }
