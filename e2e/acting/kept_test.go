package acting

import (
	_ "embed"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

//go:embed testdata/restless.html
var restless string

var (
	keptSeed   = flag.Int("kept-seed", 1, "the seed of the changes that kept readings are tried on")
	keptRounds = flag.Int("kept-rounds", 1, "how often each kind of change is made")
)

func TestAKeptReadingEqualsAFreshOne(t *testing.T) {
	for name, rows := range map[string]int{"also a small page": 8, "a long page": 220} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, rig.Reused(t))
			url := s.site.Page("/restless", restless)
			s.Open(fmt.Sprintf("%s?seed=%d&rows=%d", url, *keptSeed, rows))
			page := s.Browser().Attach("page", url)
			var kinds int
			page.Eval("kinds", &kinds)
			s.Observe("")
			for i := range kinds * *keptRounds {
				var change string
				page.Eval("change()", &change)
				kept := s.Observe("")
				page.Eval("outdate()", nil)
				fresh := s.Observe("")
				if diff := cmp.Diff(fresh, kept, cmpopts.IgnoreFields(protocol.Observation{}, "ID")); diff != "" {
					t.Fatalf("after change %d, %q, the readings differ (-fresh +kept):\n%s", i, change, diff)
				}
			}
		})
	}
}

func TestAPageThatChangesAfterAnActionIsReadAsItIsThen(t *testing.T) {
	s := show(t, `<style></style><button onclick="$('h1').textContent = 'Saved'">Save</button><h1>Draft</h1><a href=/x>Old link</a>
		<script>later(() => $('style').sheet.insertRule('a { display: none }'))</script>`)
	s.do(click(protocol.Target{Ref: s.Observe("").Controls[0].Ref}))
	s.change()
	if o := s.Observe(""); o.Text != "Save\nSaved" || !slices.Equal(names(o), []string{"Save"}) {
		t.Errorf("the page reads %q, with %q", o.Text, names(o))
	}
}

func TestWhatIsReadAheadIsStillNewsToAWait(t *testing.T) {
	s := show(t, `<button>Ask</button><p></p><script>later(() => $('p').append('Answered'))</script>`)
	s.Observe("")
	s.change()
	s.do(click(css("button")))
	s.do(protocol.Action{Op: protocol.OpWait, Seconds: 1})
}

func TestAnUnchangedPageIsNotScannedAgain(t *testing.T) {
	s := show(t, `<h1>Stock</h1><button>Count</button>`)
	commands := s.NoteCommands(s.Observe("").Tab)
	// The first scans of a page may meet the last of its layout.
	rig.Eventually(t, "an observation without a scan", func() bool {
		o, sent := s.Observe(""), commands()
		return len(o.Controls) == 1 && len(sent) == 3 && !slices.Contains(sent, "Runtime.callFunctionOn scan")
	})
}

func TestAClickTakesFewCommands(t *testing.T) {
	const most = 11
	s := show(t, `<button onclick="$('h1').append('!')">Count</button><h1>Stock</h1>`)
	button := s.ref("Count")
	commands := s.NoteCommands(s.Observe("Count").Tab)
	// On a busy machine the host asks some things twice.
	rig.Eventually(t, fmt.Sprintf("a click in %d commands", most), func() bool {
		commands()
		s.do(click(button))
		sent := commands()
		t.Log(sent)
		return len(sent) <= most
	})
}
