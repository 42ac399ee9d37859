package choice

import (
	"fmt"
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
