package popup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/front/render"
	"errand/internal/seq"
	"errand/protocol"
)

// A desktopLog lists what was asked of it, and refuses it while it is broken.
type desktopLog struct {
	calls  []string
	broken error
}

func (d *desktopLog) add(call string) error {
	d.calls = append(d.calls, call)
	return d.broken
}

func (d *desktopLog) Notify(_ context.Context, n browser.Notice) error {
	return d.add("show " + n.ID + " " + n.Title)
}
func (d *desktopLog) Dismiss(_ context.Context, id string) error    { return d.add("dismiss " + id) }
func (d *desktopLog) Badge(_ context.Context, text, _ string) error { return d.add("badge " + text) }

func TestEachAlertSoundsOnceAndGoesWhenDealtWith(t *testing.T) {
	paused := func(id string) alert { return pauseAlert("r", protocol.Pause{ID: id, Need: protocol.NeedApproval}) }
	done := endAlert(protocol.Run{ID: "r", Task: "pay", Status: protocol.StatusComplete})
	const asks = "show r errand needs your approval"
	var desktop desktopLog
	a := alerter{desktop: &desktop}
	for i, step := range []struct {
		alerts []alert
		broken error
		want   []string
	}{
		{nil, nil, nil},
		{[]alert{paused("1")}, errors.New("the link is down"), []string{"badge 1", asks}},
		{[]alert{paused("1")}, nil, []string{"badge 1", asks}},
		{[]alert{paused("1")}, nil, nil},
		{[]alert{paused("2")}, nil, []string{"dismiss r", asks}},
		{[]alert{done}, nil, []string{"badge •", "dismiss r", "show r Done: pay"}},
		{nil, nil, []string{"badge ", "dismiss r"}},
	} {
		desktop = desktopLog{broken: step.broken}
		if err := a.show(t.Context(), step.alerts); !errors.Is(err, step.broken) {
			t.Errorf("change %d: %v", i, err)
		}
		if diff := cmp.Diff(step.want, desktop.calls); diff != "" {
			t.Errorf("change %d:\n%s", i, diff)
		}
	}
}

func TestThePopupListsLiveRunsAndTheLatestEndings(t *testing.T) {
	ended := func(id string, daysAgo int) protocol.Run {
		at := time.Now().AddDate(0, 0, -daysAgo)
		return protocol.Run{ID: id, Started: at, Ended: at}
	}
	held := []protocol.Run{ended("1", 1), ended("unseen", 30), {ID: "live", Started: time.Now().AddDate(0, 0, -40)}}
	recorded := []protocol.Run{{ID: "in another browser", Started: time.Now()}}
	for day := 1; day < 20; day++ {
		recorded = append(recorded, ended(fmt.Sprint(day), day))
	}
	var ids []string
	for _, run := range viewRuns(held, recorded, func(r protocol.Run) bool { return r.ID == "unseen" }) {
		ids = append(ids, run.ID)
	}
	if got, want := strings.Join(ids, " "), "1 2 3 4 5 6 7 8 unseen live"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePopupGetsAPausesPictureButNoReceipts(t *testing.T) {
	data, err := json.Marshal(viewRun(protocol.Run{
		Steps: []protocol.Step{{URL: "https://a.example/", Receipt: &protocol.Receipt{Value: "typed"}}},
		Pause: &protocol.Pause{Picture: &protocol.Picture{JPEG: []byte("abc")}},
	}, false))
	text := string(data)
	if err != nil || !strings.Contains(text, `"jpeg":"YWJj"`) || !strings.Contains(text, `"start":"https://a.example/"`) || strings.Contains(text, "typed") {
		t.Errorf("%s, %v", text, err)
	}
}

func TestAStepThatWaitsForThePersonIsNotListedAsOver(t *testing.T) {
	held := func(name string) protocol.Step {
		return protocol.Step{Summary: name, Outcome: protocol.Refused, Receipt: &protocol.Receipt{Reason: protocol.ReasonNotJudgedSafe}}
	}
	run := protocol.Run{Steps: []protocol.Step{held("unsure"), held("pay"), {Summary: "pay", Allowed: "approval"}, held("send")}}
	want := []stepView{{Summary: "unsure", Outcome: render.Withheld}, {Summary: "pay", Approved: true}, {Summary: "send", Outcome: render.Withheld}}
	if diff := cmp.Diff(want[:2], viewSteps(run)); diff != "" {
		t.Error(diff)
	}
	run.Ended = time.Now()
	if diff := cmp.Diff(want, viewSteps(run)); diff != "" {
		t.Errorf("once it has ended:\n%s", diff)
	}
}

func TestAQuestionThatWaitsIsShownAgainAndAnEndingIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var desktop desktopLog
		alerts := []alert{pauseAlert("r", protocol.Pause{Need: protocol.NeedValue}), endAlert(protocol.Run{ID: "s", Status: protocol.StatusComplete})}
		ctx, cancel := context.WithTimeout(t.Context(), 2*remindAfter+time.Second)
		defer cancel()
		changes := make(chan struct{}, 1)
		changes <- struct{}{}
		(&alerter{desktop: &desktop}).keepUp(ctx, changes, func() []alert { return slices.Clone(alerts) }, func(error) {})

		shown := seq.Filter(desktop.calls, func(call string) bool { return strings.HasPrefix(call, "show") })
		const asks = "show r errand needs an answer"
		if diff := cmp.Diff([]string{asks, "show s Done: ", asks, asks}, shown); diff != "" {
			t.Error(diff)
		}
	})
}
