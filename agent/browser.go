package agent

import (
	"context"

	"errand/protocol"
)

// A Browser is all that a run knows of pages. Its errors carry a protocol.Reason.
type Browser interface {
	// Observe reads the controls and text of a page.
	Observe(context.Context, protocol.Query) (protocol.Observation, error)
	// Read returns the whole visible text of a tab, in all frames.
	Read(context.Context, protocol.TabID) (protocol.Reading, error)
	// Act takes an action through the door, which asks the gate before it sends anything.
	Act(context.Context, protocol.Action, protocol.Gate) protocol.Receipt
	// Picture takes a screenshot.
	Picture(context.Context, protocol.Shot) (protocol.Picture, error)
	// Locator returns the durable form of a ref, checked to match that control alone.
	Locator(context.Context, protocol.Ref) (protocol.Locator, error)
	// Locate finds the one control that a locator matches today, and the structure around it.
	Locate(context.Context, protocol.Locator) (control protocol.Control, structure string, err error)
	// Tabs lists the tabs that the run can see.
	Tabs(context.Context) ([]protocol.Tab, error)
}

// A WholeReader is a Browser that can read beyond what a page has drawn. With any
// other, a run reads what is drawn, and overwrites no text that is too long to see at a glance.
type WholeReader interface {
	// ReadAll scrolls through a tab, and returns all the text that it draws on the way.
	ReadAll(context.Context, protocol.TabID) (protocol.Reading, error)
	// ReadControl returns all that a control holds, or a part that is marked as truncated.
	ReadControl(context.Context, protocol.Ref) (protocol.Reading, error)
}
