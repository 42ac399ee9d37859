package output

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"errand/internal/seq"
)

// Data is what a run collected for its schema.
type Data struct{ json.RawMessage }

// A Record holds a text for each of some columns.
type Record map[string]string

// Rows implements Source.
func (d Data) Rows() [][]string {
	records := d.Records()
	columns := Columns(records)
	return append([][]string{columns}, seq.Map(records, func(r Record) []string { return r.Cells(columns) })...)
}

// Records returns a record for each item of the data's one list, with the values that stand beside
// that list. Data with no list, or with several, is one record. A nested value's column is named as in "total.net".
func (d Data) Records() []Record {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(d.RawMessage))
	if decoder.UseNumber(); decoder.Decode(&value) != nil {
		return nil
	}
	beside := leaves("", value)
	lists := seq.Filter(slices.Collect(maps.Keys(beside)), func(name string) bool { _, is := beside[name].([]any); return is })
	if len(lists) != 1 {
		return []Record{record(beside)}
	}
	name, items := lists[0], beside[lists[0]].([]any)
	if delete(beside, name); len(items) == 0 && len(beside) > 0 {
		return []Record{record(beside)}
	}
	return seq.Map(items, func(item any) Record {
		all := maps.Clone(beside)
		for column, v := range leaves("", item) {
			if _, taken := beside[column]; taken || column == "" {
				column = join(name, column)
			}
			all[column] = v
		}
		return record(all)
	})
}

// leaves returns all in a value that is no object, by its path.
func leaves(path string, value any) map[string]any {
	object, is := value.(map[string]any)
	if !is {
		return map[string]any{path: value}
	}
	all := map[string]any{}
	for name, member := range object {
		maps.Copy(all, leaves(join(path, name), member))
	}
	return all
}

func join(path, name string) string {
	if path == "" || name == "" {
		return path + name
	}
	return path + "." + name
}

func record(values map[string]any) Record {
	r := Record{}
	for column, value := range values {
		switch column = cmp.Or(column, "value"); value.(type) {
		case nil:
		case []any:
			text, _ := json.Marshal(value) // it came from JSON
			r[column] = string(text)
		default:
			r[column] = fmt.Sprint(value)
		}
	}
	return r
}

// Columns returns the sorted names of all the columns that the records have.
func Columns(records []Record) []string {
	all := Record{}
	for _, r := range records {
		maps.Copy(all, r)
	}
	return slices.Sorted(maps.Keys(all))
}

// Cells returns the record's texts in the order of the columns.
func (r Record) Cells(columns []string) []string {
	return seq.Map(columns, func(column string) string { return r[column] })
}
