// Package output writes what runs found to a file of the person's, as CSV or JSON by its extension.
package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"errand/internal/atomicfile"
	"errand/internal/csvfile"
	"errand/protocol"
)

// A Format is the extension of a file of results, without its dot.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	JSON Format = "json"
)

// A Source can be written in either format: as its rows, the first of which is the header, or as its own JSON.
type Source interface{ Rows() [][]string }

// Encode returns a source as a file's content.
func (f Format) Encode(s Source) ([]byte, error) {
	switch f {
	case CSV:
		return csvfile.Write(s.Rows()), nil
	case JSON:
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		err := encoder.Encode(s)
		return text.Bytes(), err
	}
	return nil, protocol.ReasonInvalid.Errorf("results are written as csv or json, not as %.20q", f)
}

func formatOf(path string) Format {
	return Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

// Check refuses a path that results could not be written to, before any work is done for them.
func Check(path string) error {
	invalid := protocol.ReasonInvalid.Errorf
	if f := formatOf(path); f != CSV && f != JSON {
		return invalid("the output's name must end in .csv or .json, and %s does not", path)
	}
	if info, err := os.Stat(path); !filepath.IsAbs(path) || err == nil && !info.Mode().IsRegular() {
		return invalid("the output must be the full path of a file, and %s is not", path)
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".errand")
	if err != nil {
		return invalid("cannot write in %s: check that the folder exists and is yours", filepath.Dir(path))
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// Write replaces the file with the source, so that it is whole at every moment.
func Write(path string, s Source) error {
	text, err := formatOf(path).Encode(s)
	if err == nil {
		err = atomicfile.Write(path, text, 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s (%w); close it if it is open in another program", path, err)
	}
	return nil
}
