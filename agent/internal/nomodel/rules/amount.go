package rules

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var amountPattern = sync.OnceValue(func() *regexp.Regexp {
	const number, code = `\d+(?:(?:[.,]|[ \x{a0}\x{202f}]\d\d)\d+)*`, `(?:usd|eur|gbp|chf|jpy|cny|brl|rub|inr|cad|aud|mxn)`
	return regexp.MustCompile(`(?i)(?:\p{Sc}|\b` + code + `)[ \x{a0}]?(` + number + `)|(` + number + `)[ \x{a0}\x{202f}]?(?:\p{Sc}|(?:` + code + `|dollars?|euros?|pounds?|reais)\b|руб|円|元)`)
})

// amountsIn returns the sums of money in a text, whatever their currency.
func amountsIn(text string) []float64 {
	var amounts []float64
	for _, m := range amountPattern().FindAllStringSubmatch(text[:min(len(text), 64<<10)], -1) {
		amounts = append(amounts, parseAmount(m[1]+m[2]))
	}
	return amounts
}

// parseAmount reads 1,234.50 and 1.234,50 alike: only the last mark can start
// the cents, and not if three digits follow it.
func parseAmount(number string) float64 {
	whole, cents := number, ""
	if i := strings.LastIndexAny(number, ".,"); i >= 0 && len(number)-i != 4 {
		whole, cents = number[:i], number[i+1:]
	}
	digits := strings.Join(strings.FieldsFunc(whole, func(r rune) bool { return r < '0' || r > '9' }), "")
	amount, _ := strconv.ParseFloat(digits+"."+cents, 64) // too many digits give infinity, which matches no task
	return amount
}
