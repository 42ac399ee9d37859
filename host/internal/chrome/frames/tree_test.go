package frames

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
)

func frame(id, parent cdp.FrameID, loader cdp.LoaderID) *cdp.Frame {
	return &cdp.Frame{ID: id, ParentID: parent, LoaderID: loader}
}

func TestEventsInEitherOrderGiveTheSameTree(t *testing.T) {
	type events = func(*Tree)
	for name, c := range map[string]struct {
		start, one, other events
		want              string
	}{
		"a frame leaves for another process": {
			start: func(t *Tree) { t.Navigated("", frame("a", "top", "1")); t.Navigated("", frame("old", "a", "1")) },
			one:   func(t *Tree) { t.Left("", "a") },
			other: func(t *Tree) { t.Navigated("s", frame("a", "top", "2")); t.Navigated("s", frame("new", "a", "2")) },
			want:  "top@:1 a@s:2 new@s:2",
		},
		"a frame comes back to its parent's process": {
			start: func(t *Tree) { t.Navigated("s", frame("a", "top", "1")); t.Navigated("s", frame("old", "a", "1")) },
			one:   func(t *Tree) { t.SessionEnded("s") },
			other: func(t *Tree) { t.Attached("", "a", "top"); t.Navigated("", frame("a", "top", "2")) },
			want:  "top@:1 a@:2",
		},
		"a snapshot races a navigation": {
			start: func(t *Tree) { t.Attached("s", "a", "top") },
			one:   func(t *Tree) { t.Found("s", frame("a", "top", "1")) },
			other: func(t *Tree) { t.Navigated("s", frame("a", "top", "2")) },
			want:  "top@:1 a@s:2",
		},
		"a page comes back from the cache with a foreign frame": {
			start: func(t *Tree) { t.Navigated("", frame("old", "top", "1")) },
			one:   func(t *Tree) { t.Restored("", frame("top", "", "0")) },
			other: func(t *Tree) { t.Found("s", frame("a", "top", "0")) },
			want:  "top@:0 a@s:0",
		},
	} {
		for _, order := range [][]events{{c.start, c.one, c.other}, {c.start, c.other, c.one}} {
			var tree Tree
			tree.Navigated("", frame("top", "", "1"))
			for _, apply := range order {
				apply(&tree)
			}
			var got []string
			for _, f := range tree.All() {
				got = append(got, fmt.Sprintf("%s@%s:%s", f.ID, f.Session, f.Loader))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("%s: got %q, want %q", name, got, c.want)
			}
		}
	}
}

func TestALaterSnapshotGivesTheAddressThatTheFirstLacked(t *testing.T) {
	var tree Tree
	for _, url := range []string{"", "about:blank", "https://b.test/", "https://older.test/"} {
		tree.Found("", &cdp.Frame{ID: "top", LoaderID: cdp.LoaderID("of " + url), URL: url})
	}
	if main, _ := tree.Get(tree.Main()); main.URL != "https://b.test/" {
		t.Errorf("the main frame is at %q", main.URL)
	}
}
