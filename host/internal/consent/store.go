// Package consent asks the person, through the popup, whether a session may
// visit a site or borrow a tab, and keeps the answers that they want to stand.
package consent

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"errand/host/internal/home"
)

// A Kind is what consent is given for.
type Kind string

// The kinds of consent.
const (
	Visit  Kind = "visit"  // open, read and act on a site with the person's cookies
	Borrow Kind = "borrow" // move the person's tab on a site into an Agent Window
	Act    Kind = "act"    // send one action that was not judged safe; it never stands
)

// A Grant is standing consent.
type Grant struct {
	Site  string    `json:"site"`
	Kind  Kind      `json:"kind"`
	Since time.Time `json:"since"`
}

const formatVersion = 1

type file struct {
	Version int     `json:"version"`
	Grants  []Grant `json:"grants"`
}

// A Store keeps grants in a file. It reads the file every time, so that what
// another process revokes is revoked here at once.
type Store struct{ path string }

// NewStore returns the store of a home.
func NewStore(dir home.Dir) *Store { return &Store{path: dir.Path("consents.json")} }

// List returns the grants, oldest first.
func (s *Store) List() ([]Grant, error) {
	data, err := os.ReadFile(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return []Grant{}, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading standing consents: %w", err)
	}
	f := file{Grants: []Grant{}}
	err = json.Unmarshal(data, &f)
	switch {
	case f.Version > formatVersion:
		return nil, fmt.Errorf("%s was written by a newer errand (format %d); update errand", s.path, f.Version)
	case err != nil || f.Version != formatVersion:
		return nil, fmt.Errorf("%s is damaged; delete it, and errand will ask for each site again", s.path)
	}
	return f.Grants, nil
}

// Has reports whether consent of the kind stands for the site.
func (s *Store) Has(kind Kind, site string) (bool, error) {
	grants, err := s.List()
	return has(grants, kind, site), err
}

func has(grants []Grant, kind Kind, site string) bool {
	return slices.ContainsFunc(grants, func(g Grant) bool { return g.Kind == kind && g.Site == site })
}

// Grant makes consent stand.
func (s *Store) Grant(kind Kind, site string) error {
	return s.edit(func(grants []Grant) []Grant {
		if has(grants, kind, site) {
			return grants
		}
		return append(grants, Grant{Site: site, Kind: kind, Since: time.Now().UTC().Truncate(time.Second)})
	})
}

// Revoke takes back every grant for a site.
func (s *Store) Revoke(site string) error {
	return s.edit(func(grants []Grant) []Grant {
		return slices.DeleteFunc(grants, func(g Grant) bool { return g.Site == site })
	})
}

func (s *Store) edit(change func([]Grant) []Grant) error {
	unlock, err := home.Lock(s.path)
	if err != nil {
		return err
	}
	defer unlock()
	grants, err := s.List()
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(file{Version: formatVersion, Grants: change(grants)}, "", "  ")
	if err != nil {
		return err
	}
	return home.WriteFile(s.path, append(data, '\n'))
}
