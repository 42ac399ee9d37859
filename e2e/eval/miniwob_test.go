//go:build eval

package eval

import (
	_ "embed"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"errand/e2e/eval/sites"
	"errand/e2e/internal/rig"
)

var (
	seeds = flag.Int("seeds", 1, "how many episodes of each MiniWoB++ task to run")
	sixth = flag.Bool("sixth", false, "run every sixth MiniWoB++ task in name order, real-time ones aside")
)

// realTime has the tasks that cannot be done when a reply takes 20 seconds, each with the reason.
var realTime = map[string]string{
	"button-delay": "its second click has to come a few seconds after the first, to within 15%",
	"chase-circle": "the circle moves all the time",
	"hover-shape":  "the square to hover over changes every 2 seconds",
	"moving-items": "the circles move, and the episode ends after 10 seconds",
	"simon-says":   "the buttons blink their order once, as the page loads",
	"stock-market": "the price changes ten times a second",
}

//go:embed episode.js
var episodeScript string

func (ev *evaluation) miniwob(t *testing.T) {
	root := filepath.Join(rig.Root(), ".eval", "python", "miniwob", "html")
	pages, _ := filepath.Glob(filepath.Join(root, "miniwob", "*.html"))
	if len(pages) == 0 {
		t.Fatalf("MiniWoB++ is not in %s: `make eval` installs it", root)
	}
	var names []string
	for _, page := range pages {
		names = append(names, strings.TrimSuffix(filepath.Base(page), ".html"))
	}
	if slices.Sort(names); *sixth {
		names = everySixth(t, names)
	}
	for seed := range *seeds {
		for _, name := range names {
			ev.measure(t, Result{Suite: "miniwob", Name: fmt.Sprint(name, "/", seed)}, func(t *testing.T, e *rig.Errand, r *Result) {
				ep := &episode{root: root, told: map[string]string{}}
				server := httptest.NewServer(ep)
				defer server.Close()
				start := fmt.Sprintf("%s/miniwob/%s.html?seed=%d", server.URL, name, seed)

				// The page makes up its task as it loads, so it is loaded once to learn the task of this seed.
				e.Must("open", start)
				rig.Eventually(t, "the page to give its task", func() bool { return ep.get("task") != "" })
				e.Must("close")
				if r.Task = ep.restart(); r.Task == "undefined" || strings.HasPrefix(r.Task, "[object ") {
					t.Fatalf("the page gave %q for its task", r.Task)
				}

				r.Attempt = ev.attempt(t, e, "miniwob/"+r.Name, r.Task, start, ep.grade)
				if again := ep.get("task"); again != r.Task {
					t.Logf("the seed did not fix the task: the run's page asked %q", again)
				}
			})
		}
	}
}

func everySixth(t *testing.T, names []string) (kept []string) {
	for six := range slices.Chunk(names, 6) {
		if reason, ok := realTime[six[0]]; ok {
			t.Logf("%s is left out: %s", six[0], reason)
		} else {
			kept = append(kept, six[0])
		}
	}
	return kept
}

// An episode serves MiniWoB++ with episode.js added, and keeps the first task and reward that it is told.
type episode struct {
	root string

	mu   sync.Mutex
	told map[string]string
}

func (ep *episode) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodPost:
		body, _ := io.ReadAll(r.Body)
		ep.mu.Lock()
		defer ep.mu.Unlock()
		if key := strings.TrimPrefix(r.URL.Path, "/"); ep.told[key] == "" {
			ep.told[key] = string(body)
		}
	case r.URL.Query().Has("seed"):
		page, err := os.ReadFile(filepath.Join(ep.root, "miniwob", filepath.Base(r.URL.Path)))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprintf(w, `%s<script type="module">%s</script>`, page, episodeScript)
	default:
		http.FileServer(http.Dir(ep.root)).ServeHTTP(w, r)
	}
}

func (ep *episode) get(key string) string {
	ep.mu.Lock()
	defer ep.mu.Unlock()
	return ep.told[key]
}

// restart forgets what it was told, and returns the task.
func (ep *episode) restart() string {
	ep.mu.Lock()
	defer ep.mu.Unlock()
	defer clear(ep.told)
	return ep.told["task"]
}

// grade passes only the full reward, before MiniWoB++ takes anything off for time.
func (ep *episode) grade(string) (g sites.Grade) {
	if reward, _ := strconv.ParseFloat(ep.get("reward"), 64); reward < 1 {
		g.Missing = []string{fmt.Sprintf("a reward of 1, not %q", ep.get("reward"))}
	}
	return g
}
