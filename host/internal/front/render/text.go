// Package render writes observations, receipts and runs as terse text, for
// people at a terminal and for other agents alike.
//
// Whatever came from a page passes through Text, Line or Quote, so that it can
// neither control a terminal nor look like a line of errand's own.
package render

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text returns s without the characters that control a terminal or reorder what
// it shows. Line feeds and tabs stay.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\u2028' || r == '\u2029':
			return '\n'
		case r == '\r' || unicode.Is(unicode.Bidi_Control, r):
			return -1
		case unicode.IsControl(r):
			return utf8.RuneError
		default:
			return r
		}
	}, s)
}

// Line returns s as Text on one line of at most limit characters.
func Line(s string, limit int) string {
	return clip(strings.Join(strings.Fields(Text(s)), " "), limit)
}

// Quote returns at most limit characters of s as Text, in double quotes and on one line.
func Quote(s string, limit int) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range clip(Text(s), limit) {
		switch r {
		case '"', '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case '\n':
			b.WriteString(`\n`)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// JSON returns a value as one line of JSON. It also escapes the characters that
// JSON allows as they are but Text would not let through.
func JSON(value any) (string, error) {
	var plain, safe strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	safe.Grow(plain.Len())
	for _, r := range strings.TrimSuffix(plain.String(), "\n") {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String(), err
}

func clip(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	return string([]rune(s)[:max(limit-1, 0)]) + "…"
}

// A Style says whether text is coloured. The zero Style is plain.
type Style struct {
	Color bool
}

func (s Style) paint(code, text string) string {
	if !s.Color {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Good marks a success.
func (s Style) Good(text string) string { return s.paint("32", text) }

// Warn marks what needs attention.
func (s Style) Warn(text string) string { return s.paint("33", text) }

// Bad marks a failure.
func (s Style) Bad(text string) string { return s.paint("31", text) }

// Faint marks a detail.
func (s Style) Faint(text string) string { return s.paint("2", text) }
