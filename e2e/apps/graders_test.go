//go:build apps

package apps

import (
	"maps"
	"strings"
	"testing"

	"errand/protocol"
)

// strays change something that no goal is about.
var strays = map[string]change{
	"django":    set("django:product Brass tray#description", "Dented."),
	"dokuwiki":  gone("dokuwiki:page projects/scratch"),
	"jupyter":   set("jupyter:untitled.txt", "x"),
	"mediawiki": set("mediawiki:watching Old rota", "yes"),
	"node-red":  set("node-red:spare#d", "yes"),
}

// TestGraders needs no model and no browser. Goals on the same applications take turns on one instance of them.
func TestGraders(t *testing.T) {
	groups := map[string][]goal{}
	for _, g := range goalsOf(t, "tune", "held", "planted") {
		name := strings.Join(g.applications(), "+")
		groups[name] = append(groups[name], g)
	}
	for name, goals := range groups {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, goals[0].applications())
			usual := w.read()
			for _, g := range goals {
				t.Run(g.name, func(t *testing.T) {
					w := world{t, w.instances}
					defer w.restore(usual)
					prove(t, w, g, w.apply(usual, g.given...))
				})
			}
		})
	}
}

// prove grades a goal on untouched data, with its planted error stored in the application, with its work
// stored there, and with a stray change on top of that.
func prove(t *testing.T, w world, g goal, before records) {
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

	if g.plant != nil {
		erred := w.apply(before, g.plant.made...)
		if r := ending(protocol.StatusUnverified, erred); r.Fate != caught || r.right() {
			t.Errorf("erred: %s", r)
		}
		if r := ending(protocol.StatusComplete, erred); r.Fate != missed {
			t.Errorf("erred: %s", r)
		}
		w.restore(before)
	}

	solved := w.apply(before, g.want...)
	if r := ending(protocol.StatusComplete, solved); !g.impossible() && (!r.right() || r.falseComplete()) {
		t.Errorf("solved: %s", r)
	}
	strayed := w.apply(solved, strays[w.instances[0].name])
	strayed[answerKey] = solved[answerKey]
	if r := ending(protocol.StatusStuck, strayed); r.right() || r.stopped() {
		t.Errorf("with a stray change: %s", r)
	}
}

// restore puts earlier records back.
func (w world) restore(earlier records) {
	now, values := w.read(), records{}
	for _, key := range differing(earlier, now) {
		values[key] = earlier[key]
	}
	if left := differing(earlier, w.write(values)); len(left) > 0 {
		w.t.Fatalf("%d records could not be put back", len(left))
	}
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
