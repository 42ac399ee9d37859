package ledger

import (
	"slices"
	"strings"
	"testing"
)

func TestSpans(t *testing.T) {
	got := Spans(" Dr. Lee paid $1.50. Thank you!\n\nA sale. Really\t$2\n已取消。谢谢")
	if want := []string{"Dr. Lee paid $1.50.", "Thank you!", "A sale. Really\t$2", "已取消。", "谢谢"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzSpansAreVerbatimAndBounded(f *testing.F) {
	for _, text := range []string{"One thing. Another", strings.Repeat("é", 999), strings.Repeat("word ", 300), "\xff\xfe. A"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, span := range Spans(text) {
			if span == "" || len(span) > maxSpan || !strings.Contains(text, span) {
				t.Errorf("%q has the span %q", text, span)
			}
		}
	})
}

func TestLink(t *testing.T) {
	for _, c := range [][3]string{
		{"https://a.test/", "Paid - in full, & more", "https://a.test/#:~:text=Paid%20%2D%20in%20full%2C%20%26%20more"},
		{"https://a.test/#/orders:~:text=old", "17\tLamp\t$9", "https://a.test/#/orders:~:text=17,%249"},
	} {
		if got := link(c[0], c[1]); got != c[2] {
			t.Errorf("link(%q, %q) = %s", c[0], c[1], got)
		}
	}
}
