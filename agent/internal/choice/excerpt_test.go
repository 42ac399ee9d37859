package choice

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// allParts returns the text of every part, in order.
func allParts(text string) (parts []string) {
	for n := range NewExcerpt("", text, false, 1).Parts {
		parts = append(parts, NewExcerpt("", text, false, n+1).Text)
	}
	return parts
}

func TestThePartsOfATextAddUpToIt(t *testing.T) {
	for name, c := range map[string]struct {
		text  string
		parts int
	}{
		"empty":                    {"", 1},
		"exactly one part":         {strings.Repeat("a", partLength), 1},
		"one byte more":            {strings.Repeat("a", partLength+1), 2},
		"lines":                    {strings.Repeat("a line of thirty bytes or so.\n", 600), 3},
		"characters of many bytes": {"a" + strings.Repeat("語", partLength), 4},
		"one short line, one long": {"title\n" + strings.Repeat("a", partLength), 2},
	} {
		parts := allParts(c.text)
		if len(parts) != c.parts || strings.Join(parts, "") != c.text {
			t.Errorf("%s: %d parts with %d of %d bytes, want %d parts", name, len(parts), len(strings.Join(parts, "")), len(c.text), c.parts)
		}
		for i, part := range parts {
			if len(part) > partLength || !utf8.ValidString(part) {
				t.Errorf("%s: part %d has %d bytes, or half a character", name, i+1, len(part))
			}
		}
	}
}

func TestATextIsCutBetweenLines(t *testing.T) {
	for i, part := range allParts(strings.Repeat("a line of thirty bytes or so.\n", 600)) {
		if !strings.HasSuffix(part, "\n") {
			t.Errorf("part %d ends within a line", i+1)
		}
	}
}

func TestAPartPastTheEndIsEmptyAndSaysHowManyThereAre(t *testing.T) {
	if got, want := NewExcerpt("e1", "short", true, 2), (Excerpt{Of: "e1", Part: 2, Parts: 1, Truncated: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
