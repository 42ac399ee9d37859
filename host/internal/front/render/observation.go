package render

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"errand/protocol"
)

// MaxObservation is the length that an observation's text form stays under,
// in UTF-16 units, which is never fewer than characters.
const MaxObservation = 10_000

const (
	// textShare is the room that controls leave for the page's text, if it needs it.
	textShare = 3_500
	// cutNotes is the room kept for the lines that say what was cut.
	cutNotes = 200
	// textMark starts each line of a page's text.
	textMark = "| "
)

// The most characters shown of one value.
const (
	maxWord   = 40
	maxName   = 120
	maxURL    = 200
	maxDetail = 600
)

// Observation renders a page: where it is, a line for each control, and its text.
func Observation(o protocol.Observation) string {
	head := append([]string{location(o.Tab, o.Title, o.URL)}, conditions(o)...)
	controls := make([]string, len(o.Controls))
	for i, c := range o.Controls {
		controls[i] = control(c) + details(c, o.URL)
	}
	text := pageText(o.Text)

	room := MaxObservation - cutNotes - size(head...)
	shownControls := fit(controls, room-min(size(text...), textShare))
	room -= size(shownControls...)
	shownText := fit(text, room)

	lines := slices.Concat(head, shownControls)
	if len(controls)+len(text) == 0 && o.Dialog == nil {
		lines = append(lines, "(nothing found; if the page is still loading, wait)")
	}
	if cut := len(controls) - len(shownControls); cut > 0 {
		lines = append(lines, fmt.Sprintf("(%d more controls do not fit; observe with a query to find one)", cut))
	}
	lines = append(lines, shownText...)
	if len(shownText) < len(text) {
		// Half of the room, because a character may take two units.
		if left := (room - size(shownText...)) / 2; left > maxWord {
			lines = append(lines, clip(text[len(shownText)], left))
		}
		lines = append(lines, "(the text goes on; read has all of it)")
	}
	return strings.Join(lines, "\n")
}

// Reading renders one page of a tab's text.
func Reading(r protocol.Reading, page, pages int) string {
	lines := slices.Concat([]string{source(r)}, notes(r.Notes), placedText(r))
	switch {
	case page < pages && len(r.Sections) > 0:
		lines = append(lines, fmt.Sprintf("(this is page %d of %d of the text, not of the document; read page %d for more)", page, pages, page+1))
	case page < pages:
		lines = append(lines, fmt.Sprintf("(page %d of %d; read page %d for more)", page, pages, page+1))
	case r.Truncated:
		lines = append(lines, "(this is not all of the text: there is more than errand could read)")
	}
	return strings.Join(lines, "\n")
}

// Tabs renders a list of tabs, with the current one starred.
func Tabs(tabs []protocol.Tab) string {
	if len(tabs) == 0 {
		return "no tabs"
	}
	lines := make([]string, len(tabs))
	for i, t := range tabs {
		mark := "  "
		if t.Current {
			mark = "* "
		}
		lines[i] = mark + location(t.ID, t.Title, t.URL) + " (" + t.Owner + ")"
	}
	return strings.Join(lines, "\n")
}

func location(tab protocol.TabID, title, address string) string {
	return fmt.Sprintf("tab %d %s %s", tab, Quote(title, maxName), Line(address, maxURL))
}

// conditions are what a reader must know to make sense of the controls and the text.
func conditions(o protocol.Observation) []string {
	var lines []string
	if o.HTTPStatus >= 400 {
		lines = append(lines, fmt.Sprintf("status: HTTP %d", o.HTTPStatus))
	}
	if o.Dialog != nil {
		lines = append(lines, dialog(*o.Dialog))
	}
	var omitted []string
	count := func(n int, cause string) {
		if n > 0 {
			omitted = append(omitted, fmt.Sprintf("%d %s", n, cause))
		}
	}
	count(o.Omitted.Covered, "covered")
	count(o.Omitted.Above, "above")
	count(o.Omitted.Below, "below")
	count(o.Omitted.Crowded, "past the limit")
	if omitted != nil {
		lines = append(lines, "controls left out: "+strings.Join(omitted, ", "))
	}
	switch {
	case o.MoreAbove && o.MoreBelow:
		lines = append(lines, "scrolls: up and down")
	case o.MoreAbove:
		lines = append(lines, "scrolls: up")
	case o.MoreBelow:
		lines = append(lines, "scrolls: down")
	}
	return append(lines, notes(o.Notes)...)
}

func notes(all []string) []string {
	const most = 4
	var lines []string
	for _, note := range all[:min(len(all), most)] {
		lines = append(lines, "note: "+Line(note, maxURL))
	}
	if len(all) > most {
		lines = append(lines, fmt.Sprintf("note: and %d more", len(all)-most))
	}
	return lines
}

func dialog(d protocol.Dialog) string {
	line := "dialog: " + Line(d.Type, maxWord) + " " + Quote(d.Message, maxURL)
	if d.Type != "alert" {
		line += " (accept or dismiss it)"
	}
	return line
}

// control names a control: `e4 button "Edit" in "Order 7"`.
func control(c protocol.Control) string {
	line := Line(string(c.Ref)+" "+c.Role, maxWord) + " " + Quote(c.Name, maxName)
	if c.Context != "" {
		line += " in " + Quote(c.Context, maxName)
	}
	return line
}

func details(c protocol.Control, page string) string {
	const mostOptions = 12
	var b strings.Builder
	if c.Text != "" {
		b.WriteString(" shows " + Quote(c.Text, maxName))
	}
	if c.Value != "" {
		b.WriteString(" = " + Quote(c.Value, maxName))
		if utf8.RuneCountInString(c.Value) > maxName {
			b.WriteString(" (read " + Line(string(c.Ref), maxWord) + " has all of it)")
		}
	}
	if c.Kind == protocol.KindFile {
		b.WriteString(" [takes files]")
	}
	if c.Kind == protocol.KindSurface && c.Role != "Canvas" && c.Role != string(c.Kind) {
		b.WriteString(" [takes points]")
	}
	for _, state := range c.States {
		b.WriteString(" [" + string(state) + "]")
	}
	if len(c.Options) > 0 {
		b.WriteString(" options")
		for _, option := range c.Options[:min(len(c.Options), mostOptions)] {
			b.WriteString(" " + Quote(option, maxWord))
		}
		if more := len(c.Options) - mostOptions; more > 0 {
			fmt.Fprintf(&b, " and %d more", more)
		}
	}
	if c.Frame != "" {
		b.WriteString(" frame " + Line(c.Frame, maxName))
	}
	if c.Href != "" {
		b.WriteString(" -> " + Line(relative(c.Href, page), maxName))
	}
	return b.String()
}

// relative shortens an address by what it shares with the page's own.
func relative(href, page string) string {
	document, _, _ := strings.Cut(page, "#")
	if fragment, ok := strings.CutPrefix(href, document+"#"); ok {
		return "#" + fragment
	}
	if u, err := url.Parse(page); err == nil && u.Host != "" {
		// A path that starts with two slashes would read as another site.
		if path, ok := strings.CutPrefix(href, u.Scheme+"://"+u.Host+"/"); ok && !strings.HasPrefix(path, "/") {
			return "/" + path
		}
	}
	return href
}

func pageText(text string) []string {
	var lines []string
	for line := range strings.Lines(Text(text)) {
		lines = append(lines, strings.TrimRight(textMark+line, " \n"))
	}
	return lines
}

// fit returns as many of the first lines as take no more than the room.
func fit(lines []string, room int) []string {
	for i, line := range lines {
		if room -= size(line); room < 0 {
			return lines[:i]
		}
	}
	return lines
}

func size(lines ...string) int {
	n := len(lines)
	for _, line := range lines {
		for _, r := range line {
			n += utf16.RuneLen(r)
		}
	}
	return n
}

// Part says which part of a control a picture shows, in the terms of an action's point.
func Part(p protocol.Part) string {
	return fmt.Sprintf("the picture spans the control from the point %.4f,%.4f to %.4f,%.4f", p.From.X, p.From.Y, p.To.X, p.To.Y)
}
