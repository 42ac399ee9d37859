//go:build apps

package apps

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Records are all that a person could change in some applications, as testdata/records reads them. A key starts with
// its application, as in "django:order 1042#status" or "mediawiki:page Rules". What is not there is "".
type records map[string]string

// answerKey holds a run's answer, which is graded like a record.
const answerKey = "answer"

// named returns the records whose keys have a prefix, in order and without their fields.
func (r records) named(prefix string) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(r)) {
		if name, _, _ := strings.Cut(key, "#"); strings.HasPrefix(name, prefix) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// differing returns the keys, in order, in which two sets of records differ. The answer is not among them.
func differing(a, b records) []string {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(key string) bool { return a[key] == b[key] || key == answerKey })
}

// An instance is one application, served for one run alone.
type instance struct{ name, url, data string }

// A world is the applications of one run.
type world struct {
	t         *testing.T
	instances []instance
}

func newWorld(t *testing.T, names []string) world {
	w := world{t: t}
	for _, name := range names {
		url, data := launch(t, name)
		w.instances = append(w.instances, instance{name, url, data})
	}
	return w
}

func (w world) read() records { return w.write(nil) }

// apply makes changes through the applications' own storage, and returns the records afterwards.
func (w world) apply(before records, changes ...change) records {
	values := records{}
	for _, e := range expectations(before, changes) {
		if e.key == answerKey {
			values[e.key] += e.value + "; "
		} else {
			values[e.key] = e.value
		}
	}
	after := w.write(values)
	after[answerKey] = values[answerKey]
	return after
}

// write stores values, and returns all the records.
func (w world) write(values records) records {
	w.t.Helper()
	all := records{}
	for _, in := range w.instances {
		own := records{}
		for key, value := range values {
			if key, ok := strings.CutPrefix(key, in.name+":"); ok {
				own[key] = value
			}
		}
		cmd := exec.Command(filepath.Join(installed(), "python", "bin", "python"), "-B", "testdata/records", in.name, installed(), in.data, in.url)
		if len(own) > 0 {
			input, _ := json.Marshal(own)
			cmd.Args, cmd.Stdin = append(cmd.Args, "write"), bytes.NewReader(input)
		}
		cmd.Stderr = os.Stderr
		var stored records
		printed, err := cmd.Output()
		if err == nil {
			err = json.Unmarshal(printed, &stored)
		}
		if err != nil {
			w.t.Fatalf("the records of %s: %v", in.name, err)
		}
		for key, value := range stored {
			all[in.name+":"+key] = trimmed(value)
		}
	}
	return all
}

// trimmed drops what editors add or take away unasked: carriage returns, and space at the end of a line or of the text.
func trimmed(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// addressed puts each application's root in the place of its name in braces.
func (w world) addressed(text string) string {
	for _, in := range w.instances {
		text = strings.ReplaceAll(text, "{"+in.name+"}", in.url)
	}
	return text
}
