//go:build bench

package bench

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

var soakActions = flag.Int("soak", 10_000, "how many actions the soak takes, over all its sessions")

const (
	soakSessions = 8
	soakStages   = 5
	megabyte     = 1 << 20
)

// desk draws its controls anew at every click, so whatever holds on to a node shows as growth.
// It never navigates, which would drop all that had leaked.
const desk = `<title>Desk</title><main></main><script>
	const owner = location.search.slice(1); let turn = 0;
	const draw = () => $('main').innerHTML = '<p>' + owner + ' at ' + turn + '</p><input aria-label=Note><button>Next</button><span style="cursor:pointer">More</span>';
	onclick = e => { if (e.target.localName === 'button') { log(owner + ' click ' + turn++); draw() } };
	oninput = e => e.target.value.endsWith('.') && log(owner + ' note ' + e.target.value);
	draw()</script>`

// A clerk is one session, which works at a desk of its own.
type clerk struct {
	e     *rig.Errand
	name  string
	site  *rig.Site
	page  *rig.Target
	turns int
}

// work takes actions, and requires the page and the site to have had exactly these.
func (c *clerk) work(t *testing.T, actions int) {
	e := c.e.For(t)
	for i := range actions {
		o := e.Observe("")
		if want := fmt.Sprintf("%s at %d", c.name, c.turns); !strings.HasPrefix(o.Text, want+"\n") {
			t.Fatalf("%s read %q, want %q", c.name, o.Text, want)
		}
		action := protocol.Action{Op: protocol.OpClick, Target: protocol.Target{Ref: o.Controls[1].Ref}}
		want := fmt.Sprintf("%s click %d", c.name, c.turns)
		if i%10 == 0 {
			action = protocol.Action{Op: protocol.OpFill, Target: protocol.Target{Ref: o.Controls[0].Ref}, Text: c.name + "."}
			want = fmt.Sprintf("%s note %s", c.name, action.Text)
		} else {
			c.turns++
		}
		receipt := e.Try(action)
		if got := c.site.Take(); receipt.Outcome != protocol.Confirmed || !slices.Equal(got, []string{want}) {
			t.Fatalf("the site received %q, want %q: %+v", got, want, receipt)
		}
	}
}

// A load is what the host and the pages hold at one moment.
type load struct {
	resident, goroutines, nodes, pageHeap int
}

func weigh(t *testing.T, e *rig.Errand, clerks []*clerk) (l load) {
	var health struct{ Goroutines int }
	if err := e.Call("checkup", nil, &health); err != nil || health.Goroutines == 0 {
		t.Fatalf("the checkup gave %+v, %v", health, err)
	}
	l.resident, l.goroutines = status(t, e, "VmRSS")*1024, health.Goroutines
	for _, c := range clerks {
		var dom struct{ Nodes int }
		var heap struct{ UsedSize float64 }
		c.page.Must("HeapProfiler.collectGarbage", nil, nil)
		c.page.Must("Memory.getDOMCounters", nil, &dom)
		c.page.Must("Runtime.getHeapUsage", nil, &heap)
		l.nodes, l.pageHeap = l.nodes+dom.Nodes, l.pageHeap+int(heap.UsedSize)
	}
	return l
}

func (l load) print(when string) {
	fmt.Printf("%-16s %8.1f %11d %11d %13.1f\n", when, float64(l.resident)/megabyte, l.goroutines, l.nodes, float64(l.pageHeap)/megabyte)
}

// status reads one of the kernel's figures on the host.
func status(t *testing.T, e *rig.Errand, name string) int {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", e.HostPID()))
	found := regexp.MustCompile(name + `:\s*(\d+)`).FindSubmatch(text)
	if found == nil {
		t.Fatalf("the host has no %s: %v", name, err)
	}
	figure, _ := strconv.Atoi(string(found[1]))
	return figure
}

// TestSoak has eight sessions work side by side.
func TestSoak(t *testing.T) {
	e := rig.Start(t, rig.Options{})
	fmt.Printf("%-16s %8s %11s %11s %13s\n", "", "host MB", "goroutines", "page nodes", "page heap MB")
	idle := weigh(t, e, nil)
	idle.print("at the start")

	var clerks []*clerk
	for i := range soakSessions {
		name := fmt.Sprint("s", i)
		c := &clerk{e: e.Session(name), name: name, site: rig.NewSite(t)}
		c.e.Open(c.site.Page("/desk", desk) + "?" + name)
		c.page = e.Browser().Attach("page", c.site.A+"/desk")
		clerks = append(clerks, c)
	}

	start := time.Now()
	var loads []load
	for stage := 1; stage <= soakStages && !t.Failed(); stage++ {
		t.Run(fmt.Sprint(stage), func(t *testing.T) {
			// t.Parallel would run only as many at once as there are cores.
			var wg sync.WaitGroup
			for _, c := range clerks {
				wg.Go(func() { t.Run(c.name, func(t *testing.T) { c.work(t, *soakActions/soakStages/soakSessions) }) })
			}
			wg.Wait()
		})
		loads = append(loads, weigh(t, e, clerks))
		loads[stage-1].print(fmt.Sprint(*soakActions*stage/soakStages, " actions"))
	}
	fmt.Printf("%.0f s, and at most %.1f MB\n", time.Since(start).Seconds(), float64(status(t, e, "VmHWM"))/1024)
	for _, c := range clerks {
		c.e.Must("close")
	}
	closed := weigh(t, e, nil)
	closed.print("sessions closed")

	first, last := loads[0], loads[len(loads)-1]
	if last.goroutines > first.goroutines+soakSessions || closed.goroutines > idle.goroutines+2 {
		t.Error("goroutines leaked")
	}
	if last.nodes > first.nodes*2 || last.pageHeap > first.pageHeap*3/2 {
		t.Error("objects leaked in the pages")
	}
	// The sessions' stores of refs, which have a limit, are full by the middle.
	if last.resident > loads[len(loads)/2].resident*11/10 || last.resident > 150*megabyte {
		t.Error("the host's memory grew")
	}
}

// TestIdle weighs a host that has done a task's worth of work, and counts the time that it runs while nothing is asked of it.
func TestIdle(t *testing.T) {
	const rest = 30 * time.Second
	e := rig.Start(t, rig.Options{})
	e.Must("run", "click Refresh and confirm the page says Refreshed", "--start", rig.NewSite(t).Page("/", table(200)))
	time.Sleep(15 * time.Second)
	before := running(t, e)
	time.Sleep(rest)
	fmt.Printf("idle: %.1f MB, of which %.1f are not the program's file, and %v of processor time in %v\n",
		float64(status(t, e, "VmRSS"))/1024, float64(status(t, e, "RssAnon"))/1024, running(t, e)-before, rest)
	if status(t, e, "VmRSS") >= 40*1024 {
		t.Error("the idle host has 40 MB or more")
	}
}

// running sums the processor time of the host's threads.
func running(t *testing.T, e *rig.Errand) (sum time.Duration) {
	folder := fmt.Sprintf("/proc/%d/task/", e.HostPID())
	threads, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, thread := range threads {
		var ran time.Duration
		text, _ := os.ReadFile(folder + thread.Name() + "/schedstat")
		if _, err := fmt.Sscan(string(text), &ran); err != nil {
			t.Fatal(err)
		}
		sum += ran
	}
	return sum
}
