package input

import "testing"

func TestAKeyHasOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"enter": "Enter", "Return": "Enter", "ctrl+ENTER": "Control+Enter", "shift+ctrl+k": "Control+Shift+K",
		"Control+A": "Control+a", "A": "A", "+": "+", "Control++": "Control+Shift++", " ": "Space", "space": "Space",
		"shift+Tab": "Shift+Tab", "f5": "F5", "é": "é",
		"": "", "Entre": "", "F13": "", "f5x": "", "Hyper+a": "", "Control+": "", "Meta+v": "", "\n": "",
	} {
		key, err := ParseKey(text)
		if got := key.String(); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}
