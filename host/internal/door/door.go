// Package door is the one way to a page. Every reading and every action,
// whoever asks, passes through a Door, and nothing else sends input.
//
// Start at act.go, which takes an action through its stages.
package door

import (
	"context"
	"strings"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
	"errand/host/internal/door/wire"
	"errand/internal/mask"
	"errand/protocol"
)

// Options adjust a Door.
type Options struct {
	// Secrets returns the stored secrets. It is called for every operation.
	Secrets func() ([]Secret, error)
	// Patient waits longer for a page to settle. It suits a run, whose next
	// reading costs a model request.
	Patient bool
	// AnyFile lets the session read any file, as the person's own shell may, and not only those that it downloaded or was given.
	AnyFile bool
}

// A Door serves one session. It takes one operation at a time.
type Door struct {
	scope   Scope
	options Options
	// turn is held for each operation. It is a channel so that waiting for it can be cancelled.
	turn  chan struct{}
	index *index.Index
	habit habit
	// pressed holds, for each tab, the control that was last pressed in it.
	pressed map[protocol.TabID]*protocol.Subject
	// menus holds, for each tab, the name of the control whose context menu may be open.
	menus map[protocol.TabID]string
	// told holds, for each tab, the text that its last action's receipt said had appeared.
	told  map[protocol.TabID][]string
	wires map[protocol.TabID]*wire.Wire
	// private are the passwords and card numbers that its tabs have held, oldest first.
	private []string
	// showings are those of the latest proposals, oldest first.
	showings []*showing
	files    files
	// blockedDownload is the address from which the last download was kept, if any.
	blockedDownload string
}

// New returns the door to the tabs in scope.
func New(scope Scope, options Options) *Door {
	return &Door{
		scope: scope, options: options, turn: make(chan struct{}, 1),
		index: index.New(), pressed: map[protocol.TabID]*protocol.Subject{}, told: map[protocol.TabID][]string{},
		wires: map[protocol.TabID]*wire.Wire{}, menus: map[protocol.TabID]string{},
	}
}

// Tabs lists the tabs that the session can see.
func (d *Door) Tabs(ctx context.Context) ([]protocol.Tab, error) {
	return inTurn(ctx, d, func(secrets) ([]protocol.Tab, error) { return d.scope.Tabs(ctx) })
}

// inTurn runs one operation, after any other, and masks the secrets in whatever comes of it.
func inTurn[T any](ctx context.Context, d *Door, operation func(secrets) (T, error)) (result T, err error) {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return result, ctx.Err()
	}
	var stored secrets
	if d.options.Secrets != nil {
		if stored, err = d.options.Secrets(); err != nil {
			return result, protocol.ReasonInternal.Errorf("the secrets cannot be read, so they could not be masked: %v", err)
		}
	}
	result, err = operation(stored)
	m := d.masker(stored)
	if err != nil {
		err = protocol.ReasonOf(err).Errorf("%s", m.Text(err.Error()))
	}
	return mask.All(m, result), err
}

// onSite returns nil if the session may be where a tab is now. A tab gets to a
// forbidden site without a request when a script opened it there, or a service worker answered.
func (d *Door) onSite(ctx context.Context, t *tab.Tab) error {
	url, err := t.Address(ctx)
	if err != nil || url == "" {
		return err
	}
	// A PDF that a site's script has made is that site's, whose origin begins its address.
	if maker, made := strings.CutPrefix(url, "blob:"); made && contentType(ctx, t) == tab.PDFType {
		url = maker
	}
	return d.scope.Visit(tab.Destination(url))
}
