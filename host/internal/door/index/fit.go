package index

import (
	"cmp"
	"slices"

	"errand/internal/places"
	"errand/protocol"
)

// The budget of one observation, which keeps it near 2,000 tokens whatever the page.
const (
	defaultLimit = 100
	// MostControls is the highest limit that a query may set.
	MostControls = 500
	// spareRoom is the number of controls up to which those off screen are offered unasked.
	spareRoom = 60
	// roomPerControl is in characters, averaged over the limit.
	roomPerControl = 60
	textRoom       = 3000
)

func limitOf(q protocol.Query) int { return cmp.Or(q.Limit, defaultLimit) }
func spareOf(q protocol.Query) int { return max(q.Limit, spareRoom) }

func byRank(a, b place) int  { return cmp.Compare(a.Rank, b.Rank) }
func byOrder(a, b place) int { return slices.Compare(a.path, b.path) }

// fitControls returns the best candidates that fit, in document order, and counts the rest.
func fitControls(candidates []candidate, q protocol.Query, omitted *protocol.Omitted) []candidate {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return byRank(a.place, b.place) })
	limit := limitOf(q)
	room := max(limit, defaultLimit) * roomPerControl
	var kept []candidate
	for _, c := range candidates {
		room -= c.size()
		switch {
		case len(kept) < limit && room >= 0 && (c.Rank <= 1 || len(kept) < spareOf(q)):
			kept = append(kept, c)
		case c.Side == "crowded" || q.Text != "":
			omitted.Crowded++
		case c.Side == "above":
			omitted.Above++
		default:
			omitted.Below++
		}
	}
	slices.SortFunc(kept, func(a, b candidate) int { return byOrder(a.place, b.place) })
	return kept
}

// size is about how many characters the control takes to show.
func (c candidate) size() int {
	const refAndRole = 20
	size := refAndRole + min(len(c.Name), longestName) + len(c.Context) + len(c.Value) + min(len(c.Href), 30)
	for _, option := range c.Options {
		size += len(option) + 2
	}
	return size
}

// gap stands on a line of its own where lines are left out. The page's script writes the same.
const gap = "[…]"

// fitText returns the best lines that fit, in document order, with a mark for each stretch of the others.
func fitText(lines []line) string {
	slices.SortStableFunc(lines, func(a, b line) int { return byRank(a.place, b.place) })
	room := textRoom
	for i, l := range lines {
		if l.Text == gap {
			continue
		}
		if room -= len([]rune(l.Text)) + 1; room < 0 {
			lines[i].Text = gap
		}
	}
	if text := joinLines(lines).Into(protocol.Reading{}).Text; text != gap {
		return text
	}
	return ""
}

func joinLines(lines []line) *places.Builder {
	slices.SortFunc(lines, func(a, b line) int { return byOrder(a.place, b.place) })
	var joined places.Builder
	for i, l := range lines {
		if i == 0 || l.Text != gap || lines[i-1].Text != gap {
			joined.Add(l.at, l.Text)
		}
	}
	return &joined
}
