// Package consent asks the person, through the popup, whether a session may
// visit a site or borrow a tab, and stores the answer "always" as standing consent.
package consent

import (
	"errors"
	"slices"
	"time"

	"errand/host/internal/state/home"
	"errand/internal/versioned"
)

// A Kind is what consent is given for.
type Kind string

// The kinds of consent.
const (
	Visit   Kind = "visit"   // open, read and act on a site with the person's cookies
	Borrow  Kind = "borrow"  // move the person's tab on a site into an Agent Window
	Act     Kind = "act"     // send one action that was not judged safe; it is never stored
	Approve Kind = "approve" // take one action, of one effect, in the person's own runs
)

// A Grant is standing consent.
type Grant struct {
	Site string `json:"site"`
	Kind Kind   `json:"kind"`
	// Effect and Action say what a grant of the kind Approve is for.
	Effect string    `json:"effect,omitempty"`
	Action string    `json:"action,omitempty"`
	Since  time.Time `json:"since"`
}

var format = versioned.Format{Version: 1, Remedy: "delete it, and errand will ask for each site again"}

type file struct {
	Version int     `json:"version"`
	Grants  []Grant `json:"grants"`
}

// A Store keeps grants in files. It reads them every time, so that what
// another process revokes is revoked here at once.
type Store struct {
	// Approvals have a file of their own, so that an older errand can neither misread nor drop them.
	consents, approvals grantFile
}

// NewStore returns the store of a home.
func NewStore(dir home.Dir) *Store {
	return &Store{consents: grantFile(dir.Consents()), approvals: grantFile(dir.Approvals())}
}

// List returns the consents and then the approvals, oldest first.
func (s *Store) List() ([]Grant, error) {
	consents, err := s.consents.read()
	if err != nil {
		return nil, err
	}
	approvals, err := s.approvals.read()
	return append(consents, approvals...), err
}

// Has reports whether there is a grant of this kind for the site.
func (s *Store) Has(kind Kind, site string) (bool, error) {
	grants, err := s.consents.read()
	return slices.ContainsFunc(grants, Grant{Kind: kind, Site: site}.same), err
}

// Grant stores standing consent.
func (s *Store) Grant(kind Kind, site string) error {
	return s.consents.add(Grant{Kind: kind, Site: site})
}

// Approved reports whether the person has approved an action on a site for good. If that cannot be read, they have not.
func (s *Store) Approved(site, effect, action string) bool {
	grants, _ := s.approvals.read() // List reports the error
	return slices.ContainsFunc(grants, Grant{Kind: Approve, Site: site, Effect: effect, Action: action}.same)
}

// Approve stores that an action on a site is not to be asked about again.
func (s *Store) Approve(site, effect, action string) error {
	return s.approvals.add(Grant{Kind: Approve, Site: site, Effect: effect, Action: action})
}

// Revoke takes back every grant for a site.
func (s *Store) Revoke(site string) error {
	onSite := func(g Grant) bool { return g.Site == site }
	return errors.Join(s.consents.remove(onSite), s.approvals.remove(onSite))
}

// RevokeApproval takes back the approval of one action on a site.
func (s *Store) RevokeApproval(site, action string) error {
	return s.approvals.remove(func(g Grant) bool { return g.Site == site && g.Action == action })
}

func (g Grant) same(other Grant) bool {
	other.Since = g.Since
	return g == other
}

// A grantFile is the path of a list of grants.
type grantFile string

func (path grantFile) read() ([]Grant, error) {
	f := file{Grants: []Grant{}}
	if err := format.Read(string(path), &f); err != nil {
		return nil, err
	}
	return f.Grants, nil
}

func (path grantFile) add(g Grant) error {
	g.Since = time.Now().UTC().Truncate(time.Second)
	return path.edit(func(grants []Grant) []Grant {
		if slices.ContainsFunc(grants, g.same) {
			return grants
		}
		return append(grants, g)
	})
}

func (path grantFile) remove(unwanted func(Grant) bool) error {
	return path.edit(func(grants []Grant) []Grant { return slices.DeleteFunc(grants, unwanted) })
}

func (path grantFile) edit(change func([]Grant) []Grant) error {
	unlock, err := home.Lock(string(path))
	if err != nil {
		return err
	}
	defer unlock()
	grants, err := path.read()
	if err != nil {
		return err
	}
	return versioned.Write(string(path), file{Version: format.Version, Grants: change(grants)})
}
