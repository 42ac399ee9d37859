package sessions

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"errand/e2e/internal/rig"
)

// The tab is a borrowed one, so that it outlives the fault and can say what became of its request.
func TestARequestThatIsHeldWhenTheLinkBreaksIsNotSent(t *testing.T) {
	browser := rig.Start(t, rig.Options{})
	hands := newPerson(t, browser).Target
	for _, f := range faults {
		if f.name == "renderer killed" {
			continue
		}
		t.Run(f.name, func(t *testing.T) {
			p := person{hands.For(t), t}
			s := signedInSite(t, p, "news")
			asked, answer := make(chan bool, 10), make(chan bool)
			judge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "/api/frobnicate") {
					asked <- true
					<-answer
				}
				_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"{\"does\":\"nothing\",\"effect\":\"none\"}"}}]}`)
			}))
			defer judge.Close()
			letAnswer := sync.OnceFunc(func() { close(answer) })
			defer letAnswer()
			s.Handle("/api/frobnicate", func(http.ResponseWriter, *http.Request) { s.Log("received") })
			w := p.window(s.Page("/app", `<title>App</title>
				<button onclick="fetch('/api/frobnicate', {method: 'POST', body: '{}'}).then(() => log('answered'), () => log('failed'))">Show more</button>`), s.A+"/news")
			e := browser.For(t).With("ERRAND_JUDGE_BASE_URL=" + judge.URL)
			host := e.HostPID()
			borrow(e, s, w.Tabs[0])
			_, wait := e.Background("click", "--css", "button")
			rig.Eventually(t, "the judge to be asked", func() bool { return len(asked)+len(s.Events()) > 0 })
			if len(asked) == 0 {
				t.Fatalf("the request was not held: %+v", wait())
			}
			f.inject(t, e)

			rig.Eventually(t, "the request to end", func() bool { return len(s.Events()) > 0 })
			letAnswer() // a yes that comes too late sends nothing either
			wait()
			rig.Eventually(t, "a host", func() bool { pid := e.HostPID(); return pid != 0 && (pid != host) == f.fatal })
			endSession(t, e)
			p.awaitStrip(w.ID, "App, news")
			s.Expect("failed")
		})
	}
}
