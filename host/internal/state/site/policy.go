package site

import (
	"slices"
	"strings"

	"errand/internal/seq"
)

// A Policy is the person's lists of sites, from the settings.
type Policy struct {
	// Allow needs no consent. Deny is never visited, whatever else allows it.
	Allow, Deny List
}

// A List names hosts. An entry covers its subdomains, and every port unless it names one.
type List []string

// Covers reports whether an entry covers the address.
func (l List) Covers(address string) bool {
	at, ok := locate(address)
	return ok && slices.ContainsFunc(l, func(entry string) bool {
		listed, ok := locateEntry(entry)
		return ok && (at.host == listed.host || strings.HasSuffix(at.host, "."+listed.host)) &&
			(!listed.portIsNamed || listed.port == at.port)
	})
}

// Invalid returns the first entry that names no host.
func (l List) Invalid() (entry string, found bool) {
	return seq.First(l, func(entry string) bool {
		_, ok := locateEntry(entry)
		return !ok
	})
}

func locateEntry(entry string) (location, bool) {
	return locate(withScheme(strings.Replace(entry, "*.", "", 1)))
}
