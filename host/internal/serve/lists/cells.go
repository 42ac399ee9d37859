package lists

import (
	"fmt"
	"math"
	"slices"

	"errand/internal/money"
	"errand/internal/texts"
)

var (
	// A spreadsheet saves a long number, such as an account's, in this form, without its last digits.
	exponent = texts.Pattern(`^-?\d(?:[.,]\d+)?[eE][+-]\d+$`)
	// totalLabel matches what spreadsheets call the row that adds up the others.
	totalLabel = texts.Pattern(`(?i)^(?:grand |sub)?(?:tota+le?s?|summ?[ae]?|somme|gesamt\w*|ergebnis|razem|итого?|合计|合計|总计|総計):?$`)
)

// checkCells refuses what a spreadsheet has put among the values, and that would be sent as one.
func (t table) checkCells() error {
	sums := make([]float64, len(t.columns))
	for n, e := range t.entries {
		labelled := n > 0 && slices.ContainsFunc(e.Cells, totalLabel().MatchString)
		for i, cell := range e.Cells {
			if t.keys[i] != "" && exponent().MatchString(cell) {
				return fmt.Errorf("row %d has %s for %s, which may have lost digits; format that column as text, or write the number out", e.Number, cell, t.keys[i])
			}
			numbers := money.Possible(cell)
			if len(numbers) != 1 {
				continue
			}
			if labelled && math.Abs(numbers[0].Value-sums[i]) < 0.005 {
				return fmt.Errorf("row %d is the total of the rows above it; take it out", e.Number)
			}
			sums[i] += numbers[0].Value
		}
	}
	return nil
}
