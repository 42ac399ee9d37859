package door

import "testing"

func TestReformattingIsNotLoss(t *testing.T) {
	for _, c := range []struct {
		typed, held string
		want        likeness
	}{
		{"Ada", "Ada", same},
		{"a\r\nb", "a\nb", same},
		{"4000123412341234", "4000 1234 1234 1234", reformatted},
		{"5550109999", "(555) 010-9999", reformatted},
		{"5550109999", "555.010.9999", reformatted},
		{"5550109999", "+1 (555) 010-9999", reformatted},
		{"03042027", "03/04/2027", reformatted},
		{"03042027", "03.04.2027", reformatted},
		{"ec14ab", "EC1 4AB", reformatted},
		{"1234.5", "$1,234.50", reformatted},
		{"1234", "1.234,00 €", reformatted},
		{"20", "$20", reformatted},
		{"", "(___) ___", reformatted},
		{"1234", "12.34", different},
		{"1.5", "15", different},
		{"-5", "5", different},
		{"555010", "(555) 010-____", different},
		{"AB-123456", "AB-123", different},
		{"a.b@c.org", "abc.org", different},
		{"now here", "nowhere", different},
		{"New", "OldNew", different},
		{"Zürich", "Zrich", different},
		{"...", "", different},
		{"", "0", different},
	} {
		if got := compare(c.typed, c.held, false); got != c.want {
			t.Errorf("typed %q, held %q: got %d, want %d", c.typed, c.held, got, c.want)
		}
	}
}
