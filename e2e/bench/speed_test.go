//go:build bench

// Package bench measures errand as a caller sees it. `make bench` runs it; CI does not.
package bench

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/internal/seq"
	"errand/protocol"
)

const rounds = 7

func TestMain(m *testing.M) { rig.Main(m) }

// A tool is a browser tool, driven through the interface that its users call.
type tool struct {
	name    string
	open    func(url string)
	observe func() string
	click   func(ref string)
	// ref finds the Refresh button in an observation.
	ref *regexp.Regexp
}

func errand(t *testing.T) tool {
	e := rig.Start(t, rig.Options{})
	return tool{
		name: "errand", ref: regexp.MustCompile(`(e\d+) button "Refresh"`),
		open:    func(url string) { e.Must("open", url) },
		observe: func() string { return e.Must("observe") },
		click:   func(ref string) { e.Must("click", ref) },
	}
}

func table(rows int) string {
	var page strings.Builder
	page.WriteString(`<button onclick="fetch('/seen').then(r => r.text()); $('h1').textContent = 'Refreshed'">Refresh</button><h1>Stock</h1><table>`)
	for i := range rows {
		fmt.Fprintf(&page, `<tr><td><input type=checkbox aria-label="Pick %[1]d"><td><a href="#%[1]d">Part %[1]d</a><td>Shelf %[1]d<td>%[1]d kg<td><button>Move</button>`, i)
	}
	return page.String()
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2].Microseconds()) / 1000
}

// TestStep times the first read after a load, and a click with the next read. The tools take turns.
func TestStep(t *testing.T) {
	site, tools := rig.NewSite(t), append([]tool{errand(t)}, peers(t)...)
	fmt.Printf("%6s  %-15s %14s %8s %11s\n", "rows", "tool", "first read ms", "step ms", "characters")
	for _, rows := range []int{20, 200, 2000, 20_000} {
		if rows == 20_000 {
			tools = tools[:1] // the others take minutes
		}
		first, step, size := map[string][]time.Duration{}, map[string][]time.Duration{}, map[string]int{}
		for round := range rounds {
			for _, tool := range tools {
				tool.open(site.Page(fmt.Sprintf("/%d/%d", rows, round), table(rows)))
				time.Sleep(300 * time.Millisecond) // what a tool does after a load is not charged to the next one
				var seen string
				first[tool.name] = append(first[tool.name], timed(func() { seen = tool.observe() }))
				ref := tool.ref.FindStringSubmatch(seen)
				if ref == nil {
					t.Fatalf("%s did not offer the button", tool.name)
				}
				step[tool.name] = append(step[tool.name], timed(func() { tool.click(ref[1]); seen = tool.observe() }))
				if size[tool.name] = len(seen); !strings.Contains(seen, "Refreshed") {
					t.Fatalf("%s did not see the click's effect", tool.name)
				}
			}
		}
		for _, tool := range tools {
			fmt.Printf("%6d  %-15s %14.0f %8.0f %11d\n", rows, tool.name, median(first[tool.name]), median(step[tool.name]), size[tool.name])
		}
		if others := seq.Map(tools[1:], func(other tool) float64 { return median(step[other.name]) }); len(others) > 0 {
			fmt.Printf("%6d  errand's step over the fastest other: %.3f\n", rows, median(step["errand"])/slices.Min(others))
		}
	}
}

// TestCommands counts the debugger commands of a step.
func TestCommands(t *testing.T) {
	e := rig.Start(t, rig.Options{})
	e.Open(rig.NewSite(t).Page("/", table(20)))
	o := e.Observe("")
	commands := e.NoteCommands(o.Tab)
	e.Must("click", string(o.Controls[0].Ref))
	e.Must("observe")
	sent := commands()
	fmt.Printf("%d commands: %s\n", len(sent), strings.Join(sent, ", "))
}

// TestHolding times requests in a tab that errand acts in, where each waits for its verdict, and in one that it is not on.
func TestHolding(t *testing.T) {
	const times = `(async () => {
		const times = [];
		for (let i = 0; i < 101; i++) {
			const start = performance.now();
			await (await fetch('/search', %s)).text();
			times.push(Math.round((performance.now() - start) * 1e6));
		}
		return times;
	})()`
	e, site := rig.Start(t, rig.Options{}), rig.NewSite(t)
	site.Handle("/search", func(http.ResponseWriter, *http.Request) {})
	e.Open(site.Page("/held", `<button>Search</button>`))
	held, free := e.Browser().Attach("page", site.A+"/held"), e.Page(site.Page("/free", `<button>Search</button>`))
	for name, options := range map[string]string{"a read": "{}", "a write that rules pass": `{method: 'POST', body: new URLSearchParams('q=' + i)}`} {
		var with, without []time.Duration
		e.Act(protocol.Action{Op: protocol.OpClick, Target: protocol.Target{CSS: "button"}})
		held.Eval(fmt.Sprintf(times, options), &with)
		free.Eval(fmt.Sprintf(times, options), &without)
		fmt.Printf("%s: %.1f ms held, %.1f ms in another tab\n", name, median(with), median(without))
	}
}

// TestOverhead times a command that only starts, and one that reaches the browser and asks nothing of a page.
func TestOverhead(t *testing.T) {
	e := rig.Start(t, rig.Options{})
	time.Sleep(2 * time.Second) // a browser is busy for a moment after its start
	for _, command := range []string{"--version", "tabs"} {
		var times []time.Duration
		for range 101 {
			times = append(times, timed(func() { e.Must(command) }))
		}
		fmt.Printf("errand %s: %.1f ms\n", command, median(times))
	}
}
