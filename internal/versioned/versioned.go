// Package versioned reads and writes the JSON files that only errand edits. Each has its
// format's version in the member "version", so that no errand overwrites a newer one's file.
package versioned

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"errand/internal/atomicfile"
)

// A Format is one kind of file.
type Format struct {
	Version int
	// Remedy says what to do about a damaged file.
	Remedy string
	// Upgrade says what to do about a file of a newer version. The default is "update errand".
	Upgrade string
}

// Read decodes the file into v. It leaves v alone if there is no file, and refuses another version.
func (f Format) Read(path string, v any) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var head struct{ Version int }
	err = json.Unmarshal(data, &head)
	switch {
	case head.Version > f.Version:
		return fmt.Errorf("%s was written by a newer errand (version %d; this one reads %d): %s", path, head.Version, f.Version, cmp.Or(f.Upgrade, "update errand"))
	case err != nil || head.Version != f.Version || json.Unmarshal(data, v) != nil:
		// The decoder's own message could quote a secret.
		return fmt.Errorf("%s is damaged: %s", path, f.Remedy)
	}
	return nil
}

// Write replaces the file with v, for its owner alone to read.
func Write(path string, v any) error {
	data, err := json.MarshalIndent(v, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'), 0o600)
}
