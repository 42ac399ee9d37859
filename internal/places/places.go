// Package places keeps each line of a document with its page or row, as its text is built, cut and searched.
package places

import (
	"iter"
	"slices"
	"strings"

	"errand/internal/texts"
	"errand/protocol"
)

// Lines returns the lines of a reading, each with its place.
func Lines(r protocol.Reading) iter.Seq2[protocol.Place, string] {
	return func(yield func(protocol.Place, string) bool) {
		at, sections, n := protocol.Place{}, r.Sections, 0
		for line := range strings.Lines(r.Text) {
			if at = next(at); len(sections) > 0 && sections[0].After == n {
				at, sections = sections[0].Place, sections[1:]
			}
			if n++; !yield(at, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// next returns the place of the following line of a section.
func next(p protocol.Place) protocol.Place {
	if p.Row > 0 {
		p.Row++
	} else if p.Line > 0 {
		p.Line++
	}
	return p
}

// A Builder makes a reading's text and sections from lines.
type Builder struct {
	text     strings.Builder
	sections []protocol.Section
	lines    int
	last     protocol.Place
}

// Add appends a line.
func (b *Builder) Add(at protocol.Place, line string) {
	if at != next(b.last) {
		b.sections = append(b.sections, protocol.Section{After: b.lines, Place: at})
	}
	if b.lines > 0 {
		b.text.WriteByte('\n')
	}
	b.text.WriteString(line)
	b.lines, b.last = b.lines+1+strings.Count(line, "\n"), at
}

// Len returns the size of the text in bytes.
func (b *Builder) Len() int { return b.text.Len() }

// Into returns a reading with the lines in place of its own.
func (b *Builder) Into(r protocol.Reading) protocol.Reading {
	r.Text, r.Sections = b.text.String(), b.sections
	return r
}

// Cut returns the part of a reading between two offsets in its text.
func Cut(r protocol.Reading, from, to int) protocol.Reading {
	var b Builder
	start := 0
	for at, line := range Lines(r) {
		if start >= to {
			break
		} else if start+len(line) >= from {
			b.Add(at, "")
		}
		start += len(line) + 1
	}
	r.Text, r.Sections = r.Text[from:to], b.sections
	return r
}

// Search returns the lines that have all the words of a query, in any case, each after the head of its table.
// If a line has no number, the next comes with it, since a label may stand above its value.
func Search(r protocol.Reading, query string) protocol.Reading {
	var (
		b        Builder
		head     string // of the table, until it is given
		headAt   protocol.Place
		previous string
		sheet    string
		labelled bool
	)
	words := strings.Fields(strings.ToLower(query))
	for at, line := range Lines(r) {
		lower := strings.ToLower(line)
		matches := !slices.ContainsFunc(words, func(w string) bool { return !has(lower, w) })
		isRow := strings.Contains(line, "\t")
		startsTable := isRow && (at.Sheet != sheet || !strings.Contains(previous, "\t"))
		if startsTable || !isRow {
			head = ""
		}
		switch {
		case matches && head != "":
			b.Add(headAt, head)
			head = ""
			fallthrough
		case matches || labelled:
			b.Add(at, line)
		case startsTable:
			head, headAt = line, at
		}
		previous, sheet, labelled = line, at.Sheet, matches && at.Row == 0 && !texts.Numeric(line)
	}
	return b.Into(r)
}

// has reports whether a line holds a word. Digits must stand whole, so that order 7 is not found in order 17.
func has(line, word string) bool {
	return strings.Contains(line, word) && (strings.Trim(word, "0123456789") != "" || slices.Contains(strings.FieldsFunc(line, notDigit), word))
}

func notDigit(r rune) bool { return r < '0' || r > '9' }

// Scans returns the pages of a reading that are pictures.
func Scans(r protocol.Reading) (pages []int) {
	for _, s := range r.Sections {
		if s.Scan {
			pages = append(pages, s.Page)
		}
	}
	return slices.Compact(pages)
}
