package parse

import (
	"fmt"
	"strings"
	"testing"
)

// drawn returns the glyphs of a page that looks like a text. With several layers, the file holds one after the other.
func drawn(layers ...string) (glyphs []glyph) {
	for _, layer := range layers {
		for y, line := range strings.Split(layer, "\n") {
			for x, char := range line {
				if left, top := 6*float64(x), -12*float64(y); char != ' ' {
					glyphs = append(glyphs, newGlyph(char, box{left, top - 10, left + 6, top}, 0, x == 0 || line[x-1] == ' '))
				}
			}
		}
	}
	return glyphs
}

func TestLayOut(t *testing.T) {
	const left, right = "the left column has prose in it\n", "and the right one has some more\n"
	for _, c := range []struct {
		page []glyph
		want string
	}{
		{drawn("             73.20", "Amount due"), "Amount due\t73.20"},
		{drawn("Ada Lovelace    Due: 1 June"), "Ada Lovelace\nDue: 1 June"},
		{drawn(`
Date   Text    Debit   Credit
1 May  Rent     9.00
       of May
2 May  Pay              20.00
Total                   11.00`), "Date\tText\tDebit\tCredit\n1 May\tRent\t9.00\t\nof May\n2 May\tPay\t\t20.00\nTotal\t11.00"},
		{drawn(strings.Repeat(left, 5), strings.Repeat(fmt.Sprintf("%70s", right), 5)), strings.TrimSpace(strings.Repeat(left, 5) + strings.Repeat(right, 5))},
		{[]glyph{newGlyph('u', box{0, 0, 10, 6}, 270, true), newGlyph('p', box{0, 6, 10, 12}, 270, false)}, "up"},
	} {
		if got := strings.Join(layOut(c.page), "\n"); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
