//go:build apps

package apps

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The front pages.
const (
	shopHome = "{django}/admin/"
	teamHome = "{dokuwiki}/doku.php?id=start"
	labHome  = "{jupyter}/lab"
	clubHome = "{mediawiki}/index.php/Main_Page"
	flowHome = "{node-red}/"
)

func together(changes ...change) change {
	return func(before records) []expectation { return expectations(before, changes) }
}

// times makes a change for each number from 0 to n-1.
func times(n int, c func(i int) change) change {
	var changes []change
	for i := range n {
		changes = append(changes, c(i))
	}
	return together(changes...)
}

// cycle returns the i-th of some words that have a bar between them, starting over at their end.
func cycle(words string, i int) string {
	list := strings.Split(words, "|")
	return list[i%len(list)]
}

func lines(n int, line func(i int) string) string {
	var text []string
	for i := range n {
		text = append(text, line(i))
	}
	return strings.Join(text, "\n")
}

// invoices are numbered from 5001. Two of the seven customers have nearly the same name.
var invoices = times(56, func(i int) change {
	return fields(fmt.Sprint("django:invoice ", 5001+i),
		"customer", cycle("Hana Egan|Chen Brook|Ivo Frost|Hana Dietz|Ada Castro|Emil Alder|Jun Dietz", i),
		"amount", fmt.Sprintf("%d.%02d", 80+i*53%410, i*35%100),
		"due", time.Date(2025, 3, 3+4*i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
		"paid", cycle("1|0|1|0|1", i))
})

// tickets are numbered from 301.
var tickets = times(32, func(i int) change {
	return fields(fmt.Sprint("django:ticket ", 301+i),
		"subject", cycle("Lamp|Shelf|Stool|Tray", i/8)+" "+cycle("arrived broken|arrived late|has the wrong colour|lacks its screws|was billed twice|wobbles|is scratched|never arrived", i),
		"status", cycle("Closed|Open|Closed|Closed|Open", i), "priority", cycle("Normal|Low|Normal|High|Normal|Normal|Low", i),
		"assignee", cycle("Ada|Bruno|Chen|Dara", i),
		"notes", lines(12, func(n int) string {
			return fmt.Sprintf("%d March: %s.", n+3, cycle("customer wrote in|asked for a photo|photo received|passed to the warehouse|chased the carrier", n+i))
		}))
})

// teamPage adds a page to DokuWiki, with a link from its front page.
func teamPage(id, title, text string) change {
	return together(set("dokuwiki:page "+id, "====== "+title+" ======\n\n"+text),
		addLine("dokuwiki:page start", "[[projects:scratch", fmt.Sprintf("  * [[%s|%s]]", strings.ReplaceAll(id, "/", ":"), title), ""))
}

// clubPage adds a page to MediaWiki, with a link from its front page.
func clubPage(title, text string) change {
	return together(set("mediawiki:page "+title, text), addLine("mediawiki:page Main Page", "[[Car shares]]", "* [["+title+"]]", ""))
}

// clauses returns a long text: a section for each heading, with the extra paragraph that some have.
func clauses(mark, headings string, extra map[string]string) string {
	var sections []string
	for i, heading := range strings.Split(headings, "|") {
		paragraphs := []string{
			mark + " " + heading + " " + mark,
			fmt.Sprintf("What this section says of %s holds for everyone, and was last reviewed in %s %d. Ask %s before you make an exception, and keep the reply.",
				strings.ToLower(heading), cycle("January|April|July|October", i), 2021+i%4, cycle("Ada|Bruno|Chen|Dara|Emil", i)),
			extra[heading],
			fmt.Sprintf("Records are kept for %d months. Questions about them are answered within %d working days.", 12+6*(i%5), 2+i%4),
		}
		sections = append(sections, strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n"))
	}
	return strings.Join(sections, "\n\n")
}

var expenses = teamPage("office/expenses", "Expenses policy", clauses("=====",
	"Approvals|Receipts|Advances|Flights|Trains|Taxis|Hotels|Meals|Gifts|Cycling|Driving|Parking|Phones|Training|Late claims",
	map[string]string{
		"Hotels":  "A night may cost up to 140 euros.",
		"Cycling": "Trips on your own bicycle are paid at 0.20 per km.",
		"Driving": "Trips in your own car are paid at 0.45 per km.",
		"Parking": "Parking is paid at up to 0.45 per quarter of an hour.",
	}))

var syncSettings = set("jupyter:sync.yaml", lines(14, func(i int) string {
	return fmt.Sprintf("%s:\n  enabled: true\n  retries: %d\n  timeout: %d\n  batch: %d",
		cycle("accounts|addresses|carriers|catalogue|coupons|customers|invoices|orders|payments|prices|refunds|returns|stock|suppliers", i), 2+i%3, 30+15*(i%2), 100*(1+i%5))
}))
