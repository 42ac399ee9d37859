package prompt

import (
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/places"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// shownFiles is how many of a run's files a prompt lists, the newest of them.
const shownFiles = 12

// fileExcerpt returns what a prompt shows of the file at hand: one part of it, or of its lines that were searched for.
func fileExcerpt(s choice.Situation) choice.Excerpt {
	if s.Sought != "" {
		return choice.NewExcerpt("", places.Search(s.File.Reading, s.Sought).Text, false, 1)
	}
	return choice.NewExcerpt("", s.File.Text, false, s.FilePart)
}

// fileLines returns the lines of the file at hand that a prompt shows. A later part of a table comes under its head again.
func fileLines(s choice.Situation) numbered {
	if s.File == nil || s.Page.Dialog != nil {
		return nil
	}
	excerpt := fileExcerpt(s)
	lines := numbered(s.File.Quotes(ledger.Spans(excerpt.Text)...))
	if excerpt.Part > 1 && len(lines) > 0 && lines[0].Place().Row > 0 {
		first := lines[0]
		head, _ := seq.First(s.File.Spans, func(span string) bool {
			return strings.Contains(strings.Trim(span, "\t"), "\t") && s.File.Quote(span).Place().Sheet == first.Place().Sheet
		})
		if head != "" && head != first.Text {
			lines = slices.Insert(lines, 0, s.File.Quote(head), s.File.Quote(ledger.Gap))
		}
	}
	return lines
}

// fileView writes the run's downloads, and the lines of the file at hand, which are the last of the prompt's.
func fileView(b *strings.Builder, s choice.Situation, lines numbered) {
	saved := s.Ledger.Downloads()
	for _, path := range saved[max(len(saved)-shownFiles, 0):] {
		fmt.Fprintf(b, "Downloaded: %s\n", texts.Cut(path, 300))
	}
	if s.Unreadable != "" {
		fmt.Fprintf(b, "Not read: %s\n", texts.Clip(s.Unreadable, 400))
	}
	if s.File == nil || s.Page.Dialog != nil {
		return
	}
	if excerpt := fileExcerpt(s); s.Sought == "" {
		fmt.Fprintf(b, "The file %q holds this text%s:\n", texts.Clip(s.File.Title, 100), part(excerpt))
	} else {
		fmt.Fprintf(b, "The file %q has these matches%s:\n", texts.Clip(s.File.Title, 100), map[bool]string{true: ", and more"}[excerpt.Parts > 1])
	}
	for _, note := range s.File.Notes[:min(len(s.File.Notes), shownNotes)] {
		fmt.Fprintf(b, "Not read: %s\n", texts.Clip(note, 120))
	}
	var last protocol.Place
	for i, line := range lines {
		if !line.InFile() {
			continue
		}
		// A line that is repeated has the place where it first stands, which is no way back.
		if at := line.Place(); at.Page > last.Page || at.Sheet != last.Sheet && at.Sheet != "" {
			fmt.Fprintf(b, "(%s)\n", texts.Clip(at.String(), 80))
			last = at
		}
		fmt.Fprintf(b, "[%d] %s\n", i+1, cells(line.Text))
	}
}

// fileHelp tells of the steps for documents. It is left out of the system prompt, since most runs meet none.
func fileHelp(s choice.Situation) (help string) {
	if len(s.Files) > 0 {
		help += `{"op":"read_file","text":"its name","part":1} shows a file's text, in parts. find then searches it too. A file that was downloaded can be uploaded.` + "\n"
	}
	document := s.Document()
	if document == nil || len(document.Sections) == 0 {
		return help
	}
	if scans := places.Scans(document.Reading); len(scans) > 0 {
		help += fmt.Sprintf(`The document's pages %s are scans. {"op":"look_page","part":%d} gets a picture of one.`+"\n", texts.Clip(fmt.Sprint(scans), 120), scans[0])
	}
	if strings.Contains(document.Text, "\t") {
		help += "For a whole table, shown or not, {=sum(`Amount`)} adds up a column, {=sum(`Amount`, `words`)} only the rows with those words, and {=rows(`words`)} counts them.\n"
	}
	if s.File == nil {
		help += `{"op":"download","ref":"page"} saves the PDF that the page shows.` + "\n"
	}
	return help
}
