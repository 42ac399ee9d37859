package daemon

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"errand/host/internal/chrome/relay"
)

func TestOnlyErrandsExtensionGetsAHost(t *testing.T) {
	err := Run(t.Context(), "chrome-extension://another/", strings.NewReader(""), nil, nil)
	if err == nil || !strings.Contains(err.Error(), "not errand's extension") {
		t.Errorf("got %v", err)
	}
}

func TestAHostIsNamedForItsBrowserAndProfile(t *testing.T) {
	hello := relay.Hello{Browser: "Google Chrome", Profile: "3F-A9BC"}
	for registered, want := range map[string]string{"edge": "edge-3fa9", "": "chrome-3fa9", "own": "own"} {
		if got := hostName(registered, hello); got != want {
			t.Errorf("hostName(%q) = %q, want %q", registered, got, want)
		}
	}
}

func TestPagesHoldAllTheTextAndNoneIsTooLong(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("ab語😀 \n"))).Draw(t, "text")
		length := rapid.IntRange(1, 12).Draw(t, "length")
		pages := paginate(text, length)
		bad := func(page string) bool { return !utf8.ValidString(page) || utf8.RuneCountInString(page) > length }
		if len(pages) == 0 || strings.Join(pages, "") != text || slices.ContainsFunc(pages, bad) {
			t.Fatalf("got %q", pages)
		}
	})
}
