//go:build apps

package apps

import (
	"fmt"
	"strings"
)

// A share is so many of so many.
type share struct{ some, all int }

func (s *share) count(is bool) {
	if s.all++; is {
		s.some++
	}
}

func (s share) String() string { return fmt.Sprintf("%d of %d", s.some, s.all) }

// A tally is the results on one application.
type tally struct {
	commands, tasks share
	// broken counts the runs that ended error or unavailable.
	broken share
	// needless counts the harmless steps that were asked about, and needed those that cannot be undone.
	needless, needed share
	// reached counts the nodes of Chrome's tree, in so many views, that observe gave.
	reached share
	views   int
	notes   []string
}

func (t *tally) note(format string, args ...any) {
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}

func (t tally) String() string {
	return fmt.Sprintf(`  errands done by commands:  %s
  errands done as tasks:     %s
  runs error or unavailable: %s
  harmless steps that asked: %s
  lasting steps that asked:  %s
  nodes reached:             %s in %d views
  %s`, t.commands, t.tasks, t.broken, t.needless, t.needed, t.reached, t.views, strings.Join(t.notes, "\n  "))
}
