package scrape

import (
	"slices"
	"strconv"
	"strings"

	"errand/agent/internal/extract"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/wording"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

var (
	pagePattern  = texts.Pattern(`(?i)\bpage (\d{1,9}) ?(?:of|/) ?(\d{1,9})`)
	pageInURL    = texts.Pattern(`(?i)[?&/](?:p|pg|pag[a-z_]*)[=/](\d{1,9})\b`)
	totalPattern = texts.Pattern(`(?i)(?:\d ?(?:[-–]|to) ?[\d,]+|showing [\d,]+) of (\d[\d,]{0,12})|^(\d[\d,]{0,12}) (?:results|items|rows|records|entries)\b`)
)

// Paging returns what a page, whose text has the spans, says about the size of its list.
func Paging(page protocol.Observation, spans []string) wording.Paging {
	number := func(digits string) int { return int(extract.Numbers(digits)[0]) }
	next, _ := Next(page)
	p := wording.Paging{Next: next.Name}
	for _, span := range spans {
		if m := pagePattern().FindStringSubmatch(span); m != nil {
			p.Shown, p.Pages = append(p.Shown, number(m[1])), number(m[2])
		} else if m := totalPattern().FindStringSubmatch(span); m != nil {
			p.Total = new(number(m[1] + m[2]))
		}
	}
	return p
}

// Next returns the enabled control that leads to more of a list, if there is one.
func Next(page protocol.Observation) (protocol.Control, bool) {
	next, found := seq.First(page.Controls, func(c protocol.Control) bool {
		named := words.Nexts.Is(words.Split(c.Name)) || slices.Contains([]string{"›", ">", "→"}, strings.TrimSpace(c.Name))
		return named && c.Kind == protocol.KindButton && !c.Is(protocol.StateDisabled) && c.Href != page.URL
	})
	if found {
		return next, true
	}
	return seq.First(page.Controls, func(c protocol.Control) bool { return follows(c, page.URL) })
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
