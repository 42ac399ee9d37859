package extract

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// A reach is what the views said about the size of their list.
type reach struct {
	total int
	// pages is how many the list has, and seen those that data came from.
	pages int
	seen  map[int]bool
	// more names what pointed to further items on the last view.
	more string
}

var (
	pagePattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bpage (\d{1,9}) ?(?:of|/) ?(\d{1,9})`) })
	pageInURL    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)[?&/](?:p|pg|pag[a-z_]*)[=/](\d{1,9})\b`) })
	totalPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:\d ?(?:[-–]|to) ?[\d,]+|showing [\d,]+) of (\d[\d,]{0,12})|^(\d[\d,]{0,12}) (?:results|items|rows|records|entries)\b`)
	})
)

func (r *reach) note(page protocol.Observation, view *proof.View) {
	r.total = max(r.total, view.Rows)
	for _, span := range view.Spans {
		if m := pagePattern().FindStringSubmatch(span); m != nil {
			if r.seen == nil {
				r.seen = map[int]bool{}
			}
			r.seen[int(numbers(m[1])[0])], r.pages = true, int(numbers(m[2])[0])
		} else if m := totalPattern().FindStringSubmatch(span); m != nil {
			r.total = int(numbers(m[1] + m[2])[0])
		}
	}
	r.more = ""
	if next := Next(page); next != nil {
		r.more = fmt.Sprintf("the last view still offers “%s”", texts.Clip(next.Name, 40))
	} else if view.Cut {
		r.more = "the page was too long to scroll through"
	} else if page.MoreBelow && !view.Scrolled {
		r.more = "the page goes on below the last view"
	}
}

// Coverage says how much of the list was collected, or returns nil if the data holds no list.
// paneOpen says that the page has a pane that was not scrolled to its end.
func (s *Sheet) Coverage(paneOpen bool) *protocol.Coverage {
	if !s.shape.lists() {
		return nil
	}
	r := s.coverage
	c := &protocol.Coverage{Items: s.Items(), Total: r.total, Views: s.views}
	switch {
	case r.total > 0 && c.Items >= r.total:
		c.Complete, c.Note = true, fmt.Sprintf("the page counts %d items", r.total)
	case r.total > 0:
		c.Note = fmt.Sprintf("the page counts %d items", r.total)
	case len(r.seen) < r.pages:
		c.Note = fmt.Sprintf("%d of %d pages were read", len(r.seen), r.pages)
	case r.more != "":
		c.Note = r.more
	case paneOpen:
		c.Note = "a pane was not scrolled to its end"
	default:
		c.Complete, c.Note = true, "nothing on the last view points to more"
	}
	return c
}

func (s *shape) lists() bool {
	return s.item != nil || slices.ContainsFunc(s.names(), func(name string) bool { return s.fields[name].lists() })
}

// Next returns the enabled control that leads to more of a list, or nil.
func Next(page protocol.Observation) *protocol.Control {
	i := slices.IndexFunc(page.Controls, func(c protocol.Control) bool {
		named := words.Nexts.Is(words.Split(c.Name)) || slices.Contains([]string{"›", ">", "→"}, strings.TrimSpace(c.Name))
		return named && c.Kind == protocol.KindButton && !c.Is(protocol.StateDisabled) && c.Href != page.URL
	})
	if i < 0 {
		i = slices.IndexFunc(page.Controls, func(c protocol.Control) bool { return follows(c, page.URL) })
	}
	if i < 0 {
		return nil
	}
	return &page.Controls[i]
}

// follows reports whether a control is the numbered link to the page after the one at an address.
func follows(c protocol.Control, address string) bool {
	shown, err := strconv.Atoi(c.Name)
	to := pageInURL().FindStringSubmatch(c.Href)
	if err != nil || to == nil {
		return false
	}
	// Addresses count their pages from 0 or from 1, and the first page's may have no number.
	next, _ := strconv.Atoi(to[1])
	if from := pageInURL().FindStringSubmatch(address); from != nil {
		return from[1] == strconv.Itoa(next-1)
	}
	return shown == 2
}
