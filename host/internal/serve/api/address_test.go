package api

import "testing"

func TestAddressAddsOnlyAMissingScheme(t *testing.T) {
	for typed, want := range map[string]string{
		"example.com/a?b=http://c": "https://example.com/a?b=http://c",
		"example.com:8443":         "https://example.com:8443",
		"example.com/100%":         "https://example.com/100%",
		"localhost:3000/x":         "http://localhost:3000/x",
		"127.0.0.1:80":             "http://127.0.0.1:80",
		"[::1]:80":                 "http://[::1]:80",
	} {
		if got := Address(typed); got != want {
			t.Errorf("Address(%q) = %q, want %q", typed, got, want)
		}
	}
	for _, typed := range []string{"", "http://a.test", "about:blank", "javascript:alert(1)", "file:///a", "data:text/html,x", "mailto:a@b.test", "/path", "./page.html", "two words"} {
		if got := Address(typed); got != typed {
			t.Errorf("Address(%q) = %q", typed, got)
		}
	}
}
