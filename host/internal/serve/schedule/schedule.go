// Package schedule runs routines at set times. A Store holds the schedules, which commands change
// with no host running, and each host's Scheduler starts those that are due in its browser.
package schedule

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"errand/protocol"
)

// Patience is how long a scheduled run waits for an answer: from one evening to the next forenoon, and less than a day.
const Patience = 18 * time.Hour

// A Schedule says when a routine runs. A routine has at most one.
type Schedule struct {
	Routine string `json:"routine"`
	Cron    Cron   `json:"cron"`
	// Values stand in for the routine's own.
	Values map[string]string `json:"values,omitempty"`
	// WhenChanged keeps quiet about a look-up that finds what it found last time.
	WhenChanged bool `json:"when_changed,omitempty"`
	// Browser names the host whose logins it needs. If it is empty, any may run it.
	Browser string `json:"browser,omitempty"`

	// Since is the time up to which nothing is owed. However many of the line's times have passed since, one run makes up for them.
	Since time.Time `json:"since"`
	// Running is the run that was begun for those, until its end is noted. Tries counts such runs, and the next waits for Retry.
	Running string    `json:"running,omitempty"`
	Tries   int       `json:"tries,omitempty"`
	Retry   time.Time `json:"retry,omitzero"`
	Last    Outcome   `json:"last,omitzero"`
	// Found is a hash of what the last complete run found.
	Found string `json:"found,omitempty"`
}

// An Outcome is how a scheduled run ended.
type Outcome struct {
	Run    string          `json:"run"`
	Status protocol.Status `json:"status"`
	Ended  time.Time       `json:"ended"`
}

// Next returns when the routine is to run, in local time. That is in the past if a run is owed.
func (s Schedule) Next() time.Time {
	next := s.Cron.Next(s.Since.In(localZone()))
	if s.Retry.After(next) {
		return s.Retry.In(next.Location())
	}
	return next
}

// IsOldNews reports whether the person asked not to hear of a run such as this.
func (s Schedule) IsOldNews(run protocol.Run) bool {
	return s.WhenChanged && run.Status == protocol.StatusComplete && !run.Proof.Committed && !sentAnything(run) && found(run) == s.Found
}

// found sums up a run's result. A model words the same answer in many ways, so the page's own words count if there are any.
func found(run protocol.Run) string {
	var facts []string
	for _, e := range run.Evidence {
		switch e.Kind {
		case "":
			facts = append(facts, e.Quote)
		case protocol.EvidenceNumber, protocol.EvidenceControl:
			facts = append(facts, e.Fact)
		}
	}
	if len(facts) == 0 {
		facts = append(facts, run.Answer)
	}
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode([]any{facts, run.Data}) // both have been JSON before
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}

// sentAnything reports whether a run let through a step that cannot be undone.
func sentAnything(run protocol.Run) bool {
	return slices.ContainsFunc(run.Steps, func(s protocol.Step) bool { return s.Allowed != "" })
}

// retries are the waits before a site that could not be reached is tried again. A computer that has just woken has no network yet.
var retries = [...]time.Duration{2 * time.Minute, 20 * time.Minute}

// note takes in the end of the run that was begun. The times that came while it went on are passed over.
func (s *Schedule) note(run protocol.Run) {
	s.Running, s.Last = "", Outcome{Run: run.ID, Status: run.Status, Ended: run.Ended}
	if run.Status == protocol.StatusComplete {
		s.Found = found(run)
	}
	if run.Status == protocol.StatusUnavailable && !sentAnything(run) && s.Tries <= len(retries) {
		retry := run.Ended.Add(retries[max(s.Tries, 1)-1])
		if retry.Before(s.Cron.Next(run.Ended.In(localZone()))) {
			s.Retry = retry
			return
		}
	}
	s.Since, s.Tries, s.Retry = run.Ended, 0, time.Time{}
}
