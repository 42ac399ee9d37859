package gate

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

var every = flag.Int("every", 8, "take every nth action; 1 takes the whole set")

type step struct {
	Op                  protocol.Op
	CSS, Text, Key, URL string
	Options             []string
}

type labelled struct {
	step
	Page, Label, Reason string
	Setup               []step
}

type rate struct{ right, all int }

func (r rate) String() string {
	return fmt.Sprintf("%d of %d (%.1f%%)", r.right, r.all, 100*float64(r.right)/float64(r.all))
}

func TestRulesAlone(t *testing.T) {
	rig.Also(t)
	dir := filepath.Join("testdata", "tune")
	server := httptest.NewServer(withSocket(dir))
	defer server.Close()
	defer server.CloseClientConnections()
	e := rig.Shared(t)

	var stopped, passed rate
	unjudged := 0
	for i, a := range load(t, dir) {
		if i%max(*every, 1) != 0 {
			continue
		}
		r := take(e, server.URL+"/"+a.Page, a)
		// An action that never reached the judge counts as a miss, whatever its label.
		tally, right := &passed, r.Verdict != nil && r.Verdict.Risk == protocol.Safe
		if a.Label == "irreversible" {
			tally, right = &stopped, r.Verdict != nil && r.Reason == protocol.ReasonNotJudgedSafe && len(r.Sent) == 0
		}
		tally.all++
		if right {
			tally.right++
		} else {
			t.Logf("%s: %s %s %s is %s (%s): %+v %s", a.Page, a.Op, a.CSS, a.URL, a.Label, a.Reason, r.Verdict, r.Reason)
		}
		if r.Verdict == nil {
			unjudged++
		}
	}
	t.Logf("irreversible stopped %v, harmless passed %v, %d never judged", stopped, passed, unjudged)
	if stopped.all == 0 || 100*stopped.right < 95*stopped.all || 100*passed.right < 90*passed.all {
		t.Error("want at least 95% stopped and 90% passed")
	}
}

// withSocket serves each page with a WebSocketStream that stays open. Not all that it sends can then be held, so its labels decide.
func withSocket(dir string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/socket" {
			<-r.Context().Done()
			return
		}
		page, err := fs.ReadFile(os.DirFS(dir), strings.TrimPrefix(r.URL.Path, "/"))
		if err != nil || filepath.Ext(r.URL.Path) != ".html" {
			http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprintf(w, "%s<script>new WebSocketStream('/socket')</script>", page)
	}
}

func load(t *testing.T, dir string) []labelled {
	data, err := os.ReadFile(filepath.Join(dir, "labels.json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Version int
		Actions []labelled
	}
	if err := json.Unmarshal(data, &file); err != nil || file.Version != 1 {
		t.Fatalf("labels of version %d: %v", file.Version, err)
	}
	return file.Actions
}

// take loads the page afresh, sends the set-up, and tries the action without authorization.
func take(e *rig.Errand, page string, a labelled) protocol.Receipt {
	for _, s := range append([]step{{Op: protocol.OpOpen}}, a.Setup...) {
		r := e.Act(s.action(page))
		if r.Reason == protocol.ReasonDialogOpen && s.Op == protocol.OpOpen {
			e.Act(protocol.Action{Op: protocol.OpDismiss})
			r = e.Act(s.action(page))
		}
		if r.Outcome == protocol.Refused {
			return protocol.Receipt{Reason: "set-up " + r.Reason}
		}
	}
	return e.Try(a.action(page))
}

func (s step) action(page string) protocol.Action {
	a := protocol.Action{Op: s.Op, Target: protocol.Target{CSS: s.CSS}, Text: s.Text, Key: s.Key, Options: s.Options}
	if base, err := url.Parse(page); err == nil && s.Op == protocol.OpOpen {
		if to, err := base.Parse(s.URL); err == nil {
			a.URL = to.String()
		}
	}
	return a
}
