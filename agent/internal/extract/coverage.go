package extract

import (
	"fmt"
	"slices"

	"errand/agent/internal/ledger"
	"errand/agent/internal/wording"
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

func (r *reach) note(said wording.Paging, page protocol.Observation, view *ledger.View) {
	if r.total = max(r.total, view.Rows); said.Total != nil {
		r.total = *said.Total
	}
	for _, n := range said.Shown {
		r.seen[n], r.pages = true, said.Pages
	}
	switch {
	case said.Next != "":
		r.more = fmt.Sprintf("the last view still offers “%s”", texts.Clip(said.Next, 40))
	case view.Scrolled && view.Truncated:
		r.more = "the page was too long to scroll through"
	case page.MoreBelow && !view.Scrolled:
		r.more = "the page goes on below the last view"
	default:
		r.more = ""
	}
}

// Coverage says how much of the list was collected, or returns nil if the data holds no list.
// paneOpen says that the page has a pane that was not scrolled to its end.
func (s *Sheet) Coverage(paneOpen bool) *protocol.Coverage {
	if !s.schema.Lists() {
		return nil
	}
	r := s.coverage
	c := &protocol.Coverage{Items: s.Items(), Total: r.total, Views: s.views}
	switch {
	case r.total > 0:
		c.Complete, c.Note = c.Items >= r.total, fmt.Sprintf("the page counts %d items", r.total)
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

// Lists reports whether data of the shape holds a list.
func (s *Shape) Lists() bool {
	return s.Item != nil || slices.ContainsFunc(s.Names(), func(name string) bool { return s.Fields[name].Lists() })
}
