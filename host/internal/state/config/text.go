package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 returns text, which may be UTF-16 with a byte order mark, as UTF-8 with none.
// What cannot be read becomes U+FFFD.
func UTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text
}

// JSON returns a file that a person wrote as plain JSON. Its errors begin with the line.
func JSON(data []byte) (json.RawMessage, error) {
	text := []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(UTF8(data))))
	if i := bytes.IndexAny(text, "\x00\ufffd"); i >= 0 {
		return nil, at(text, i, "a character cannot be read: save the file as UTF-8")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, syntaxError(text, syntax)
	}
	return text, nil
}

func at(text []byte, offset int, problem string) error {
	return fmt.Errorf("line %d: %s", 1+bytes.Count(text[:max(offset, 0)], []byte("\n")), problem)
}

// syntaxError puts the usual slips of a hand-edited file in plain words.
func syntaxError(text []byte, err *json.SyntaxError) error {
	i := max(int(err.Offset)-1, 0)
	before := bytes.TrimRight(text[:i], " \t\n")
	r, _ := utf8.DecodeRune(text[i:])
	switch problem := err.Error(); {
	case strings.Contains(problem, "unexpected end"):
		return at(text, len(bytes.TrimRight(text, " \t\n")), "the file ends early: a closing } or ] is missing")
	case strings.Contains(problem, "in string"):
		return at(text, i, `a closing quote is missing, or a \ is not written as \\`)
	case (r == '}' || r == ']') && bytes.HasSuffix(before, []byte(",")):
		return at(text, len(before), "a comma follows the last item: remove it")
	case r == '/' || r == '#':
		return at(text, i, "JSON has no comments: remove this one")
	case strings.ContainsRune("'“”„‘’", r):
		return at(text, i, `text needs straight double quotes, like "this"`)
	case r == '"' && (strings.Contains(problem, "after object key:value") || strings.Contains(problem, "after array")):
		return at(text, len(before), "a comma is missing after this item")
	case r >= utf8.RuneSelf:
		return at(text, i, fmt.Sprintf("the character %U does not belong here", r))
	default:
		return at(text, i, "this is not JSON: "+problem)
	}
}
