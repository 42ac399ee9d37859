// Package acting tests reading and acting in real Chromium, graded by what the page received.
package acting

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestMain(m *testing.M) { rig.Main(m) }

// A stage is a session and the site that it acts on.
type stage struct {
	*rig.Errand
	site *rig.Site
	t    testing.TB
	// cue is closed to make the page run its later(), which answers on done.
	cue, done chan struct{}
}

const helpers = `<script>
const cued = () => new Promise(done => new EventSource('/cue').onmessage = e => done(e.target.close()));
const later = (change) => cued().then(() => { change(); setTimeout(() => fetch('/done'), 30) });
</script>`

func newStage(t testing.TB, e *rig.Errand) *stage {
	s := &stage{Errand: e.For(t), site: rig.NewSite(t), t: t, cue: make(chan struct{}), done: make(chan struct{}, 1)}
	s.site.Handle("/cue", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		select {
		case <-s.cue:
			fmt.Fprint(w, "data: go\n\n")
		case <-r.Context().Done():
		}
	})
	s.site.Handle("/done", func(http.ResponseWriter, *http.Request) { s.done <- struct{}{} })
	return s
}

// show opens a page. Frames come in pairs of path and HTML.
func (s *stage) show(html string, frames ...string) *stage {
	s.t.Helper()
	for pair := range slices.Chunk(frames, 2) {
		s.site.Page(pair[0], helpers+pair[1])
	}
	s.Open(s.site.Page("/page", helpers+html))
	return s
}

func show(t *testing.T, html string, frames ...string) *stage {
	t.Helper()
	return newStage(t, rig.Reused(t)).show(html, frames...)
}

// change makes the page run its later().
func (s *stage) change() {
	close(s.cue)
	<-s.done
}

// control waits for a control with the name, and with the context if one is given.
func (s *stage) control(name string, context ...string) (found protocol.Control) {
	s.t.Helper()
	rig.Eventually(s.t, fmt.Sprintf("a control called %q %s", name, context), func() bool {
		for _, c := range s.Observe(name).Controls {
			if c.Name == name && strings.Contains(c.Context, strings.Join(context, "")) {
				found = c
				return true
			}
		}
		return false
	})
	return found
}

func (s *stage) ref(name string, context ...string) protocol.Target {
	s.t.Helper()
	return protocol.Target{Ref: s.control(name, context...).Ref}
}

func css(selector string) protocol.Target { return protocol.Target{CSS: selector} }

func click(target protocol.Target) protocol.Action {
	return protocol.Action{Op: protocol.OpClick, Target: target}
}

func fill(target protocol.Target, text string) protocol.Action {
	return protocol.Action{Op: protocol.OpFill, Target: target, Text: text}
}

func choose(target protocol.Target, options ...string) protocol.Action {
	return protocol.Action{Op: protocol.OpSelect, Target: target, Options: options}
}

func (s *stage) expect(a protocol.Action, outcome protocol.Outcome, reason protocol.Reason) protocol.Receipt {
	s.t.Helper()
	r := s.Act(a)
	if r.Outcome != outcome || r.Reason != reason {
		s.t.Fatalf("%s was %s (%s: %s), want %s (%s); the page got %q", a.Op, r.Outcome, r.Reason, r.Detail, outcome, reason, s.site.Events())
	}
	return r
}

func (s *stage) do(a protocol.Action) protocol.Receipt {
	s.t.Helper()
	return s.expect(a, protocol.Confirmed, "")
}

// refuses requires a refusal, and that the page logged nothing.
func (s *stage) refuses(a protocol.Action, reason protocol.Reason) protocol.Receipt {
	s.t.Helper()
	r := s.expect(a, protocol.Refused, reason)
	if events := s.site.Events(); len(events) > 0 {
		s.t.Fatalf("%s was refused, yet the page got %q", a.Op, events)
	}
	return r
}

// last requires the page's latest event.
func (s *stage) last(want string) {
	s.t.Helper()
	s.site.WaitFor(want)
	if events := s.site.Events(); events[len(events)-1] != want {
		s.t.Fatalf("the page got %q, want %q last", events, want)
	}
}

func names(o protocol.Observation) (all []string) {
	for _, c := range o.Controls {
		all = append(all, c.Name)
	}
	return all
}

func box(x, y, w, h int) string {
	return fmt.Sprintf("position:absolute;left:%dpx;top:%dpx;width:%dpx;height:%dpx;", x, y, w, h)
}

func space(pixels int) string { return fmt.Sprintf(`<div style="height:%dpx"></div>`, pixels) }

// dot is a target of 4×4 pixels on a field that logs any miss.
const dot = `<div style="position:relative;width:260px;height:120px;background:#ddd" onmousedown="event.target === this && log('miss')">
	<button aria-label=Dot style="position:absolute;left:213px;top:87px;width:4px;height:4px;padding:0;border:0" onclick="log('hit')"></button></div>`
