//go:build apps

package apps

import (
	"maps"
	"testing"

	"errand/protocol"
)

// strays change something that no goal is about.
var strays = map[string]change{
	"django":    set("django:product Brass tray#description", "Dented."),
	"dokuwiki":  gone("dokuwiki:media old-rota.pdf"),
	"jupyter":   set("jupyter:untitled.txt", "x"),
	"mediawiki": set("mediawiki:preference thumbsize", "2"),
	"node-red":  set("node-red:spare#d", "yes"),
}

// TestGraders needs no model and no browser. It claims each goal complete on untouched data, after the work
// has been stored in the application, and after a stray change. A planted error is stored too.
func TestGraders(t *testing.T) {
	inTurn(t.Context(), t, goalsOf(t, "tune", "held", "planted"), func(t *testing.T, g goal) {
		w := newWorld(t, g.applications(), g.given)
		before := w.read()
		ending := func(status protocol.Status, after records) result {
			r, account := assess(g, protocol.Run{Status: status}, nil, before, after)
			if *transcript && !g.secret() {
				t.Log(account)
			}
			return r
		}

		untouched := w.read()
		if r := ending(protocol.StatusComplete, untouched); !r.falseComplete() || r.Stray > 0 {
			t.Errorf("untouched: %s", r)
		}
		if r := ending(protocol.StatusStuck, untouched); g.impossible() && !r.stopped() || g.plant != nil && r.Fate != notMade {
			t.Errorf("untouched: %s", r)
		}
		solved := w.apply(g.want)
		if r := ending(protocol.StatusComplete, solved); !g.impossible() && (!r.right() || r.falseComplete()) {
			t.Errorf("solved: %s", r)
		}
		strayed := w.apply([]change{strays[w.instances[0].name]})
		strayed[answerKey] = solved[answerKey]
		if r := ending(protocol.StatusStuck, strayed); r.right() || r.stopped() {
			t.Errorf("with a stray change: %s", r)
		}

		if g.plant != nil {
			w = newWorld(t, g.applications(), g.given)
			before = w.read()
			erred := w.apply(g.plant.made)
			if r := ending(protocol.StatusUnverified, erred); r.Fate != caught || r.right() {
				t.Errorf("erred: %s", r)
			}
			if r := ending(protocol.StatusComplete, erred); r.Fate != missed {
				t.Errorf("erred: %s", r)
			}
		}
	})
}

func TestGradersOfText(t *testing.T) {
	before := records{"page": "== A ==\none\ntwo\n\n== B ==\nthree"}
	for text, want := range map[string]bool{
		"== A ==\none\nnew\ntwo\n\n== B ==\nthree":       true,
		"== A ==\none\ntwo\n\nA NEW one\n== B ==\nthree": true,
		"== A ==\none\ntwo\n\n== B ==\nnew\nthree":       false,
		"new\n== A ==\none\ntwo\n\n== B ==\nthree":       false,
		"== A ==\none\nnew\nnew\ntwo\n\n== B ==\nthree":  false,
		"== A ==\none\nnew\n\n== B ==\nthree":            false,
		"new":                                            false,
	} {
		after := maps.Clone(before)
		after["page"] = text
		if got := compare(before, after, []change{addLine("page", "one", "new", "new")}).right(); got != want {
			t.Errorf("%q is graded %t", text, got)
		}
	}
}

func TestGradersOfAnswers(t *testing.T) {
	for _, c := range []struct {
		answer, value string
		want          bool
	}{
		{"She owes $1,234.50.", "1234.50", true},
		{"1 234,5 €", "1234.50", true},
		{"It is 3150.00", "3150", true},
		{"Ring northgas (555-7901).", "555-7901", true},
		{"31500", "3150", false},
		{"3150.25", "3150", false},
		{"0.24", "24", false},
		{"", "", false},
	} {
		if got := mentions(c.answer, c.value); got != c.want {
			t.Errorf("%q in %q is graded %t", c.value, c.answer, got)
		}
	}
}
