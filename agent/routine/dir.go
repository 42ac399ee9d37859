package routine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errand/internal/atomicfile"
	"errand/internal/seq"
	"errand/protocol"
)

// Limits on the folder.
const (
	maxFile       = 1 << 20 // bytes in one routine
	maxRemembered = 200     // routines that were not saved by name
)

// A Dir is the folder that holds the routines, each in NAME.json.
type Dir string

func checkName(what, name string) error {
	foreign := func(r rune) bool { return r != '-' && r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') }
	if name == "" || len(name) > 64 || strings.ContainsFunc(name, foreign) {
		return protocol.ReasonInvalid.Errorf("%.80q cannot be %s: use up to 64 small letters, digits, - and _", name, what)
	}
	return nil
}

func (d Dir) path(name string) (string, error) {
	return filepath.Join(string(d), name+".json"), checkName("a routine's name", name)
}

func missing(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return protocol.ReasonNotFound.Errorf("there is no routine called %s; `errand routine list` shows them", name)
	}
	return err
}

// Load reads a routine.
func (d Dir) Load(name string) (Routine, error) {
	path, err := d.path(name)
	if err != nil {
		return Routine{}, err
	}
	f, err := os.Open(path)
	if err != nil {
		return Routine{}, missing(name, err)
	}
	defer f.Close()
	r, err := parse(f)
	if err != nil {
		return Routine{}, protocol.ReasonInvalid.Errorf("%s: %v", path, err)
	}
	r.Name = name
	return r, nil
}

func parse(file io.Reader) (Routine, error) {
	// An editor may have saved it with a byte order mark, or as UTF-16.
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFile+1))
	if err != nil {
		return Routine{}, err
	}
	if len(text) > maxFile {
		return Routine{}, fmt.Errorf("it is larger than the limit of %d KiB", maxFile>>10)
	}
	line := func(offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	if i := bytes.IndexByte(text, 0); i >= 0 || !utf8.Valid(text) {
		return Routine{}, fmt.Errorf("line %d: a character cannot be read; save the file as UTF-8", line(int64(max(i, bytes.IndexRune(text, utf8.RuneError)))))
	}
	var r Routine
	err = json.Unmarshal(text, &r)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return r, fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	// A misspelt field would otherwise change a step in silence.
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields()
	err = strict.Decode(new(Routine))
	wrong, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case r.Version > version:
		return r, errors.New("it was written by a newer errand; update errand to use it")
	case wrong != nil:
		return r, fmt.Errorf("line %d: %q cannot be this %s", line(wrong.Offset), wrong.Field, wrong.Value)
	case err != nil:
		return r, err
	case r.Version < 1 || r.Task == "" || slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Op == "" }):
		return r, errors.New(`a routine needs "version", "task", and "op" in each step`)
	}
	return r, nil
}

// Save writes a routine. It never replaces a file that it cannot read.
func (d Dir) Save(r Routine) error {
	path, err := d.path(r.Name)
	if err != nil {
		return err
	}
	_, err = d.Load(r.Name)
	added := protocol.ReasonOf(err) == protocol.ReasonNotFound
	if err != nil && !added {
		return err
	}
	text, err := r.encode()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, text, 0o600); err != nil || !added {
		return err
	}
	return d.prune()
}

// Add saves a routine under a name that the person chose. It replaces another of that name only if told to.
func (d Dir) Add(r Routine, replace bool) error {
	if _, err := d.Load(r.Name); err == nil && !replace {
		return protocol.ReasonInvalid.Errorf("there is already a routine called %s; choose another name, or add --replace", r.Name)
	}
	return d.Save(r)
}

func (r Routine) encode() ([]byte, error) {
	r.Version = version
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return text.Bytes(), err
}

// prune forgets the remembered runs that were used longest ago.
func (d Dir) prune() error {
	if files, err := os.ReadDir(string(d)); err != nil || len(files) <= maxRemembered {
		return err
	}
	all, _ := d.List() // files that cannot be read are left alone
	remembered := slices.DeleteFunc(all, isNamed)
	var err error
	for _, r := range remembered[min(len(remembered), maxRemembered):] {
		err = errors.Join(err, d.Delete(r.Name))
	}
	return err
}

// List returns the routines, named ones first and then the newest first. With
// them it returns the errors of any files that it could not read.
func (d Dir) List() ([]Routine, error) {
	all := []Routine{}
	files, err := os.ReadDir(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return all, nil
	}
	for _, file := range files {
		name, ok := strings.CutSuffix(file.Name(), ".json")
		if !ok {
			continue
		}
		r, loadErr := d.Load(name)
		if err = errors.Join(err, loadErr); loadErr == nil {
			all = append(all, r)
		}
	}
	slices.SortStableFunc(all, func(a, b Routine) int { return b.Saved.Compare(a.Saved) })
	named := seq.Filter(all, isNamed)
	return append(named, slices.DeleteFunc(all, isNamed)...), err
}

func isNamed(r Routine) bool { return r.Named }

// Delete removes a routine.
func (d Dir) Delete(name string) error {
	path, err := d.path(name)
	if err != nil {
		return err
	}
	return missing(name, os.Remove(path))
}
