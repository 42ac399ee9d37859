// Package vault keeps model keys and named secrets. An owner-only index in
// errand's home lists them. Each value is in the system's keychain or, where
// there is none, in the index itself.
package vault

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"errand/host/internal/state/home"
	"errand/internal/versioned"
)

var format = versioned.Format{Version: 1, Remedy: "delete it, then store your key and secrets again"}

// A Place is where a value is kept.
type Place string

// The places.
const (
	Keychain Place = "keychain"
	File     Place = "file"
)

type index struct {
	Version int     `json:"version"`
	Entries []entry `json:"entries"`
}

type entry struct {
	Kind   kind   `json:"kind"`
	Name   string `json:"name"` // a secret's name, or a key's server
	Origin string `json:"origin,omitempty"`
	// Account names the value's keychain item. Each new value gets a new item,
	// so homes never share one and a value once read never goes out of date.
	Account string `json:"account,omitempty"`
	Value   string `json:"value,omitempty"`
}

type kind string

const (
	kindKey    kind = "key"
	kindSecret kind = "secret"
)

func (e entry) place() Place {
	if e.Account != "" {
		return Keychain
	}
	return File
}

// A Vault is the keys and secrets of one home. It sees the changes of other
// processes, and is safe for concurrent use.
type Vault struct {
	path     string
	keychain keychain

	mu      sync.Mutex
	stat    fs.FileInfo // of the index when entries were read; nil to read it again
	entries []entry
	values  map[string]string // by account
}

// Open returns the vault in a home. It reads nothing yet.
func Open(dir home.Dir) *Vault {
	return &Vault{path: dir.Vault(), keychain: systemKeychain{}, values: map[string]string{}}
}

// list returns the entries, which the caller must not change. Unless the index changed, it costs one stat.
func (v *Vault) list() ([]entry, error) {
	stat, err := os.Stat(v.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.stat != nil && os.SameFile(stat, v.stat) && stat.ModTime().Equal(v.stat.ModTime()) && stat.Size() == v.stat.Size() {
		return v.entries, nil
	}
	// File times are coarse, so a file this fresh could change again and look the same.
	if time.Since(stat.ModTime()).Abs() < 2*time.Second {
		stat = nil
	}
	entries, err := v.read()
	if err != nil {
		return nil, err
	}
	v.stat, v.entries = stat, entries
	return entries, nil
}

func (v *Vault) read() ([]entry, error) {
	var ix index
	if err := format.Read(v.path, &ix); err != nil {
		return nil, err
	}
	return ix.Entries, nil
}

func (v *Vault) value(e entry) (string, error) {
	if e.Account == "" {
		return e.Value, nil
	}
	v.mu.Lock()
	value, ok := v.values[e.Account]
	v.mu.Unlock()
	if ok {
		return value, nil
	}
	value, err := v.keychain.get(e.Account)
	if err != nil {
		return "", err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.values[e.Account] = value
	return value, nil
}

// put stores an entry in place of any of its kind and name.
func (v *Vault) put(e entry) (Place, error) {
	account := fmt.Sprintf("%s %s %s", e.Kind, e.Name, rand.Text()[:10])
	if v.keychain.set(account, e.Value) == nil {
		e.Account, e.Value = account, ""
	}
	if _, err := v.replace(e.Kind, e.Name, e); err != nil {
		v.forget(e)
		return "", err
	}
	return e.place(), nil
}

// replace swaps the entry of a kind and name for another or for none, and reports whether there was one.
func (v *Vault) replace(k kind, name string, with ...entry) (bool, error) {
	unlock, err := home.Lock(v.path)
	if err != nil {
		return false, err
	}
	defer unlock()
	entries, err := v.read()
	if err != nil {
		return false, err
	}
	var old entry
	i := find(entries, k, name)
	switch {
	case i >= 0:
		old = entries[i]
		entries = slices.Replace(entries, i, i+1, with...)
	case len(with) == 0:
		return false, nil
	case len(entries) >= maxEntries:
		return false, fmt.Errorf("errand keeps at most %d keys and secrets: delete one first", maxEntries)
	default:
		entries = append(entries, with...)
	}
	if err := versioned.Write(v.path, index{Version: format.Version, Entries: entries}); err != nil {
		return false, err
	}
	v.forget(old)
	return i >= 0, nil
}

// forget deletes the keychain item of an entry that the index does not list.
func (v *Vault) forget(e entry) {
	if e.Account != "" {
		_ = v.keychain.delete(e.Account) // if that fails, nothing reads the item again
	}
}

// EraseKeychain deletes every value that the index lists from the keychain. Delete
// the index only once this has worked, so that it can be tried again.
func (v *Vault) EraseKeychain() error {
	entries, err := v.read()
	if err != nil {
		return err
	}
	for _, e := range entries {
		if e.Account != "" {
			if err := v.keychain.delete(e.Account); err != nil {
				return fmt.Errorf("cannot delete the %s for %s from the keychain: %w", e.Kind, e.Name, err)
			}
		}
	}
	return nil
}

func find(entries []entry, k kind, name string) int {
	return slices.IndexFunc(entries, func(e entry) bool { return e.Kind == k && e.Name == name })
}
