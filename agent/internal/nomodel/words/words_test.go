package words

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]Words{
		"It couldn’t be CANCELLED.": {"it", "could", "not", "be", "canceled"},
		"Ann's order #18-73":        {"ann", "order", "18", "73"},
		"已取消 ok":                    {"已", "取", "消", "ok"},
	} {
		if got := Split(text); !slices.Equal(got, want) {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestFormsOfAWordShareAStem(t *testing.T) {
	for _, pair := range [][2]string{
		{"cancel", "cancellation"}, {"delete", "deleting"}, {"address", "addresses"}, {"add", "added"},
		{"reply", "replies"}, {"stop", "stopped"}, {"setting", "settings"}, {"invoice", "invoices"},
		{"bill", "billed"}, {"file", "files"}, {"use", "using"}, {"activate", "activation"},
	} {
		if a, b := Keys(pair[0]), Keys(pair[1]); !slices.Equal(a, b) {
			t.Errorf("%q has the stems %q and %q", pair, a, b)
		}
	}
}

func TestAListMatchesWholePhrases(t *testing.T) {
	if !SignIns.In(Split("Please log in here")) || SignIns.In(Split("the log is in here")) || SignIns.Is(Split("log in here")) {
		t.Error("a phrase was matched in part")
	}
}
