package input

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/input"

	"errand/host/internal/chrome/tab"
)

// commands are the editing shortcuts that macOS, and not the page, would carry out.
var commands = map[string]string{
	"Meta+a": "selectAll", "Meta+z": "undo",
	"Meta+ArrowUp": "moveToBeginningOfDocument", "Shift+Meta+ArrowUp": "moveToBeginningOfDocumentAndModifySelection",
	"Meta+ArrowDown": "moveToEndOfDocument", "Shift+Meta+ArrowDown": "moveToEndOfDocumentAndModifySelection",
}

// events returns the press and the release of a key, inside its modifiers.
func (k Key) events() []input.DispatchKeyEventParams {
	var downs, ups []input.DispatchKeyEventParams
	var held Modifiers
	for _, m := range modifierKeys {
		// The Shift of a capital is a flag on its event. That keeps one character to one key.
		if k.Modifiers&m.Modifiers != 0 && (m.Modifiers != Shift || k.text != k.Name) {
			ups = append(ups, m.event(input.DispatchKeyEventTypeKeyUp, held))
			held |= m.Modifiers
			downs = append(downs, m.event(input.DispatchKeyEventTypeRawKeyDown, held))
		}
	}
	down := k.event(input.DispatchKeyEventTypeRawKeyDown, k.Modifiers)
	if k.text != "" {
		down.Type, down.Text, down.UnmodifiedText = input.DispatchKeyEventTypeKeyDown, k.text, k.text
	}
	if command, ok := commands[k.String()]; ok {
		down.Commands = []string{command}
	}
	ups = append(ups, k.event(input.DispatchKeyEventTypeKeyUp, k.Modifiers))
	slices.Reverse(ups)
	return slices.Concat(downs, []input.DispatchKeyEventParams{down}, ups)
}

// Press presses and releases keys, one after another. All of the events are
// on their way before any is answered, so nothing can leave a key held.
func Press(ctx context.Context, t *tab.Tab, keys ...Key) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var waits []func() error
	for _, k := range keys {
		for _, e := range k.events() {
			waits = append(waits, tab.Queue(context.WithoutCancel(ctx), t.Top(), input.DispatchKeyEvent, e))
		}
	}
	return tab.AwaitAll(waits)
}

func (k Key) event(kind input.DispatchKeyEventType, held Modifiers) input.DispatchKeyEventParams {
	return input.DispatchKeyEventParams{Type: kind, Modifiers: int64(held), Key: k.Name, Code: k.code, WindowsVirtualKeyCode: k.virtual}
}

// Insert enters text as an input method would: in one piece, with no key events.
func Insert(ctx context.Context, t *tab.Tab, text string) error {
	return tab.Do(ctx, t.Top(), input.InsertText, input.InsertTextParams{Text: text})
}
