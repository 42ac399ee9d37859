package home

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// A Format is a kind of JSON file that only errand writes, with its version in the member "version".
type Format struct {
	Version int
	// Remedy says what to do about a damaged file.
	Remedy string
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
		return fmt.Errorf("%s was written by a newer errand (version %d; this one reads %d): update errand", path, head.Version, f.Version)
	case err != nil || head.Version != f.Version || json.Unmarshal(data, v) != nil:
		// The decoder's own message could quote a secret.
		return fmt.Errorf("%s is damaged: %s", path, f.Remedy)
	}
	return nil
}

// WriteJSON is WriteFile for a value.
func WriteJSON(path string, v any) error {
	data, err := json.MarshalIndent(v, "", "  ")
	if err != nil {
		return err
	}
	return WriteFile(path, append(data, '\n'))
}
