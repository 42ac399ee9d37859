//go:build bench

package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// pager shows other rows at each press of its button.
const pager = `<button onclick="draw()">Next</button><main></main><script>
	let page = 0;
	function draw() {
		if (page++) log('turned');
		$('main').innerHTML = '<h1>Page ' + page + '</h1>' + Array.from({length: 10}, (_, i) => '<p><a href=/part/' + page + i + '>Part ' + page + i + '</a>').join('');
	}
	draw()</script>`

// TestLongRun compares the first steps of a long run with its last. The model is a script that presses Next, and takes no time.
func TestLongRun(t *testing.T) {
	const steps, compared = 300, 50
	var (
		mu    sync.Mutex
		asked []time.Time
		sizes []int
	)
	next := regexp.MustCompile(`(e\d+) button \\"Next`)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		prompt, _ := io.ReadAll(r.Body)
		reply := `{"does":"it turns the page","effect":"none","fits":"yes"}`
		if refs := next.FindAllSubmatch(prompt, -1); strings.Contains(string(prompt), "Steps so far") && refs != nil {
			mu.Lock()
			defer mu.Unlock()
			asked, sizes = append(asked, time.Now()), append(sizes, len(prompt))
			reply = fmt.Sprintf(`{"steps":[{"op":"click","ref":%q}]}`, refs[len(refs)-1][1])
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]string{"content": reply}}}})
	}))
	defer model.Close()

	e, site := rig.Start(t, rig.Options{}), rig.NewSite(t)
	var run protocol.Run
	e.With("ERRAND_PROVIDER=openai", "ERRAND_MODEL=stand-in", "ERRAND_BASE_URL="+model.URL).
		JSON(&run, "run", "look through all the pages", "--start", site.Page("/", pager), "--max-steps", fmt.Sprint(steps), "--max-tokens", "100000000")
	mu.Lock()
	defer mu.Unlock()
	if turned := len(site.Events()); turned < steps-1 {
		t.Fatalf("the run ended %s after %d pages: %s", run.Status, turned, run.Reason)
	}
	cost := func(from int) float64 {
		var times []time.Duration
		for i := from; i < from+compared; i++ {
			times = append(times, asked[i+1].Sub(asked[i]))
		}
		return median(times)
	}
	end := len(asked) - 1
	first, last := cost(0), cost(end-compared)
	fmt.Printf("a step of the first %d: %.0f ms, prompt %d bytes; of the last: %.0f ms, %d bytes\n", compared, first, sizes[compared], last, sizes[end])
	if last > first*1.2 {
		t.Error("the run slowed down")
	}
}
