package texts

import (
	"slices"
	"testing"
)

func TestTokensKeepEveryCharacter(t *testing.T) {
	want := []string{"Pay", " ", "$", "4", ".", "99", "\xff", "注", "文", "é2"}
	if got := Tokens("Pay $4.99\xff注文é2"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
