package lists

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"errand/agent/routine"
	"errand/internal/csvfile"
	"errand/internal/seq"
)

// Limits on a list. Every row must fit on the one card that approves it.
const (
	MaxBytes = 2 << 20
	maxRows  = 1000
)

// A table is a file's rows as values for a routine.
type table struct {
	// columns are the file's headings, and keys the value that each one sets, if any.
	columns, keys []string
	entries       []entry
	// own are the values that every row leaves as the routine has them, but for those of its sign-in.
	own []string
}

// An entry is one row of a table.
type entry struct {
	// Row has a cell for each column.
	csvfile.Row
	// values are its own, and those set for every row.
	values map[string]string
	// id is the same for the same values, wherever the row is moved to. Twins have different ones.
	id string
}

// readTable reads the rows below the one that names the routine's values. What stands above it is a title.
func readTable(file []byte, r routine.Routine, set map[string]string) (table, error) {
	if len(file) > MaxBytes {
		return table{}, fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)
	}
	if len(r.Values) == 0 {
		return table{}, fmt.Errorf("routine %s has no values for rows to set; give it some with `errand routine save %[1]s %[1]s --replace --set key=words`", r.Name)
	}
	keyFor := keysByHeading(r)
	named := func(row csvfile.Row) int {
		return seq.Count(row.Cells, func(cell string) bool { return keyFor[folded(cell)] != "" })
	}
	rows, err := csvfile.ReadBy(file, func(rows []csvfile.Row) int {
		_, most := seq.Best(seq.Filter(rows, func(row csvfile.Row) bool { return len(row.Cells) > 1 }), named)
		return most
	})
	if err != nil {
		return table{}, err
	}
	headers, _ := seq.Best(rows, named)
	if len(headers) == 0 {
		return table{}, fmt.Errorf("no row names the routine's values; add a first row with the headings %s", strings.Join(r.Keys(), ", "))
	}
	header := headers[0]
	t := table{columns: header.Cells, keys: seq.Map(header.Cells, func(cell string) string { return keyFor[folded(cell)] })}
	t.own = seq.Filter(r.Keys(), func(key string) bool {
		_, isSet := set[key]
		return !isSet && !slices.Contains(t.keys, key) && !signsIn(r, key)
	})
	if err := t.checkColumns(set); err != nil {
		return t, err
	}
	// Files that were joined repeat their header.
	rows = seq.Filter(rows, func(row csvfile.Row) bool {
		return row.Number > header.Number && !slices.Equal(row.Cells, header.Cells)
	})
	return t, t.addRows(rows, set)
}

// keysByHeading maps what a column may be called to its value: the value's name, or that of the field that it is typed into.
func keysByHeading(r routine.Routine) map[string]string {
	keys := map[string]string{}
	for _, step := range r.Steps {
		for key := range r.Values {
			if field := step.Target.Locator; field != nil && slices.Contains(append([]string{step.Text}, step.Options...), "{{"+key+"}}") {
				keys[folded(field.Name)] = key
			}
		}
	}
	for key := range r.Values {
		keys[folded(key)] = key
	}
	delete(keys, "")
	return keys
}

// folded returns a text's letters and digits, in lower case.
func folded(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}

// checkColumns refuses headings that leave in doubt where a value comes from.
func (t table) checkColumns(set map[string]string) error {
	unused := ""
	for i, key := range t.keys {
		_, isSet := set[key]
		switch first := slices.Index(t.keys, key); {
		case key == "":
			unused = cmp.Or(unused, t.columns[i])
		case first < i:
			return fmt.Errorf("the columns %.40q and %.40q both name the value %s; rename one", t.columns[first], t.columns[i], key)
		case isSet:
			return fmt.Errorf("the value %s has a column, and is also set for every row; leave out one of the two", key)
		}
	}
	// A misspelt heading would otherwise send the routine's own value with every row.
	if unused != "" && len(t.own) > 0 {
		return fmt.Errorf("no column names the value %s, and the column %.40q names none; rename the column, or add --set %[1]s=…", t.own[0], unused)
	}
	return nil
}

// signsIn reports whether a value is typed into a routine's sign-in.
func signsIn(r routine.Routine, key string) bool {
	return slices.ContainsFunc(r.Steps, func(s routine.Step) bool { return s.SignIn && s.Text == "{{"+key+"}}" })
}

func (t *table) addRows(rows []csvfile.Row, set map[string]string) error {
	if len(rows) == 0 || len(rows) > maxRows {
		return fmt.Errorf("it has %d rows below its headings, and a list has from 1 to %d", len(rows), maxRows)
	}
	twins := map[string]int{}
	for _, row := range rows {
		cells := make([]string, len(t.columns))
		if n := copy(cells, row.Cells); cmp.Or(row.Cells[n:]...) != "" {
			return fmt.Errorf("row %d has more cells than there are headings; put a cell that holds a comma in double quotes", row.Number)
		}
		e := entry{Row: csvfile.Row{Number: row.Number, Cells: cells}, values: map[string]string{}}
		maps.Copy(e.values, set)
		for i, key := range t.keys {
			if key != "" {
				e.values[key] = cells[i]
			}
		}
		values := fmt.Sprintf("%q", e.values)
		twins[values]++
		e.id = digest(values, twins[values])
		t.entries = append(t.entries, e)
	}
	return t.checkCells()
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return fmt.Sprintf("%x", sum[:12])
}
