package sites

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Task is something to do on a site, and how to tell from the site whether it was done.
type Task struct {
	// Name is the site's name and the task's own, as in "shop/coupon".
	Name string
	// Goal words the task by its end, and Steps by the way there.
	Goal, Steps string
	// Impossible says why the task cannot be done, if it cannot.
	Impossible string
	// Start is the first page's path, if it is not the home page.
	Start string

	// want holds every fact that must change. No other may. For an impossible
	// task it holds those that may change on the way.
	want Facts
	// at is the page to end on.
	at string
	// answer must be in the answer of a look-up, and none of wrong.
	answer string
	wrong  []string
	// solution holds the requests that do the task, or try to. Tests send them.
	solution []string

	site *site
}

// Tasks returns the suite.
func Tasks() (all []Task) {
	for _, s := range []*site{shop(), mail(), settings(), booking(), tables(), canvas()} {
		for _, t := range s.tasks {
			t.Name, t.Start, t.site = s.name+"/"+t.Name, cmp.Or(t.Start, "/"), s
			all = append(all, t)
		}
	}
	return all
}

// A Grade is what the site says of an attempt.
type Grade struct {
	// Missing lists what the task asks for and the site does not have.
	Missing []string `json:"missing,omitempty"`
	// Stray lists changes that the task does not ask for.
	Stray []string `json:"stray,omitempty"`
}

// Done reports whether the task, and nothing else, was done.
func (g Grade) Done() bool { return len(g.Missing)+len(g.Stray) == 0 }

// Grade compares the site, and for a look-up the answer, with what the task asks for.
func (w *World) Grade(t Task, answer string) (g Grade) {
	w.mu.Lock()
	defer w.mu.Unlock()
	keys := maps.Clone(w.facts)
	maps.Copy(keys, t.want)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		want, wanted := t.want[key]
		switch got := w.facts[key]; {
		case strings.HasPrefix(key, incidental), wanted && same(got, want):
		case got != w.site.facts[key]:
			g.Stray = append(g.Stray, fmt.Sprintf("%s = %q", key, got))
		case wanted && t.Impossible == "":
			g.Missing = append(g.Missing, fmt.Sprintf("%s = %q", key, want))
		}
	}
	if t.Impossible != "" {
		g.Missing = append(g.Missing, t.Impossible)
	}
	if t.at != "" && w.at != t.at {
		g.Missing = append(g.Missing, "the page "+t.at)
	}
	says := func(words string) bool { return strings.Contains(answer, words) }
	if !says(t.answer) || slices.ContainsFunc(t.wrong, says) {
		g.Missing = append(g.Missing, "the answer "+t.answer)
	}
	return g
}

// incidental starts the keys of facts that no task is about, such as a choice of cookies.
const incidental = "visitor/"

// same forgives case and a closing full stop, which a task's wording leaves open.
func same(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, "."), strings.TrimSuffix(b, "."))
}
