package scrape

import (
	"testing"

	"errand/protocol"
)

func TestNextFollowsNumberedPages(t *testing.T) {
	links := func(prefix, numbers string) (all []protocol.Control) {
		for i, n := range numbers {
			all = append(all, protocol.Control{Kind: protocol.KindButton, Name: string('1' + rune(i)), Href: prefix + string(n)})
		}
		return all
	}
	for _, c := range [][4]string{
		{"/list", "/list?p=", "123", "2"},
		{"/list?p=2", "/list?p=", "123", "3"},
		{"/list?p=3", "/list?p=", "123", ""},
		{"/list?page=1", "/list?page=", "012", "3"},
		{"/list/page/2", "/list/page/", "123", "3"},
		{"/list", "/order?id=", "123", ""},
	} {
		if got, _ := Next(protocol.Observation{URL: c[0], Controls: links(c[1], c[2])}); got.Name != c[3] {
			t.Errorf("%q: the next page is %q", c, got.Name)
		}
	}
}
