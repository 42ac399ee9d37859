package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDataBecomesARowForEachItem(t *testing.T) {
	for data, want := range map[string]string{
		`{"total":{"net":12000000.5},"paid":true}`: "[[paid total.net] [true 12000000.5]]",
		`[{"id":1},{"id":2,"note":"x"}]`:           "[[id note] [1 ] [2 x]]",
		`{"id":7,"orders":[{"id":1},{"id":2}]}`:    "[[id orders.id] [7 1] [7 2]]",
		`{"tags":["a","b"]}`:                       "[[tags] [a] [b]]",
		`{"a":[1],"b":[2]}`:                        "[[a b] [[1] [2]]]",
		`"one"`:                                    "[[value] [one]]",
	} {
		if got := fmt.Sprint(Data{[]byte(data)}.Rows()); got != want {
			t.Errorf("%s gives %s, want %s", data, got, want)
		}
	}
}

func TestTheExtensionPicksTheFormat(t *testing.T) {
	dir := t.TempDir()
	for name, want := range map[string]string{"a.CSV": "\ufeffnote\r\n'=1&2\r\n", "a.json": "{\n  \"note\": \"=1&2\"\n}\n"} {
		path := filepath.Join(dir, name)
		if err := Write(path, Data{[]byte(`{"note":"=1&2"}`)}); err != nil || Check(path) != nil {
			t.Fatal(err, Check(path))
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	for name, want := range map[string]string{"a.xlsx": ".csv or .json", "missing/a.csv": "folder exists"} {
		if err := Check(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
