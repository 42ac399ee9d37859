package texts

import "testing"

func TestCutCountsCharactersAndKeepsTheRestAsItIs(t *testing.T) {
	for text, want := range map[string]string{"": "", "né\n": "né\n", "né\nx": "né\n…", "日本語です": "日本語…"} {
		if got := Cut(text, 3); got != want {
			t.Errorf("Cut(%q, 3) = %q, want %q", text, got, want)
		}
	}
}
