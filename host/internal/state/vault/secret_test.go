package vault

import (
	"strings"
	"testing"

	"errand/protocol"
)

func TestAnOriginIsSpeltAsABrowserSpellsIt(t *testing.T) {
	for address, want := range map[string]string{
		"example.com":                     "https://example.com",
		"HTTPS://Example.COM:443/login?a": "https://example.com",
		"http://example.com:80":           "http://example.com",
		"https://example.com:8443":        "https://example.com:8443",
		"http://127.0.0.1:8080/":          "http://127.0.0.1:8080",
		"http://[0:0::1]:81":              "http://[::1]:81",
		"https://bücher.example":          "https://xn--bcher-kva.example",
		"https://*.example.com":           "",
		"https://me:pw@example.com":       "",
		"https://example.com:70000":       "",
		"file:///etc":                     "",
		"ftp://example.com":               "",
		"":                                "",
	} {
		if got, err := Check("pin", address); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", address, got, err, want)
		}
	}
}

func TestABadSecretIsRefused(t *testing.T) {
	v := open(t.TempDir(), absent())
	for _, c := range [][2]string{
		{"", "value"}, {"a b", "value"}, {strings.Repeat("n", maxName+1), "value"},
		{"pin", ""}, {"pin", "12"}, {"pin", "two\nlines"}, {"pin", "caf\xe9"}, {"pin", strings.Repeat("v", MaxValue+1)},
	} {
		if _, err := v.SetSecret(Secret{Name: c[0], Origin: "example.com", Value: c[1]}); protocol.ReasonOf(err) != protocol.ReasonInvalid {
			t.Errorf("%.20q = %.20q gives %v", c[0], c[1], err)
		}
	}
	if err := v.DeleteSecret("pin"); protocol.ReasonOf(err) != protocol.ReasonNotFound {
		t.Errorf("deleting nothing gives %v", err)
	}
	wantValues(t, v)
}
