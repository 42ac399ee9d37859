package popup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/front/render"
	"errand/host/internal/scope/consent"
	"errand/internal/seq"
	"errand/protocol"
)

// An alert tells a person who is working elsewhere of a pause, a request or an
// ending. Its ID is the run's or the request's, so that a click leads to that card.
type alert struct {
	browser.Notice
	// pause tells apart two pauses of a run that read the same.
	pause string
}

func (p *presenter) alerts() []alert {
	p.mu.Lock()
	defer p.mu.Unlock()
	var alerts []alert
	for _, r := range p.Consent.Pending() {
		alerts = append(alerts, requestAlert(r))
	}
	for _, run := range p.Runs.List() {
		switch {
		case p.unseen(run):
			alerts = append(alerts, endAlert(run))
		case run.Pause != nil && run.Ended.IsZero():
			alerts = append(alerts, pauseAlert(run.ID, *run.Pause))
		}
	}
	return alerts
}

func requestAlert(r consent.Request) alert {
	if r.Pause != nil {
		return pauseAlert(r.ID, *r.Pause)
	}
	message := "Allow " + r.Site + "?"
	if r.Kind == consent.Borrow {
		message = "Lend your tab on " + r.Site + "?"
	}
	return alert{Notice: question(r.ID, "errand needs your consent", message)}
}

func pauseAlert(id string, pause protocol.Pause) alert {
	title := "errand needs you on the page"
	switch pause.Need {
	case protocol.NeedApproval, protocol.NeedTyping:
		title = "errand needs your approval"
	case protocol.NeedSite:
		title = "errand needs your consent"
	case protocol.NeedValue:
		title = "errand needs an answer"
	}
	n := question(id, title, pause.Question)
	n.Tab = pause.Tab
	return alert{Notice: n, pause: pause.ID}
}

func endAlert(run protocol.Run) alert {
	message := strings.TrimSpace(render.Caution(run) + "\n" + plain(run.Reason))
	return alert{Notice: notice(run.ID, render.Standing(run)+": "+run.Task, cmp.Or(message, run.Answer, run.Task))}
}

func notice(id, title, message string) browser.Notice {
	return browser.Notice{ID: id, Title: fmt.Sprintf("%.100s", title), Message: fmt.Sprintf("%.300s", message)}
}

func question(id, title, message string) browser.Notice {
	n := notice(id, title, message)
	n.Waits = true
	return n
}

// remindAfter is how long a question waits before its notification shows again. Some desktops let every one fade.
const remindAfter = 3 * time.Minute

// A desktop is where alerts show.
type desktop interface {
	Notify(context.Context, browser.Notice) error
	Dismiss(ctx context.Context, id string) error
	Badge(ctx context.Context, text, title string) error
}

// An alerter keeps one notification up for each alert, and the badge in step.
type alerter struct {
	desktop desktop
	shown   []alert
	badge   [2]string
}

// show changes only what differs, so that no alert sounds twice. What fails is
// tried again at the next change.
func (a *alerter) show(ctx context.Context, alerts []alert) error {
	var failed []error
	worked := func(err error) bool {
		failed = append(failed, err)
		return err == nil
	}
	if text, title := badgeFor(alerts); a.badge != [2]string{text, title} && worked(a.desktop.Badge(ctx, text, title)) {
		a.badge = [2]string{text, title}
	}
	// A run's old notification goes first: replacing one in place would not show it again.
	a.shown = slices.DeleteFunc(a.shown, func(old alert) bool {
		return !slices.Contains(alerts, old) && worked(a.desktop.Dismiss(ctx, old.ID))
	})
	for _, next := range alerts {
		if !slices.Contains(a.shown, next) && worked(a.desktop.Notify(ctx, next.Notice)) {
			a.shown = append(a.shown, next)
		}
	}
	return errors.Join(failed...)
}

// keepUp shows the alerts whenever they may have changed, and reminds the person of those that wait.
func (a *alerter) keepUp(ctx context.Context, changes <-chan struct{}, alerts func() []alert, warn func(error)) {
	var reminder <-chan time.Time
	for {
		select {
		case <-changes:
		case <-reminder:
			reminder = nil
			warn(a.show(ctx, slices.DeleteFunc(alerts(), waits)))
		case <-ctx.Done():
			return
		}
		warn(a.show(ctx, alerts()))
		if !slices.ContainsFunc(a.shown, waits) {
			reminder = nil
		} else if reminder == nil {
			reminder = time.After(remindAfter)
		}
	}
}

func waits(a alert) bool { return a.Waits }

// badgeFor counts what waits for the person. With only endings to look at, it is a dot.
func badgeFor(alerts []alert) (text, title string) {
	waiting := seq.Filter(alerts, waits)
	switch {
	case len(waiting) > 0:
		return strconv.Itoa(len(waiting)), waiting[0].Title
	case len(alerts) > 0:
		return "•", alerts[0].Title
	}
	return "", ""
}
