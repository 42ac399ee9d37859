// Package input sends trusted mouse and keyboard input through a tab's top
// frame. It checks nothing: only the door may use it.
package input

import (
	"context"
	"encoding/json"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/geometry"
)

// A Mouse is the pointer, for the length of one action.
type Mouse struct {
	tab       *tab.Tab
	modifiers Modifiers
	at        geometry.Point
	held      input.MouseButton
	count     int
	// drag is the data of an HTML drag that is under way.
	drag *input.DragData
	// files says that it comes from outside the browser.
	files bool
}

// NewMouse returns a mouse whose events carry the modifiers.
func NewMouse(t *tab.Tab, modifiers Modifiers) *Mouse { return &Mouse{tab: t, modifiers: modifiers} }

var buttonBits = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2, input.MouseButtonMiddle: 4}

// IsButton reports whether a mouse has a button of this name.
func IsButton(name string) bool { return buttonBits[input.MouseButton(name)] != 0 }

func (m *Mouse) event(kind input.DispatchMouseEventType) input.DispatchMouseEventParams {
	return input.DispatchMouseEventParams{
		Type: kind, X: m.at.X, Y: m.at.Y, Modifiers: int64(m.modifiers), Button: m.held, Buttons: buttonBits[m.held],
	}
}

// Move puts the pointer on a point.
func (m *Mouse) Move(ctx context.Context, to geometry.Point) error { return m.StartMove(ctx, to)() }

// StartMove sends a move, and returns the function that waits until the page has handled it.
func (m *Mouse) StartMove(ctx context.Context, to geometry.Point) func() error {
	if m.at = to; m.drag != nil {
		err := m.sendDrag(ctx, input.DispatchDragEventTypeDragOver)
		return func() error { return err }
	}
	return tab.Queue(ctx, m.tab.Top(), input.DispatchMouseEvent, m.event(input.DispatchMouseEventTypeMouseMoved))
}

// Down presses a button. Count is 2 for the second press of a double click.
func (m *Mouse) Down(ctx context.Context, button string, count int) error {
	return m.StartDown(ctx, button, count)()
}

// StartDown is to Down as StartMove is to Move.
func (m *Mouse) StartDown(ctx context.Context, button string, count int) func() error {
	m.held, m.count = input.MouseButton(button), count
	e := m.event(input.DispatchMouseEventTypeMousePressed)
	e.ClickCount, e.Force = int64(count), 0.5
	return tab.Queue(ctx, m.tab.Top(), input.DispatchMouseEvent, e)
}

// Up releases the button that is held, which drops what is being dragged.
func (m *Mouse) Up(ctx context.Context) error {
	if m.drag != nil {
		defer func() { m.drag, m.held = nil, "" }()
		return m.sendDrag(ctx, input.DispatchDragEventTypeDrop)
	}
	return tab.Do(ctx, m.tab.Top(), input.DispatchMouseEvent, m.release())
}

func (m *Mouse) release() input.DispatchMouseEventParams {
	e := m.event(input.DispatchMouseEventTypeMouseReleased)
	e.ClickCount, e.Buttons, m.held = int64(m.count), 0, ""
	return e
}

// Holding reports whether a button is down.
func (m *Mouse) Holding() bool { return m.held != "" }

// LetGo ends a drag without a drop and releases any button, whatever state the page is in.
func (m *Mouse) LetGo(ctx context.Context) {
	if m.drag != nil {
		end := input.DispatchDragEventTypeDragCancel
		if m.files {
			// A cancel tells only a drag's source, and a zone would stay lit. Chrome turns a drop that allows no operation into a dragleave.
			end, m.drag = input.DispatchDragEventTypeDrop, &input.DragData{Items: []*input.DragDataItem{}}
		}
		_ = m.sendDrag(ctx, end) // there is no other way to try
		m.drag = nil
	}
	if m.Holding() {
		e := m.release()
		if err := tab.Do(ctx, m.tab.Top(), input.DispatchMouseEvent, e); tab.Blocked(err) {
			tab.Post(ctx, m.tab.Top(), input.DispatchMouseEvent, e)
		}
	}
}

// wheelEvent has both deltas even when one is zero, as Chrome requires and cdproto's type does not.
type wheelEvent struct {
	Type      input.DispatchMouseEventType `json:"type"`
	X         float64                      `json:"x"`
	Y         float64                      `json:"y"`
	DeltaX    int                          `json:"deltaX"`
	DeltaY    int                          `json:"deltaY"`
	Modifiers Modifiers                    `json:"modifiers"`
}

// Wheel turns the wheel where the pointer is.
func (m *Mouse) Wheel(ctx context.Context, dx, dy int) error {
	command := cdp.Command[wheelEvent, cdp.Empty]{Method: input.DispatchMouseEvent.Method}
	return tab.Do(ctx, m.tab.Top(), command, wheelEvent{input.DispatchMouseEventTypeMouseWheel, m.at.X, m.at.Y, dx, dy, m.modifiers})
}

// InterceptDrags keeps HTML drags from the system, whose own drag would follow the person's real pointer.
func (m *Mouse) InterceptDrags(ctx context.Context) (stop func(), err error) {
	err = tab.Do(ctx, m.tab.Top(), input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	return func() { tab.Post(ctx, m.tab.Top(), input.SetInterceptDrags, input.SetInterceptDragsParams{}) }, err
}

// Carry takes over an HTML drag from the event that announced it.
func (m *Mouse) Carry(ctx context.Context, intercepted json.RawMessage) error {
	var event input.EventDragIntercepted
	if err := json.Unmarshal(intercepted, &event); err != nil {
		return err
	}
	m.drag = event.Data
	return m.sendDrag(ctx, input.DispatchDragEventTypeDragEnter)
}

// CarryFiles brings files and folders to a point, as a drag from outside the browser does. Up drops them.
func (m *Mouse) CarryFiles(ctx context.Context, to geometry.Point, paths []string) error {
	const copyLinkOrMove = 1 | 2 | 16
	m.at, m.files = to, true
	m.drag = &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: copyLinkOrMove}
	return m.sendDrag(ctx, input.DispatchDragEventTypeDragEnter)
}

func (m *Mouse) sendDrag(ctx context.Context, kind input.DispatchDragEventType) error {
	return tab.Do(ctx, m.tab.Top(), input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: m.at.X, Y: m.at.Y, Data: m.drag})
}
