package vault

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"errand/protocol"
)

const (
	// MaxValue is the longest key or secret, in bytes. It fits every system's keychain.
	MaxValue = 2048
	// minSecret is the shortest secret, in characters. Masking a shorter one would blot out ordinary text.
	minSecret  = 3
	maxName    = 64
	maxEntries = 200
)

// A Secret is a named value that may be typed only into frames of one origin.
type Secret struct {
	Name, Origin, Value string
}

// A Listing describes a secret without its value.
type Listing struct {
	Name   string `json:"name"`
	Origin string `json:"origin"`
	Place  Place  `json:"place"`
}

// Secrets returns every secret with its value. It is cheap enough to call for every action.
func (v *Vault) Secrets() ([]Secret, error) {
	entries, err := v.list()
	var secrets []Secret
	for _, e := range entries {
		if e.Kind != kindSecret {
			continue
		}
		value, err := v.value(e)
		if err != nil {
			return nil, fmt.Errorf("cannot read the secret %s from the keychain (%w): unlock it, or run `errand secret delete %[1]s`", e.Name, err)
		}
		secrets = append(secrets, Secret{Name: e.Name, Origin: e.Origin, Value: value})
	}
	return secrets, err
}

// List describes every secret. It does not touch the keychain.
func (v *Vault) List() ([]Listing, error) {
	entries, err := v.list()
	listings := []Listing{}
	for _, e := range entries {
		if e.Kind == kindSecret {
			listings = append(listings, Listing{Name: e.Name, Origin: e.Origin, Place: e.place()})
		}
	}
	return listings, err
}

// SetSecret stores a secret in place of any with its name. Its origin may be any address at that origin.
func (v *Vault) SetSecret(s Secret) (Listing, error) {
	origin, err := Check(s.Name, s.Origin)
	if err == nil {
		err = checkValue(s.Value, minSecret)
	}
	if err != nil {
		return Listing{}, err
	}
	place, err := v.put(entry{Kind: kindSecret, Name: s.Name, Origin: origin, Value: s.Value})
	return Listing{Name: s.Name, Origin: origin, Place: place}, err
}

// DeleteSecret deletes a secret.
func (v *Vault) DeleteSecret(name string) error {
	found, err := v.replace(kindSecret, name)
	if err == nil && !found {
		return protocol.ReasonNotFound.Errorf("there is no secret named %q: see `errand secret list`", name)
	}
	return err
}

// Check checks a secret's name, and returns the origin of an address as a browser spells it.
func Check(name, address string) (origin string, err error) {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	if name == "" || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, odd) {
		return "", protocol.ReasonInvalid.Errorf("a secret's name is 1 to %d letters, digits, dots, dashes and underscores, such as shop-password", maxName)
	}
	origin, ok := originOf(strings.TrimSpace(address))
	if !ok {
		return "", protocol.ReasonInvalid.Errorf("a secret's origin is one http or https address with no wildcard and no user name, such as https://login.example.com")
	}
	return origin, nil
}

func originOf(address string) (string, bool) {
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.User != nil || u.Hostname() == "" || len(u.Host) > 260 {
		return "", false
	}
	usual, ok := map[string]uint64{"http": 80, "https": 443}[u.Scheme]
	if !ok {
		return "", false
	}
	var host string
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil {
		host = ip.String()
	} else if host, err = idna.Lookup.ToASCII(u.Hostname()); err != nil {
		return "", false
	}
	port := usual
	if u.Port() != "" {
		if port, err = strconv.ParseUint(u.Port(), 10, 16); err != nil {
			return "", false
		}
	}
	hostPort := net.JoinHostPort(host, strconv.FormatUint(port, 10))
	return u.Scheme + "://" + strings.TrimSuffix(hostPort, ":"+strconv.FormatUint(usual, 10)), true
}

func checkValue(value string, shortest int) error {
	switch {
	case value == "":
		return protocol.ReasonInvalid.Errorf("the value is empty")
	case len(value) > MaxValue:
		return protocol.ReasonInvalid.Errorf("the value is longer than the limit of %d bytes", MaxValue)
	case !utf8.ValidString(value), strings.ContainsFunc(value, unicode.IsControl):
		return protocol.ReasonInvalid.Errorf("the value must be one line of text, with no control characters")
	case utf8.RuneCountInString(value) < shortest:
		return protocol.ReasonInvalid.Errorf("a secret needs at least %d characters, since errand masks it wherever it appears", shortest)
	}
	return nil
}
