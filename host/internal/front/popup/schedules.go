package popup

import (
	"context"
	"time"

	"errand/host/internal/serve/api"
	"errand/host/internal/serve/schedule"
)

type scheduleView struct {
	Cron        schedule.Cron     `json:"cron"`
	Values      map[string]string `json:"values,omitempty"`
	WhenChanged bool              `json:"when_changed"`
	Next        time.Time         `json:"next"`
	Running     bool              `json:"running"`
	// Elsewhere names the browser that runs it, if that is another.
	Elsewhere string `json:"elsewhere,omitempty"`
}

func (p *presenter) viewSchedule(s schedule.Schedule) *scheduleView {
	view := &scheduleView{Cron: s.Cron, Values: s.Values, WhenChanged: s.WhenChanged, Next: s.Next(), Running: s.Running != ""}
	if s.Browser != p.Scheduler.Browser {
		view.Elsewhere = s.Browser
	}
	return view
}

type scheduleParams struct {
	valuesParams
	Cron        schedule.Cron
	WhenChanged bool `json:"when_changed"`
}

func (p *presenter) setSchedule(_ context.Context, s scheduleParams) (api.None, error) {
	next := schedule.Schedule{Routine: s.Name, Cron: s.Cron, Values: s.Values, WhenChanged: s.WhenChanged, Browser: p.Scheduler.Browser}
	_, err := p.Scheduler.Add(next, true)
	return api.None{}, err
}

func (p *presenter) deleteSchedule(_ context.Context, r named) (api.None, error) {
	return api.None{}, p.Scheduler.Delete(r.Name)
}

// refreshIfShown is refresh for a change that no page asked for.
func (p *presenter) refreshIfShown() {
	p.mu.Lock()
	shown := p.stored != nil
	p.mu.Unlock()
	if shown {
		p.refresh()
	}
}
