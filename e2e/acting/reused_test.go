package acting

import (
	"testing"

	"errand/protocol"
)

// The tests here hand their session on to each other, so none may depend on what the last one did.
func TestASessionIsReusedOnlyIfItsTabCanBeLeft(t *testing.T) {
	var first protocol.TabID
	t.Run("a test ends", func(t *testing.T) { first = show(t, "First").Observe("").Tab })
	t.Run("the next has its tab, and leaves a page that asks to stay", func(t *testing.T) {
		s := show(t, `<button onclick="onbeforeunload = e => e.preventDefault()">Edit</button>`)
		if s.do(click(css("button"))); first != 0 && s.Observe("").Tab != first {
			t.Error("the tab is a new one")
		}
	})
	t.Run("the next has its own page", func(t *testing.T) {
		if o := show(t, "Third").Observe(""); o.Text != "Third" || o.Dialog != nil {
			t.Errorf("got %+v", o)
		}
	})
}
