// Package guard arms the guards that sit in every frame of a tab, and reads
// their reports. While they are armed, real input reaches the target or is
// cancelled, whatever the page does between the last check and the event.
package guard

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"errand/host/internal/chrome/frames"
	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/aim"
	"errand/protocol"
)

// An Input is the kind of input that a guard watches.
type Input string

// The kinds of input.
const (
	Hover Input = "hover"
	Click Input = "click"
	Hold  Input = "hold" // the press that starts a drag
	Drop  Input = "drop" // the release that ends one
	Wheel Input = "wheel"
	Key   Input = "key"
	Text  Input = "text"
)

// IsPointer reports whether the input begins with a move of the pointer onto the target.
func (i Input) IsPointer() bool { return i != Key && i != Text }

const (
	// bystanderLimit is how long a frame that is not the target's has to answer.
	bystanderLimit = 2 * time.Second
	// reportLimit is how long a report may trail the browser's word that the input was handled.
	reportLimit = time.Second
)

// bystander ends the token of every frame but the target's.
const bystander = "-bystander"

// Orders say what may receive input.
type Orders struct {
	Input   Input           `json:"input"`
	Meaning json.RawMessage `json:"meaning"`
	// Terms are the values and amounts that the verdict rests on, if it does.
	Terms string `json:"terms"`
	// Anywhere lets input land on a control nested in the target.
	Anywhere bool `json:"anywhere"`
	// Pointed says that the input is for a point in the target, whose press may redraw what is there.
	Pointed bool `json:"pointed"`
	// Deputies lets keys go on to the editor that the target opens, in it or over it.
	Deputies bool `json:"deputies"`

	// The rest is set by Arm.
	Token  string `json:"token"`
	Recall string `json:"recall"`
	ID     int    `json:"id"`
}

// A Report is what the guards have seen.
type Report struct {
	Token string `json:"token"`
	// Hovered says that the pointer's last move was onto the target.
	Hovered bool `json:"hovered"`
	// Received counts the events that reached the target, by type.
	Received map[string]int `json:"received"`
	// Answered says that the target removed, hid or opened itself while the press or the release was being dispatched.
	Answered bool `json:"answered"`
	// Stopped is why an event was cancelled.
	Stopped *protocol.Error `json:"stopped"`
}

// A Guard is one arming of a tab's guards.
type Guard struct {
	activity *tab.Activity
	target   tab.Node
	orders   Orders

	mu sync.Mutex
	// armed holds the frames' worlds that were dealt with; a nil document is a frame out of sight that did not answer.
	armed map[frames.World]*tab.Document
}

// Arm lets input through to the target, and to nothing else in any frame. Only Report needs the activity.
func Arm(ctx context.Context, activity *tab.Activity, target tab.Node, orders Orders) (*Guard, error) {
	orders.Token, orders.Recall = rand.Text(), recall()
	d := target.Document
	g := &Guard{activity: activity, target: target, orders: orders, armed: map[frames.World]*tab.Document{d.Frame.World: d}}
	orders.ID = target.ID
	armed := d.Send(ctx, "arm", orders)
	err := g.spread(ctx)
	if err = cmp.Or(armed(nil), err); err != nil {
		g.Disarm(ctx)
		return nil, err
	}
	return g, nil
}

// spread arms the frames that have come up since it last ran.
func (g *Guard) spread(ctx context.Context) error {
	t := g.target.Document.Tab
	var (
		wg       sync.WaitGroup
		failures []error
	)
	all := t.Frames()
	limit := bystanderLimit + time.Duration(len(all))*50*time.Millisecond
	for _, frame := range all {
		g.mu.Lock()
		_, done := g.armed[frame.World]
		g.mu.Unlock()
		if done && frame.World.Unique != "" {
			continue
		}
		wg.Go(func() {
			d, err := g.armBystander(ctx, frame, limit)
			g.mu.Lock()
			defer g.mu.Unlock()
			if d != nil {
				frame = d.Frame
			}
			g.armed[frame.World], failures = d, append(failures, err)
		})
	}
	wg.Wait()
	return cmp.Or(failures...)
}

func (g *Guard) armBystander(ctx context.Context, frame frames.Frame, limit time.Duration) (*tab.Document, error) {
	t := g.target.Document.Tab
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	d, err := t.Document(limited, frame.ID)
	if err == nil {
		err = d.Call(limited, nil, "arm", Orders{Input: g.orders.Input, Token: g.orders.Token + bystander, Recall: recall()})
	}
	// A document that is only now arriving takes no input in its first moments.
	if err == nil || frame.Parent != "" && protocol.ReasonOf(err) == protocol.ReasonFrameNavigated {
		return d, nil
	}
	if frame.Parent == "" || protocol.ReasonOf(err) != protocol.ReasonTimeout {
		return d, err
	}
	if d != nil {
		d.Post(ctx, "disarm")
	}
	owner, err := t.OwnerOf(ctx, frame)
	if err != nil {
		return nil, err
	}
	if bounds, err := aim.Bounds(ctx, owner); protocol.ReasonOf(err) == protocol.ReasonNotVisible || err == nil && bounds.Empty() {
		return nil, nil
	}
	return nil, protocol.ReasonTimeout.Errorf("a frame from %s is in view and does not answer, so it cannot be guarded", frame.Origin)
}

// A Check is the target's state just before input.
type Check struct {
	Report Report `json:"report"`
	// Unseen says that the target is transparent.
	Unseen bool `json:"unseen"`
	// Focus describes what has the focus, unless the target does.
	Focus string `json:"focus"`
}

// Check holds the target to its meaning again, and arms any frame that is new.
func (g *Guard) Check(ctx context.Context) (Check, error) { return g.StartCheck(ctx)() }

// StartCheck is to Check as Document.Send is to Document.Call.
func (g *Guard) StartCheck(ctx context.Context) func() (Check, error) {
	checked := g.target.Document.Send(ctx, "check")
	return func() (c Check, err error) {
		err = checked(&c)
		return c, cmp.Or(err, g.spread(ctx))
	}
}

// Report returns what the guards have seen, once the target has got one of the events or they have had
// time to say so. Given no event, it does not wait.
// Guards speak as each event arrives, so a report outlives its document and passes an open dialog.
func (g *Guard) Report(ctx context.Context, events ...string) (r Report, got bool) {
	g.activity.Await(ctx, reportLimit, func(seen tab.Seen) bool {
		r = g.merge(seen.Reports)
		got = slices.ContainsFunc(events, func(event string) bool { return r.Received[event] > 0 })
		return got || r.Stopped != nil || len(events) == 0
	})
	return r, got
}

func (g *Guard) merge(reports []string) (merged Report) {
	var stopped *protocol.Error
	for _, text := range reports {
		var r Report
		if json.Unmarshal([]byte(text), &r) != nil {
			continue
		}
		switch r.Token {
		case g.orders.Token:
			merged = r
		case g.orders.Token + bystander:
			stopped = cmp.Or(stopped, r.Stopped)
		}
	}
	merged.Stopped = cmp.Or(merged.Stopped, stopped)
	return merged
}

// Disarm lets the page take input again. It does not wait: a page that cannot
// answer now does it first thing when it can, and a guard expires by itself.
func (g *Guard) Disarm(ctx context.Context) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, d := range g.armed {
		if d != nil {
			d.Post(ctx, "disarm")
		}
	}
	clear(g.armed)
}

// recall names the event that disarms a guard which a lost debugger left armed in an
// earlier world. A page can neither hear nor send an event whose name it does not know.
var recall = sync.OnceValue(rand.Text)
