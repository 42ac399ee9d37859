package mask

import "testing"

func TestEverySpellingIsMasked(t *testing.T) {
	m := New("*", "", "open  sesame&1")
	m.Add("open")
	for text, want := range map[string]string{
		"say open  sesame&1 twice": "say * twice",
		"open sesame&1":            "*",
		"?p=open++sesame%261":      "?p=*",
		"cut to open  ses…":        "cut to *",
		"open it":                  "* it",
		"nothing":                  "nothing",
	} {
		if got := m.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
