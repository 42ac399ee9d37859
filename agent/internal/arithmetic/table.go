package arithmetic

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"errand/internal/seq"
	"errand/internal/texts"
)

// rowsPastChance is how many rows it takes for a last one not to equal their sum by chance.
const rowsPastChance = 10

// A Table is lines of text, of which the rows have tabs between their cells.
type Table []string

// A Total is what was worked out over the rows of a table.
type Total struct {
	Value *big.Rat
	// Places is the most decimal places in a cell, and Said tells what was done.
	Places int
	Said   string
}

// Sum adds up the column with a heading, over the rows that have all of some phrases.
// It refuses where a cell could be misread. A last row that equals the sum of the others is their total, and is left out.
func (t Table) Sum(heading string, phrases ...string) (Total, error) {
	rows, cells, err := t.column(heading)
	if err != nil {
		return Total{}, err
	}
	values, places, err := amounts(cells)
	if err != nil {
		return Total{}, err
	}
	var left string
	if last := len(values) - 1; last >= 2 && sum(values[:last]).Cmp(values[last]) == 0 {
		if last < rowsPastChance && filled(rows[last]) >= filled(rows[last-1]) {
			return Total{}, fmt.Errorf("%s may be the total of the rows above it; add up the lines that you mean", quoted(rows[last]))
		}
		left = fmt.Sprintf(", without %s, which is their total", quoted(rows[last]))
		rows, values = rows[:last], values[:last]
	}
	var chosen []int
	for i, row := range rows {
		if hasAll(row, phrases) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) == 0 {
		return Total{}, fmt.Errorf("no row%s has a number under %q", having(phrases), heading)
	}
	said := fmt.Sprintf("the sum of %s in the %d rows%s from %s to %s%s",
		texts.Quoted(heading), len(chosen), having(phrases), quoted(rows[chosen[0]]), quoted(rows[chosen[len(chosen)-1]]), left)
	return Total{Value: sum(seq.Map(chosen, func(i int) *big.Rat { return values[i] })), Places: places, Said: said}, nil
}

// Rows counts the rows that have all of some phrases, below the first that has several cells filled, which is the head.
func (t Table) Rows(phrases ...string) (Total, error) {
	head := slices.IndexFunc(t, func(line string) bool { return strings.Contains(strings.Trim(line, "\t"), "\t") })
	if head < 0 {
		return Total{}, errors.New("there is no table")
	}
	n := seq.Count(t[head+1:], func(line string) bool {
		return strings.Contains(line, "\t") && line != t[head] && hasAll(line, phrases)
	})
	return Total{Value: big.NewRat(int64(n), 1), Said: fmt.Sprintf("the number of rows%s below %s", having(phrases), quoted(t[head]))}, nil
}

// column returns the cells under a heading that are not empty, with their rows. The head may be repeated, as on each page of a PDF.
func (t Table) column(heading string) (rows, cells []string, _ error) {
	at, width := -1, 0
	for _, line := range t {
		row := strings.Split(line, "\t")
		if i := slices.IndexFunc(row, func(cell string) bool { return strings.EqualFold(cell, heading) }); i >= 0 && len(row) > 1 {
			at, width = i, len(row)
		} else if at >= 0 && len(row) >= width && row[at] != "" {
			rows, cells = append(rows, line), append(cells, row[at])
		}
	}
	if at < 0 {
		return nil, nil, fmt.Errorf("no column is headed %q", heading)
	}
	return rows, cells, nil
}

// bareFraction matches a number such as ".5", whose point would pass for a unit.
var bareFraction = texts.Pattern(`(^|[^\d\pL])[.,]\d`)

// amounts reads a column's cells, which must all have one unit and one way of writing numbers.
func amounts(cells []string) (values []*big.Rat, places int, _ error) {
	var digits, units []string
	for _, cell := range cells {
		numbers := written().FindAllString(cell, 2)
		if len(numbers) != 1 || bareFraction().MatchString(cell) {
			return nil, 0, fmt.Errorf("the cell %s is not one number", texts.Quoted(cell))
		}
		digits = append(digits, spaces.Replace(numbers[0]))
		units = append(units, strings.Trim(strings.Replace(cell, numbers[0], "", 1), "+-−() "))
	}
	// A currency's sign may stand on only some cells. A letter, as in "12k", may change what its number means.
	if !slices.ContainsFunc(units, func(unit string) bool { return strings.ContainsFunc(unit, unicode.IsLetter) }) {
		units = slices.DeleteFunc(units, func(unit string) bool { return unit == "" })
	}
	if units = slices.Compact(units); len(units) > 1 {
		return nil, 0, fmt.Errorf("the column has both %s and %s", texts.Quoted(units[0]), texts.Quoted(units[1]))
	}
	byPoint := seq.Map(digits, func(number string) string { return ungrouped(number, ",", ".") })
	byComma := seq.Map(digits, func(number string) string { return ungrouped(number, ".", ",") })
	switch point, comma := !slices.Contains(byPoint, ""), !slices.Contains(byComma, ""); {
	case point && comma && !slices.Equal(byPoint, byComma):
		return nil, 0, errors.New("its numbers can be read with a decimal point or with a decimal comma")
	case !point && !comma:
		return nil, 0, errors.New("its numbers are not all written in one way")
	case comma:
		byPoint = byComma
	}
	for i, number := range byPoint {
		value, ok := decimal(number)
		if !ok {
			return nil, 0, fmt.Errorf("the cell %s is not one number", texts.Quoted(cells[i]))
		}
		if strings.ContainsAny(cells[i], "-−") || strings.HasSuffix(cells[i], ")") {
			value.Neg(value)
		}
		_, fraction, _ := strings.Cut(number, ".")
		values, places = append(values, value), max(places, len(fraction))
	}
	return values, places, nil
}

func sum(values []*big.Rat) *big.Rat {
	total := new(big.Rat)
	for _, value := range values {
		total.Add(total, value)
	}
	return total
}

func filled(row string) int {
	return len(strings.FieldsFunc(row, func(r rune) bool { return r == '\t' }))
}

func hasAll(row string, phrases []string) bool {
	return !slices.ContainsFunc(phrases, func(phrase string) bool { return !texts.Mentions(row, phrase) })
}

func having(phrases []string) string {
	if strings.Join(phrases, "") == "" {
		return ""
	}
	return " with " + strings.Join(seq.Map(phrases, texts.Quoted), " and ")
}

func quoted(row string) string {
	return "“" + texts.Clip(strings.ReplaceAll(row, "\t", " | "), 60) + "”"
}
