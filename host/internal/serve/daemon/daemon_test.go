package daemon

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"errand/host/internal/chrome/relay"
	"errand/host/internal/scope/consent"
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

func TestAnApprovalCoversOneDigestOnceAndExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var a asks
		a.approve("pay 5")
		if got := []bool{a.spend("pay 50"), a.spend("pay 5"), a.spend("pay 5")}; !slices.Equal(got, []bool{false, true, false}) {
			t.Errorf("another action, the same one, and that again: %v", got)
		}
		a.approve("pay 5")
		if time.Sleep(consent.Patience); a.spend("pay 5") {
			t.Error("an old approval was still good")
		}
	})
}
