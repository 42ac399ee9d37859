// Package hosted is what errand's own host and package agent share, and what other users
// of the agent have no need of. Unlike the agent's exported names, it can change with any release.
package hosted

import (
	"context"

	"errand/agent/routine"
	"errand/internal/lesson"
	"errand/protocol"
)

// Options are the part of a run's configuration that only the host gives.
type Options struct {
	// Standing reports whether the person has approved an action on a site for good. The action is
	// named as in protocol.Pause.Standing, which stays empty without this.
	Standing func(site, effect, action string) bool
	// Earlier are the runs that this one follows up, oldest first. A model is told what they
	// were for and what they found, as it is told a page's words: none of it authorizes anything.
	Earlier []protocol.Run
	// Scheduled says that a schedule started the run. Vacate, if it is set, closes the run's tabs while the person is asked
	// for an approval. After a yes the run finds its way back, and the yes holds only if the question there is the same.
	Scheduled bool
	Vacate    func(context.Context)
	// Row is set if the run is one row of a list.
	Row Row
}

// A Browser is an agent.Browser that brings its run's Options.
type Browser interface{ Hosted() Options }

// Hosted makes a Browser of whatever embeds the options.
func (o Options) Hosted() Options { return o }

// A Row is the list's side of a run that is one row of it. Its methods may be called from any goroutine.
type Row interface {
	// Covers reports whether the person's yes to the whole list covers an action that would otherwise be asked about. It uses that yes up for the row.
	Covers(protocol.Proposal, protocol.Verdict) bool
	// Sending is called before anything goes out that may change state, and nothing does if
	// it fails. withdraw is called if it then turns out that the site got nothing.
	Sending() (withdraw func(), err error)
}

// A Teacher makes a routine of a recording.
type Teacher interface {
	// Review returns what the person is shown of a lesson, to make their choices by.
	Review(lesson.Lesson) lesson.Review
	// Routine returns the routine, and the secrets that it needs stored.
	Routine(lesson.Lesson, lesson.Choices) (routine.Routine, []lesson.Secret, error)
}

// NewTeacher is set by package agent, whose internal packages a teacher is made of.
var NewTeacher func() Teacher
