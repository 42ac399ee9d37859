package rig

import (
	"encoding/json"
	"fmt"
	"os"
)

// Eval evaluates JavaScript, awaits it, and decodes its value into result unless that is nil.
func (t *Target) Eval(expression string, result any) {
	t.t.Helper()
	if err := t.eval(expression, result); err != nil {
		t.t.Fatalf("%s: %v", expression, err)
	}
}

func (t *Target) eval(expression string, result any) error {
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	params := map[string]any{"expression": expression, "awaitPromise": true, "returnByValue": true, "userGesture": true}
	switch err := t.Call("Runtime.evaluate", params, &answer); {
	case err != nil:
		return err
	case answer.ExceptionDetails != nil:
		return fmt.Errorf("threw %s", answer.ExceptionDetails.Exception.Description)
	case result == nil || answer.Result.Value == nil:
		return nil
	default:
		return json.Unmarshal(answer.Result.Value, result)
	}
}

// WaitFor waits until an expression, which may use await, is truthy.
func (t *Target) WaitFor(expression string) {
	t.t.Helper()
	Eventually(t.t, expression, func() (holds bool) {
		return t.eval("(async () => Boolean("+expression+"))()", &holds) == nil && holds
	})
}

// Click waits for an element to show, and clicks its middle with the mouse.
func (t *Target) Click(selector string) {
	t.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	t.WaitFor(element + "?.checkVisibility()")
	var box struct{ X, Y, Width, Height float64 }
	t.Eval(fmt.Sprintf("%[1]s.scrollIntoView({block: 'nearest', behavior: 'instant'}), %[1]s.getBoundingClientRect().toJSON()", element), &box)
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		t.Must("Input.dispatchMouseEvent", map[string]any{
			"type": event, "x": box.X + box.Width/2, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1,
		}, nil)
	}
}

// Type clicks a field and types into it.
func (t *Target) Type(selector, text string) {
	t.t.Helper()
	t.Click(selector)
	t.Must("Input.insertText", map[string]any{"text": text}, nil)
}

// Screenshot saves a PNG of the page.
func (t *Target) Screenshot(path string) {
	t.t.Helper()
	var shot struct{ Data []byte }
	t.Must("Page.captureScreenshot", nil, &shot)
	if err := os.WriteFile(path, shot.Data, 0o644); err != nil {
		t.t.Fatal(err)
	}
}
