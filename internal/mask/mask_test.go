package mask

import (
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"testing"
)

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

func TestAValueIsMaskedHoweverItIsEscaped(t *testing.T) {
	const value = `a<b&"c/é\😀'(x) 1`
	encoded, _ := json.Marshal(value)
	twice, _ := json.Marshal(string(encoded))
	for _, text := range []string{
		value, string(encoded), string(twice), html.EscapeString(value),
		url.QueryEscape(value), url.PathEscape(url.QueryEscape(value)), url.QueryEscape(`a<b&\"c/é\\😀'(x) 1`),
		`a\u003Cb\u0026\"c\/\u00e9\\\ud83d\ude00\u0027(x) 1`, `a%3cb%26%22c%2f%c3%a9%5c%f0%9f%98%80'(x)%201`,
	} {
		if got := strings.Trim(New("*", value).Text(text), `"\`); got != "*" {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestCardNumbers(t *testing.T) {
	const text = "pay order 4242424242424241 of phone 356938035643809 with 4242 4242 4242 4242 12 or 3782-822463-10005"
	m := New("*", CardNumbers(text)...)
	if got := m.Text(text + ", as 4242424242424242"); got != "pay order 4242424242424241 of phone 356938035643809 with * 12 or *, as *" {
		t.Errorf("got %q", got)
	}
}
