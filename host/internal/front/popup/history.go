package popup

import (
	"context"
	"time"

	"errand/agent/record"
	"errand/host/internal/front/report"
	"errand/host/internal/serve/api"
	"errand/internal/texts"
	"errand/protocol"
)

// A pastRun is as much of an ended run as the history shows and searches.
type pastRun struct {
	ID      string          `json:"id"`
	Task    string          `json:"task"`
	Start   string          `json:"start,omitempty"`
	Status  protocol.Status `json:"status"`
	Reason  string          `json:"reason,omitempty"`
	Answer  string          `json:"answer,omitempty"`
	Started time.Time       `json:"started"`
	Ended   time.Time       `json:"ended"`
	// Scheduled says that a schedule started it.
	Scheduled bool `json:"scheduled,omitempty"`
}

func (p *presenter) history(context.Context, api.None) ([]pastRun, error) {
	const searched = 2000 // characters of an answer
	runs, err := record.Dir(p.Home.Runs()).List(0)
	past := []pastRun{}
	for _, run := range runs {
		if !run.Ended.IsZero() {
			past = append(past, pastRun{
				ID: run.ID, Task: run.Task, Start: startOf(run), Status: run.Status, Reason: plain(run.Reason),
				Answer: texts.Clip(run.Answer, searched), Started: run.Started, Ended: run.Ended, Scheduled: run.Scheduled,
			})
		}
	}
	return past, err
}

// run returns a run that is too old to be in the state.
func (p *presenter) run(_ context.Context, id api.RunID) (runView, error) {
	run, err := p.findRun(id.Run)
	return viewRun(run, false), err
}

func (p *presenter) report(_ context.Context, id api.RunID) (string, error) {
	html, err := report.HTML(record.Dir(p.Home.Runs()), id.Run)
	if protocol.ReasonOf(err) == protocol.ReasonNotFound {
		err = errNoRecord
	}
	return string(html), err
}
