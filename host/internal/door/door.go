// Package door is the one way to a page. Every reading and every action,
// whoever asks, passes through a Door, and nothing else sends input.
package door

import (
	"context"

	"errand/protocol"
)

// Options adjust a Door.
type Options struct {
	// Secrets returns the stored secrets. It is called for every operation.
	Secrets func() ([]Secret, error)
	// Patient waits longer for a page to settle. It suits a run, whose next
	// reading costs a model request.
	Patient bool
}

// A Door serves one session. It takes one operation at a time.
type Door struct {
	scope   Scope
	options Options
}

// New returns the door to the tabs in scope.
func New(scope Scope, options Options) *Door { return &Door{scope: scope, options: options} }

var errUnbuilt = protocol.ReasonInternal.Errorf("the door is not built yet")

// Observe reads the controls and text of a page.
func (d *Door) Observe(context.Context, protocol.Query) (protocol.Observation, error) {
	return protocol.Observation{}, errUnbuilt
}

// Read returns the whole visible text of a tab.
func (d *Door) Read(context.Context, protocol.TabID) (protocol.Reading, error) {
	return protocol.Reading{}, errUnbuilt
}

// Act takes one action.
func (d *Door) Act(_ context.Context, a protocol.Action, _ protocol.Gate) protocol.Receipt {
	return protocol.Receipt{Op: a.Op, Outcome: protocol.Refused, Reason: protocol.ReasonInternal, Detail: errUnbuilt.Error()}
}

// Picture takes a screenshot.
func (d *Door) Picture(context.Context, protocol.Shot) (protocol.Picture, error) {
	return protocol.Picture{}, errUnbuilt
}

// Locator returns the durable form of a ref.
func (d *Door) Locator(context.Context, protocol.Ref) (protocol.Locator, error) {
	return protocol.Locator{}, errUnbuilt
}

// Locate finds the one control that a locator matches.
func (d *Door) Locate(context.Context, protocol.Locator) (protocol.Control, string, error) {
	return protocol.Control{}, "", errUnbuilt
}

// Tabs lists the tabs that the session can see.
func (d *Door) Tabs(ctx context.Context) ([]protocol.Tab, error) { return d.scope.Tabs(ctx) }
