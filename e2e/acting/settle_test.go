package acting

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
)

// stall holds a request until the test lets it go, or the page gives up.
func stall(r *http.Request, release <-chan struct{}) {
	select {
	case <-release:
	case <-r.Context().Done():
	}
}

func TestALongPollThatThePageRenewsIsNotWaitedFor(t *testing.T) {
	s, news := newStage(t, rig.Reused(t)), make(chan struct{})
	s.site.Handle("/news", func(_ http.ResponseWriter, r *http.Request) {
		s.site.Log("asked " + r.URL.Query().Get("after"))
		stall(r, news)
	})
	s.site.Handle("/list", func(w http.ResponseWriter, r *http.Request) {
		news <- struct{}{}
		s.site.WaitFor("asked " + r.URL.Query().Get("n"))
		fmt.Fprint(w, "Listed ", r.URL.Query().Get("n"))
	})
	s.show(`<button onclick="fetch('/list?n=' + ++n).then(r => r.text()).then(text => $('p').append(text))">List</button><p></p>
		<script>let n = 0; later(async () => { for (let after = 0; ; after++) await (await fetch('/news?after=' + after)).text() })</script>`)
	s.change()
	s.site.WaitFor("asked 0")
	time.Sleep(time.Second) // what makes a poll a long one
	for _, want := range []string{"Listed 1", "Listed 2"} {
		r := s.do(click(css("button")))
		if r.Millis >= 3000 {
			t.Errorf("the click took %d ms, as if it had waited for the poll", r.Millis)
		}
		if !slices.ContainsFunc(r.Changes.Appeared, func(line string) bool { return strings.HasSuffix(line, want) }) {
			t.Errorf("%q appeared, without %q: the click's own request was not waited for", r.Changes.Appeared, want)
		}
	}
}

func TestAnActionWaitsForTheBodiesThatThePageReads(t *testing.T) {
	for name, script := range map[string]string{
		"text":         `fetch('/slow').then(r => r.text()).then(show)`,
		"a stream":     `fetch('/slow').then(r => new Response(r.body).text()).then(show)`,
		"also a clone": `fetch('/slow').then(r => r.clone().text()).then(show)`,
		"also XHR":     `const x = new XMLHttpRequest; x.open('GET', '/slow'); x.onload = () => show(x.responseText); x.send()`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, rig.Reused(t))
			s.site.Handle("/slow", func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/json")
				_ = http.NewResponseController(w).Flush()
				time.Sleep(150 * time.Millisecond)
				fmt.Fprint(w, "Arrived")
			})
			s.show(`<button onclick="` + script + `">Load</button><p></p><script>const show = text => $('p').append(text)</script>`)
			if r := s.do(click(css("button"))); !slices.Contains(r.Changes.Appeared, "Arrived") {
				t.Errorf("%q appeared", r.Changes.Appeared)
			}
		})
	}
}

func TestAnActionDoesNotWaitForABodyThatIsLeftUnread(t *testing.T) {
	s := newStage(t, rig.Reused(t))
	s.site.Handle("/unread", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(w, "ignored")
	})
	s.show(`<button onclick="fetch('/unread')">Ping</button>`)
	// A busy machine can slow any click, but the wait would slow them all.
	rig.Eventually(t, "a click that takes less than the half second that a body is given", func() bool {
		return s.do(click(css("button"))).Millis < 500
	})
}
