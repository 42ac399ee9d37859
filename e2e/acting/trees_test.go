package acting

import (
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

var trees = flag.Uint64("trees", 8, "how many generated pages to read")

// A piece is generated markup, and the words that it renders, given those that fill each slot of its shadow tree.
type piece struct {
	html  string
	words func(slots map[string][]string) []string
}

// A generator grows a page. Every word is new: w1 is plain text, and b2 the start of a button's label.
type generator struct {
	*rand.Rand
	site          *rig.Site
	count, frames int
}

// A scope is where a piece stands.
type scope struct {
	depth int
	// slots are the names that its shadow tree has yet to use.
	slots *[]string
	// pressable says that it is rendered inside a button, or may be, and so holds nothing that takes input itself.
	pressable bool
}

func (g *generator) word(kind string) piece {
	g.count++
	word := fmt.Sprint(kind, g.count)
	return piece{" " + word + " ", func(map[string][]string) []string { return []string{word} }}
}

func around(open string, inner piece, end string) piece {
	return piece{open + inner.html + end, inner.words}
}

func sequence(pieces ...piece) piece {
	return piece{each(pieces, func(_ int, p piece) string { return p.html }), func(slots map[string][]string) (words []string) {
		for _, p := range pieces {
			words = append(words, p.words(slots)...)
		}
		return words
	}}
}

func (g *generator) some(s scope) piece {
	s.depth++
	pieces := make([]piece, 1+g.IntN(3))
	for i := range pieces {
		pieces[i] = g.one(s)
	}
	return sequence(pieces...)
}

func (g *generator) one(s scope) piece {
	kind := g.IntN(12)
	switch {
	case kind < 4 && len(*s.slots) > 0:
		return g.slot(s)
	case s.depth > 4 || kind == 0:
		return g.word("w")
	case kind < 3:
		style := []string{"", "display:contents", "display:inline-block", "display:flex;gap:9px"}[g.IntN(4)]
		return around(`<div style="`+style+`">`, g.some(s), `</div>`)
	case kind == 3:
		unseen := around(`<div style="`+[]string{"display:none", "visibility:hidden"}[g.IntN(2)]+`">`, g.some(s), `</div>`)
		return piece{unseen.html, sequence().words}
	case kind < 8:
		return g.host(s)
	case s.pressable:
		return g.word("w")
	case kind == 8:
		return around(`<table><tr><td>`, sequence(g.some(s), piece{`</td><td></td><td>`, sequence().words}, g.some(s)), `</td></tr></table>`)
	case kind == 9 && g.frames < 3:
		return g.frame(s)
	}
	label := g.word("b")
	s.pressable = true
	return around(`<div role=button onclick="log('`+label.html[1:len(label.html)-1]+`')">`, sequence(label, g.some(s)), `</div>`)
}

// slot renders what fills it or, if nothing does, its own content.
func (g *generator) slot(s scope) piece {
	name, fallback := (*s.slots)[0], g.word("w")
	*s.slots = (*s.slots)[1:]
	return piece{`<slot name="` + name + `">` + fallback.html + `</slot>`, func(slots map[string][]string) []string {
		if words, filled := slots[name]; filled {
			return words
		}
		return fallback.words(nil)
	}}
}

// host has a shadow tree. Its children belong to the tree around it, and so may pass that tree's slots on.
func (g *generator) host(s scope) piece {
	shadow := g.some(scope{s.depth, &[]string{"", "side"}, s.pressable})
	s.pressable = true
	children := map[string]piece{"": g.some(s)}
	if g.IntN(2) == 0 {
		children["side"] = around(`<div slot=side>`, g.some(s), `</div>`)
	}
	markup := `<x-host><template shadowrootmode=` + []string{"open", "closed"}[g.IntN(2)] + `>` + shadow.html + `</template>` + children[""].html + children["side"].html + `</x-host>`
	return piece{markup, func(outer map[string][]string) []string {
		slots := map[string][]string{}
		for name, child := range children {
			slots[name] = child.words(outer)
		}
		return shadow.words(slots)
	}}
}

func (g *generator) frame(s scope) piece {
	g.frames++
	path := fmt.Sprint("/frame", g.frames)
	inner := g.some(scope{depth: s.depth, slots: &[]string{}})
	g.site.Page(path, inner.html)
	source := []string{`src="{{A}}` + path + `"`, `src="{{B}}` + path + `"`, `srcdoc="` + html.EscapeString(`<script>log = parent.log</script>`+inner.html) + `"`}[g.IntN(3)]
	return piece{`<iframe ` + source + `></iframe>`, func(map[string][]string) []string { return inner.words(nil) }}
}

func TestReadingAnyTreeEndsAndGivesWhatIsRendered(t *testing.T) {
	e := rig.Reused(t)
	word := regexp.MustCompile(`[wb]\d+`)
	for seed := range *trees {
		name := fmt.Sprint("seed ", seed)
		if seed >= 4 {
			name = "also " + name
		}
		t.Run(name, func(t *testing.T) {
			s := newStage(t, e)
			g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), site: s.site}
			top := scope{slots: &[]string{}}
			page := sequence(g.word("w"), g.host(top), g.some(top), g.some(top))
			want := page.words(nil)
			s.show(page.html)
			if diff := cmp.Diff(want, word.FindAllString(s.read().Text, -1)); diff != "" {
				t.Fatalf("%s\nin %s", diff, page.html)
			}
			s.Observe("")
			buttons := slices.DeleteFunc(want, func(w string) bool { return w[0] != 'b' })
			if len(buttons) > 0 {
				label := buttons[g.IntN(len(buttons))]
				found := s.Observe(label).Controls
				i := slices.IndexFunc(found, func(c protocol.Control) bool { return word.FindString(c.Name) == label })
				if i < 0 {
					t.Fatalf("%s is not among %+v\nin %s", label, found, page.html)
				}
				s.do(click(protocol.Target{Ref: found[i].Ref}))
				s.site.Expect(label)
			}
		})
	}
}
