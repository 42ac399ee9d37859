package site

import (
	"slices"
	"testing"
)

func TestOf(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.com":                 "example.com",
		"http://Mail.Example.com.:8443/a?b#c": "example.com",
		"https://shop.example.co.uk/100%":     "example.co.uk",
		"https://alice.github.io":             "alice.github.io",
		"https://www.bücher.de":               "xn--bcher-kva.de",
		"https://my_host.example.com":         "example.com",
		"https://r1---sn.example.com":         "example.com",
		"http://wiki/":                        "wiki",
		"http://127.0.0.1:8080/x":             "127.0.0.1:8080",
		"https://10.0.0.1":                    "10.0.0.1:443",
		"http://[0:0::1]:81":                  "[::1]:81",
		"http://LOCALHOST":                    "localhost:80",
		"http://app.localhost:03000":          "app.localhost:3000",

		"https://bank.com@evil.com":    "evil.com",
		`https://evil.com\@bank.com`:   "evil.com",
		"https://evil.com#@bank.com":   "evil.com",
		"https://bank.com.evil.com":    "evil.com",
		"https://evil.com?.bank.com/":  "evil.com",
		"http://2130706433/":           "",
		"http://0x7f.0.0.0x1/":         "",
		"http://127.1/":                "",
		"https:///evil.com":            "",
		"https://ba\tnk.com":           "",
		"https://a..com":               "",
		"https://example.com:port":     "",
		"blob:https://example.com/1":   "",
		"view-source:https://a.com":    "",
		"data:text/html,https://a.com": "",
		"javascript://example.com/%0a": "",
		"file:///etc/passwd":           "",
		"chrome://settings":            "",
		"example.com":                  "",
		"":                             "",
	} {
		got := Of(address)
		if got != want {
			t.Errorf("Of(%q) = %q, want %q", address, got, want)
		}
		if again := Parse(got); again != got {
			t.Errorf("the site %q parses as %q", got, again)
		}
	}
}

func TestCovers(t *testing.T) {
	list := List{"docs.example.com", "*.bank.com", "https://Shop.org/cart", "localhost:3000", "10.0.0.1"}
	for address, want := range map[string]bool{
		"https://docs.example.com/a":    true,
		"http://eu.docs.example.com:81": true,
		"https://mail.example.com":      false,
		"https://mydocs.example.com":    false,
		"https://bank.com.":             true,
		"https://bank.com.evil.com":     false,
		"http://shop.org":               true,
		"http://localhost:3000":         true,
		"http://localhost:3001":         false,
		"http://10.0.0.1:9000":          true,
		"http://[::ffff:10.0.0.1]":      true,
		"ftp://shop.org":                false,
	} {
		if got := list.Covers(address); got != want {
			t.Errorf("Covers(%q) = %t", address, got)
		}
	}
	if entry, found := list.Invalid(); found {
		t.Errorf("%q is called invalid", entry)
	}
	if entry, _ := append(list, "my bank").Invalid(); entry != "my bank" {
		t.Errorf("the invalid entry is %q", entry)
	}
}

func TestNamed(t *testing.T) {
	for task, want := range map[string][]string{
		"compare prices on www.amazon.co.uk and eBay.com.":        {"amazon.co.uk", "ebay.com"},
		"open https://a.example.com/x?to=evil.com (not b.org/y)!": {"example.com", "b.org"},
		"go to shop.com/?next=evil.com":                           {"shop.com"},
		"在example.cn上搜索":                                          {"example.cn"},
		"check localhost:3000, then 127.0.0.1:8080/admin":         {"localhost:3000", "127.0.0.1:8080"},
		"write to bob.co@gmail.com":                               nil,
		"upload report.pdf, notes.md and /tmp/a.io/b.com":         nil,
		"pay 12.50 at 10:30 for version 1.2.3.4, e.g. by card":    nil,
		"find the shop and the app":                               nil,
	} {
		if got := Named(task); !slices.Equal(got, want) {
			t.Errorf("Named(%q) = %q, want %q", task, got, want)
		}
	}
}
