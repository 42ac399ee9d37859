package ledger

import (
	"strings"

	"errand/internal/texts"
)

// Joined returns the view's spans with each table of a document in one piece. In a PDF, a footer, a head that is repeated
// or a cell's second line stands between the rows. Such lines are moved behind the table, and the repeated heads are dropped.
func (v *View) Joined() (joined []string) {
	spans := v.Spans
	if len(v.Sections) == 0 {
		return spans
	}
	var head string
	var between []string
	numbers := false // in the table's last row, which a new head would lack
	for i, span := range spans {
		tabs := strings.Count(span, "\t")
		switch sameWidth := head != "" && tabs == strings.Count(head, "\t"); {
		case span == head:
		case sameWidth && (strings.Contains(spans[i-1], "\t") || !numbers || texts.Numeric(span)):
			joined, numbers = append(joined, span), texts.Numeric(span)
		case tabs == 0 || tabs == 1 && strings.Count(head, "\t") > 1:
			between = append(between, span)
		default:
			joined, head, between, numbers = append(append(joined, between...), span), span, nil, false
		}
	}
	return append(joined, between...)
}
