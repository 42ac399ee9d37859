package config

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"errand/agent/model"
	"errand/host/internal/state/site"
)

// A field holds a setting's value, which arrives as text.
type field interface {
	// Value returns a string, an int or a []string, or nil if the setting has its default.
	Value() any
	// take sets the value or, in a list, adds an item. Its error follows the setting's name.
	take(text string) error
	reset()
}

type text struct {
	p     *string
	clean func(string) (string, error)
}

func (t text) Value() any {
	if *t.p == "" {
		return nil
	}
	return *t.p
}

func (t text) take(s string) (err error) {
	if s != "" {
		*t.p, err = t.clean(s)
	}
	return err
}

func (t text) reset() { *t.p = "" }

// A number is a count of units, from 1 to most.
type number[T ~int | ~int64] struct {
	p    *T
	unit T
	most int
}

func (n number[T]) Value() any {
	if *n.p == 0 {
		return nil
	}
	return int(*n.p / n.unit)
}

func (n number[T]) take(s string) error {
	count, err := strconv.Atoi(s)
	if err != nil || count < 1 || count > n.most {
		return fmt.Errorf("must be a whole number from 1 to %d, in digits alone, not %.20q", n.most, s)
	}
	*n.p = T(count) * n.unit
	return nil
}

func (n number[T]) reset() { *n.p = 0 }

// A list is a list of sites.
type list struct{ p *site.List }

func (l list) Value() any {
	if len(*l.p) == 0 {
		return nil
	}
	return []string(*l.p)
}

func (l list) take(s string) error {
	for _, item := range strings.FieldsFunc(s, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		name, err := siteName(item)
		if err != nil {
			return err
		}
		if !slices.Contains(*l.p, name) {
			*l.p = append(*l.p, name)
		}
	}
	return nil
}

func (l list) reset() { *l.p = nil }

// siteName returns a list's entry as a host, with its port if it names one.
func siteName(entry string) (string, error) {
	name := strings.ToLower(entry)
	for _, prefix := range []string{"https://", "http://", "*."} {
		name = strings.TrimPrefix(name, prefix)
	}
	name = strings.TrimSuffix(name, "/")
	// A path would be ignored, and the entry would cover more than it says.
	if _, invalid := (site.List{name}).Invalid(); invalid || strings.ContainsAny(name, `/\?#@*`) {
		return "", fmt.Errorf("takes whole sites, such as example.com or localhost:3000, with no path or wildcard: not %.60q", entry)
	}
	return name, nil
}

// The errors of the model's settings quote no value, since a key may have been pasted into any of them.

func provider(s string) (string, error) {
	if s = strings.ToLower(s); slices.Contains(model.Providers(), s) {
		return s, nil
	}
	return "", fmt.Errorf("must be one of %s; any other compatible server needs only its base_url", strings.Join(model.Providers(), ", "))
}

var errRoleWithoutModel = errors.New("cannot be none: leave it unset to share the chooser's model")

func roleProvider(s string) (string, error) {
	if strings.EqualFold(s, model.None) {
		return "", errRoleWithoutModel
	}
	return provider(s)
}

func modelName(s string) (string, error) {
	switch {
	case strings.ContainsFunc(s, unicode.IsControl):
		return "", errors.New("must be one line of text")
	case strings.HasPrefix(s, "AIza"), strings.HasPrefix(s, "sk-"):
		return "", errors.New("looks like a key: store that with `errand config set model.key`, or judge.key or verifier.key")
	}
	return s, nil
}

func baseURL(s string) (string, error) {
	u, err := url.Parse(s)
	switch {
	case err != nil, u.Hostname() == "", u.Scheme != "http" && u.Scheme != "https":
		return "", errors.New("must be an http or https address, such as http://localhost:11434/v1")
	case u.User != nil:
		return "", errors.New("must hold no user name or password: store the key with `errand config set model.key`, or judge.key or verifier.key")
	}
	return strings.TrimRight(s, "/"), nil
}
