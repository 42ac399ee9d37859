package prompt

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	shownOptions = 12
	shownNotes   = 3
)

func view(b *strings.Builder, s choice.Situation, lines numbered) {
	p := s.Page
	fmt.Fprintf(b, "\nPage: %q %s\n", texts.Clip(p.Title, 100), texts.Clip(p.URL, 200))
	for _, tab := range s.Tabs {
		if !tab.Current {
			fmt.Fprintf(b, "Other tab %d: %q\n", tab.ID, texts.Clip(tab.Title, 60))
		}
	}
	if p.Dialog != nil {
		fmt.Fprintf(b, "A %s dialog waits for an answer: %q\n", p.Dialog.Type, texts.Clip(p.Dialog.Message, 400))
		return
	}
	if p.HTTPStatus >= http.StatusBadRequest {
		fmt.Fprintf(b, "The server answered %d.\n", p.HTTPStatus)
	}
	for _, note := range p.Notes[:min(len(p.Notes), shownNotes)] {
		fmt.Fprintf(b, "Not read: %s\n", texts.Clip(note, 120))
	}
	if s.Sought != "" {
		fmt.Fprintf(b, "Only what matches %q is listed. Any step, such as wait, lists the page again.\n", s.Sought)
	}
	gave := slices.ContainsFunc(s.Ledger.Steps(), func(past ledger.Step) bool { return past.Receipt != nil && past.Receipt.Control != nil })
	if s.View.Unscrolled && s.ReadsWhole {
		b.WriteString("The page draws more as it is scrolled. To get all of its text, read the page.\n")
	} else if s.View.ShowsPart() && s.ReadsWhole {
		b.WriteString("The page holds a long PDF, which does not scroll. Find words in it, or read the page.\n")
	}
	if p := s.Excerpt; p != nil && p.Of == "" {
		gave = false
		fmt.Fprintf(b, "This is all of the page's text%s.\n", part(*p))
	}
	b.WriteString("Text:\n")
	for i, line := range lines {
		switch {
		case line.InFile():
		case line.View != s.View:
			if i == 0 || lines[i-1].View == s.View {
				fmt.Fprintf(b, "%s holds this text%s:\n", s.Excerpt.Of, part(*s.Excerpt))
			}
			fmt.Fprintf(b, "[%d]|%s\n", i+1, line.Text)
		case gave && line.Text != ledger.Gap && s.Ledger.IsNew(line.Text) && !navigated(s):
			fmt.Fprintf(b, "[%d] (new) %s\n", i+1, cells(line.Text))
		default:
			fmt.Fprintf(b, "[%d] %s\n", i+1, cells(line.Text))
		}
	}
	b.WriteString("Controls:\n" + controls(s))
	if n := p.Omitted.Above + p.Omitted.Below + p.Omitted.Crowded; n > 0 {
		fmt.Fprintf(b, "%d more controls are not listed: find or scroll.\n", n)
	} else if p.MoreBelow {
		b.WriteString("The page goes on below.\n")
	}
	if p.Omitted.Covered > 0 {
		fmt.Fprintf(b, "%d other controls, not listed, are behind a dialog or banner.\n", p.Omitted.Covered)
	}
}

func part(p choice.Excerpt) (said string) {
	if p.Picked {
		said = ", and much more, which find or read shows"
	} else if p.Parts > 1 {
		said = fmt.Sprintf(", part %d of %d", max(p.Part, 1), p.Parts)
	}
	if p.Truncated {
		said += ", as far as it could be read"
	}
	return said
}

func controls(s choice.Situation) string {
	offered := seq.Filter(s.Page.Controls, func(c protocol.Control) bool { return !followed(s, c) })
	var list strings.Builder
	var before protocol.Control
	for _, c := range offered {
		// A row's text ends with the names of the controls that are listed just before.
		if before.Context != "" && c.Context == before.Context+" · "+before.Name {
			c.Context = before.Context
		}
		list.WriteString(control(c, s.Page.URL) + "\n")
		before = c
	}
	return list.String()
}

func cells(line string) string { return strings.ReplaceAll(line, "\t", " | ") }

// followed reports whether a control is the link that the last step took to this very page.
// Small models would take it again and again.
func followed(s choice.Situation, c protocol.Control) bool {
	r := s.Ledger.LastStep().Receipt
	taken := r != nil && r.Control != nil && r.Control.Href == c.Href && r.Control.Name == c.Name
	return taken && c.Href == s.Page.URL && r.Changes.URL == c.Href
}

func control(c protocol.Control, page string) string {
	role := cmp.Or(map[protocol.Kind]string{protocol.KindPane: "pane", protocol.KindSurface: "surface", protocol.KindFile: "file"}[c.Kind], c.Role)
	line := fmt.Sprintf("%s %s %q", c.Ref, texts.Clip(role, 20), texts.Clip(c.Name, 100))
	for _, part := range [][2]string{{" shows ", c.Text}, {" in ", c.Context}, {" value ", c.Value}} {
		if part[1] != "" {
			line += fmt.Sprintf("%s%q", part[0], texts.Clip(part[1], choice.ShownValue))
		}
	}
	if c.Kind == protocol.KindField && c.Value == "" {
		line += " empty"
	} else if c.Kind == protocol.KindToggle && !c.Is(protocol.StateChecked) {
		line += " unchecked"
	}
	for _, state := range c.States {
		if state != protocol.StateOffscreen {
			line += " " + string(state)
		}
	}
	if len(c.Options) > 0 {
		line += fmt.Sprintf(" options %q", texts.Clip(strings.Join(c.Options[:min(len(c.Options), shownOptions)], " | "), 300))
		if more := len(c.Options) - shownOptions; more > 0 {
			line += fmt.Sprintf(" and %d more", more)
		}
	}
	to, errTo := url.Parse(c.Href)
	from, errFrom := url.Parse(page)
	if errTo == nil && errFrom == nil && to.Host != "" && to.Host != from.Host {
		line += " to " + texts.Clip(to.Host, 60)
	}
	return line
}
