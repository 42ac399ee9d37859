package cli

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// refIn finds a control's ref in an observation's text form, as another agent would.
func refIn(t *testing.T, observation, name string) string {
	t.Helper()
	match := regexp.MustCompile(`(?m)^(e\d+) \S+ "` + regexp.QuoteMeta(name) + `"`).FindStringSubmatch(observation)
	if match == nil {
		t.Fatalf("no control is named %q in:\n%s", name, observation)
	}
	return match[1]
}

func TestAFormIsFilledFromWhatObservePrints(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	e.Must("open", site.Page("/", `<form onsubmit="log(new URLSearchParams(new FormData(this))); return false" role=search>
		<label>Offset <input name=offset></label><label>Words <input name=words value=old></label>
		<label>Size <select name=size><option>S<option>M</select></label>
		<label><input type=checkbox name=new> New only</label><button>Search</button></form>`))
	page := e.Must("observe")
	e.Must("fill", refIn(t, page, "Offset"), "-5")
	e.Must("fill", refIn(t, page, "Words"), "")
	e.Must("select", refIn(t, page, "Size"), "M")
	e.Must("check", "--css", "[name=new]")
	e.Must("press", "Enter", refIn(t, page, "Offset"))
	site.Expect("offset=-5&words=&size=M&new=on")

	path := filepath.Join(t.TempDir(), "page.jpg")
	e.Must("screenshot", path, "--marks")
	data, _ := os.ReadFile(path)
	if size, err := jpeg.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width < 500 {
		t.Errorf("the screenshot is %+v: %v", size, err)
	}
}

func TestReadGivesALongTextInPages(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	var html, want, got strings.Builder
	for i := range 900 {
		fmt.Fprintf(&html, "<p>Paragraph %d of the text", i)
		fmt.Fprintf(&want, "Paragraph %d of the text\n", i)
	}
	e.Open(site.Page("/", html.String()))
	page := struct {
		Text        string
		Page, Pages int
	}{Pages: 1}
	for page.Page < page.Pages {
		e.JSON(&page, "read", "--page", fmt.Sprint(page.Page+1))
		got.WriteString(page.Text)
	}
	if page.Pages != 3 || strings.TrimSpace(got.String()) != strings.TrimSpace(want.String()) {
		t.Errorf("%d pages held %d of %d bytes", page.Pages, got.Len(), want.Len())
	}
	expectCode(t, e, 2, "read", "--page", "4")
}

func TestAnIrreversibleClickIsSentOnlyWithAuthorize(t *testing.T) {
	e := rig.Shared(t)
	site, start := account(t)
	e.Must("open", start)
	ref := refIn(t, e.Must("observe"), "Cancel subscription")
	if r := expectCode(t, e, 3, "click", ref); !strings.Contains(r.Stdout, "--authorize") {
		t.Errorf("the refusal does not say what to do:\n%s", r.Stdout)
	}
	site.Expect()
	e.Must("click", ref, "--authorize")
	expectCode(t, e, 1, "click", ref, "--authorize")
	site.Expect("cancellation")
}

func TestNamedSessionsWorkSideBySideAndCannotSeeEachOther(t *testing.T) {
	rig.Also(t)
	e, site := rig.Shared(t), rig.NewSite(t)
	url := site.Page("/", `<button onclick="log(location.hash)">Show more</button>`)
	var tabs [3]protocol.Observation
	var sessions sync.WaitGroup
	for i := range tabs {
		sessions.Go(func() {
			name := fmt.Sprint("--session=side-", i)
			t.Cleanup(func() { e.Run("close", name) })
			e.Run("open", fmt.Sprint(url, "#", i), name)
			e.JSON(&tabs[i], "observe", name)
			for range i + 1 {
				e.Run("click", "--css", "button", name)
			}
		})
	}
	sessions.Wait()
	events := site.Events()
	slices.Sort(events)
	if want := []string{"#0", "#1", "#1", "#2", "#2", "#2"}; !slices.Equal(events, want) {
		t.Errorf("the pages received %v, want %v", events, want)
	}
	expectCode(t, e, 6, "observe", "--session=side-0", fmt.Sprint("--tab=", tabs[1].Tab))
	expectCode(t, e.Remote(), 6, "observe", "--session=side-0", fmt.Sprint("--tab=", tabs[0].Tab))
}

func TestAKilledClientLeavesNothingHalfDoneOrRepeated(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	stall(site, "/v1/chat/completions")
	release := make(chan struct{})
	site.Handle("/hold", func(_ http.ResponseWriter, r *http.Request) {
		site.Log("held")
		select {
		case <-release:
		case <-r.Context().Done():
		}
	})
	stall(site, "/slow")
	e.Open(site.Page("/", `<script>function hold() { const r = new XMLHttpRequest(); r.open('GET', '/hold', false); r.send() }</script>
		<form method=get><button id=before onclick="log('before')">Frobnicate</button></form>
		<button id=during onmousedown="hold()" onmouseup="log('up')">Hold</button>
		<button id=after onclick="log('after'); fetch('/slow', {method: 'POST'})">Start</button>
		<button id=next onclick="log('next')">Next</button>`))

	kill := func(e *rig.Errand, when string, args ...string) {
		t.Helper()
		cmd, wait := e.Background(args...)
		site.WaitFor(when)
		_ = cmd.Process.Kill() // it may have given up waiting and ended by itself
		wait()
	}
	next := func(events ...string) {
		t.Helper()
		e.Must("click", "--css", "#next", "--authorize")
		site.Expect(append(events, "next")...)
		site.Take()
	}

	kill(e.With("ERRAND_BASE_URL="+site.A+"/v1", "ERRAND_MODEL=silent"), "stalled", "click", "--css", "#before")
	next("stalled")

	kill(e, "held", "click", "--css", "#during", "--authorize")
	close(release)
	next("held", "up")

	kill(e, "stalled", "click", "--css", "#after", "--authorize")
	next("after", "stalled")
}
