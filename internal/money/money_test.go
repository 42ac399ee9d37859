package money

import (
	"slices"
	"testing"

	"errand/internal/seq"
)

func TestSumsAreFoundInAnyCurrency(t *testing.T) {
	for text, want := range map[string][]float64{
		"Razem: 1 200,00 zł": {1200}, "240,- kr": {240}, "Rs. 1,20,000": {120000}, "RM240.50": {240.5}, "CHF 1'200.05": {1200.05},
		"R$ 1.234,50": {1234.5}, "Rp 50.000": {50000}, "3000円です": {3000}, "15 000 Ft": {15000}, "thirty or 30 Dollars": {30},
		"Qty 1 $240": {240}, "1 RM 240": {1, 240}, "only$5": {5}, "500 руб.": {500}, "₡900": {900},
		"try 3 krill in FORM 12, 1.25 GB, 4 rooms, R2": nil,
	} {
		if got := seq.Map(In(text), func(s Sum) float64 { return s.Value }); !slices.Equal(got, want) {
			t.Errorf("%q holds %v, want %v", text, got, want)
		}
	}
}

func TestOnlySumsOfOneCurrencyAreComparable(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"30 zł", "PLN 24"}: true, {"30 dollars", "$24"}: true, {"Rs 30", "₹24"}: true, {"30", "24 kr"}: true, {"30 Nfk", "Nfk 24.00"}: true,
		{"30 zł", "€24"}: false, {"30 SEK", "24 NOK"}: false, {"US$30", "A$24"}: false, {"30 Nfk", "$24"}: false,
	} {
		if got := Possible(pair[0])[0].Comparable(Possible(pair[1])[0]); got != want {
			t.Errorf("%q: %v", pair, got)
		}
	}
}
