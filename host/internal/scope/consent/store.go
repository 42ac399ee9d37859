// Package consent asks the person, through the popup, whether a session may
// visit a site or borrow a tab, and stores the answer "always" as standing consent.
package consent

import (
	"slices"
	"time"

	"errand/host/internal/state/home"
	"errand/internal/versioned"
)

// A Kind is what consent is given for.
type Kind string

// The kinds of consent.
const (
	Visit  Kind = "visit"  // open, read and act on a site with the person's cookies
	Borrow Kind = "borrow" // move the person's tab on a site into an Agent Window
	Act    Kind = "act"    // send one action that was not judged safe; it is never stored
)

// A Grant is standing consent.
type Grant struct {
	Site  string    `json:"site"`
	Kind  Kind      `json:"kind"`
	Since time.Time `json:"since"`
}

var format = versioned.Format{Version: 1, Remedy: "delete it, and errand will ask for each site again"}

type file struct {
	Version int     `json:"version"`
	Grants  []Grant `json:"grants"`
}

// A Store keeps grants in a file. It reads the file every time, so that what
// another process revokes is revoked here at once.
type Store struct{ path string }

// NewStore returns the store of a home.
func NewStore(dir home.Dir) *Store { return &Store{path: dir.Consents()} }

// List returns the grants, oldest first.
func (s *Store) List() ([]Grant, error) {
	f := file{Grants: []Grant{}}
	if err := format.Read(s.path, &f); err != nil {
		return nil, err
	}
	return f.Grants, nil
}

// Has reports whether there is a grant of this kind for the site.
func (s *Store) Has(kind Kind, site string) (bool, error) {
	grants, err := s.List()
	return has(grants, kind, site), err
}

func has(grants []Grant, kind Kind, site string) bool {
	return slices.ContainsFunc(grants, func(g Grant) bool { return g.Kind == kind && g.Site == site })
}

// Grant stores standing consent.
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
	return versioned.Write(s.path, file{Version: format.Version, Grants: change(grants)})
}
