package choice

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestALongTextIsShownByItsEndsAndItsLinesAboutTheTask(t *testing.T) {
	var text strings.Builder
	for day := range 900 {
		fmt.Fprintf(&text, "Tag %d war nass.\n", day)
	}
	got := PickedExcerpt("e1", text.String(), "Tag 412 war nicht nass", partLength).Text
	want := "Tag 0 war nass.\nTag 1 war nass.\nTag 2 war nass.\n[…]\nTag 411 war nass.\nTag 412 war nass.\nTag 413 war nass.\n[…]\nTag 898 war nass.\nTag 899 war nass.\n"
	if got != want {
		t.Error(got)
	}
}

func TestTheBestLinesFitTheirRoomWithTheirGaps(t *testing.T) {
	lines, scores := make([]string, 60), make([]float64, 60)
	for i := range lines {
		lines[i], scores[i] = "a line of text", float64(i%3)
	}
	for room := 50; room < 900; room += 7 {
		best := Best(lines, scores, room)
		if size := len(strings.Join(best, "")) + LineOverhead*len(best); size > room || !slices.Contains(best, lines[0]) {
			t.Fatalf("in %d bytes there are %d: %q", room, size, best)
		}
	}
}
