package vault

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/host/internal/state/home"
)

type fakeKeychain struct {
	items map[string]string
	reads int
	err   error
}

func (k *fakeKeychain) get(account string) (string, error) {
	k.reads++
	return k.items[account], k.err
}

func (k *fakeKeychain) set(account, value string) error {
	if k.err == nil {
		k.items[account] = value
	}
	return k.err
}

func (k *fakeKeychain) delete(account string) error {
	if k.err == nil {
		delete(k.items, account)
	}
	return k.err
}

func working() *fakeKeychain { return &fakeKeychain{items: map[string]string{}} }
func absent() *fakeKeychain  { return &fakeKeychain{err: errors.New("no keychain")} }

func open(dir string, k keychain) *Vault {
	v := Open(home.Dir(dir))
	v.keychain = k
	return v
}

func store(t *testing.T, v *Vault, name, value string) Listing {
	t.Helper()
	l, err := v.SetSecret(Secret{Name: name, Origin: "example.com", Value: value})
	if err != nil {
		t.Error(err)
	}
	return l
}

func wantValues(t *testing.T, v *Vault, want ...string) {
	t.Helper()
	secrets, err := v.Secrets()
	var got []string
	for _, s := range secrets {
		got = append(got, s.Value)
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAValueGoesToTheKeychainOrElseToAnOwnerOnlyFile(t *testing.T) {
	for place, k := range map[Place]*fakeKeychain{Keychain: working(), File: absent()} {
		dir := t.TempDir()
		v := open(dir, k)
		if l := store(t, v, "pin", "hunter2"); l.Place != place {
			t.Errorf("it went to the %s, want the %s", l.Place, place)
		}
		data, _ := os.ReadFile(v.path)
		info, _ := os.Stat(v.path)
		if strings.Contains(string(data), "hunter2") != (place == File) || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: the index, with mode %v, is %s", place, info.Mode(), data)
		}
		wantValues(t, open(dir, k), "hunter2")
	}
}

func TestHomesShareNothingAndLeaveNothingInTheKeychain(t *testing.T) {
	k := working()
	a, b := open(t.TempDir(), k), open(t.TempDir(), k)
	store(t, a, "pin", "old")
	store(t, a, "pin", "first")
	store(t, b, "pin", "second")
	if _, err := b.SetKey("gemini", "key"); err != nil {
		t.Fatal(err)
	}
	wantValues(t, a, "first")
	wantValues(t, b, "second")
	if err := errors.Join(a.DeleteSecret("pin"), b.EraseKeychain()); err != nil || len(k.items) != 0 {
		t.Errorf("left %v, %v", k.items, err)
	}
}

func TestAnUnchangedIndexIsNotReadAgainAndAChangedOneIs(t *testing.T) {
	dir, k := t.TempDir(), working()
	host, shell := open(dir, k), open(dir, k)
	store(t, shell, "pin", "one")
	indexed, _ := os.ReadFile(host.path)
	past := time.Now().Add(-time.Hour)
	// Garbage of the same size and time shows whether the file is read.
	for _, content := range [][]byte{indexed, make([]byte, len(indexed)), indexed} {
		if err := errors.Join(os.WriteFile(host.path, content, 0o600), os.Chtimes(host.path, past, past)); err != nil {
			t.Fatal(err)
		}
		wantValues(t, host, "one")
	}
	if k.reads != 1 {
		t.Errorf("the keychain was read %d times", k.reads)
	}
	for _, value := range []string{"two", "six", "ten"} {
		store(t, shell, "pin", value)
		wantValues(t, host, value)
	}
}

func TestALockedKeychainIsAnErrorAndNotAnEmptyList(t *testing.T) {
	dir, k := t.TempDir(), working()
	store(t, open(dir, k), "pin", "one")
	k.err = errors.New("locked")
	v := open(dir, k)
	if _, err := v.Secrets(); err == nil || !strings.Contains(err.Error(), "errand secret delete pin") {
		t.Errorf("got %v", err)
	}
	if err := v.DeleteSecret("pin"); err != nil {
		t.Error(err)
	}
	wantValues(t, v)
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for i := range 16 {
		writers.Go(func() { store(t, open(dir, absent()), fmt.Sprint("s", i), "value") })
	}
	writers.Wait()
	wantValues(t, open(dir, absent()), slices.Repeat([]string{"value"}, 16)...)
}

func TestAnIndexThatCannotBeReadIsKeptAndNotQuoted(t *testing.T) {
	for content, want := range map[string]string{
		`{"version":2,"entries":{"value":"hunter2"}}`: "newer errand",
		`{"version":1,"entries":[{"value":hunter2`:    "damaged",
	} {
		k := working()
		v := open(t.TempDir(), k)
		if err := os.WriteFile(v.path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, readErr := v.Secrets()
		_, writeErr := v.SetKey("gemini", "key")
		for _, err := range []error{readErr, writeErr} {
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		if data, _ := os.ReadFile(v.path); string(data) != content || len(k.items) != 0 {
			t.Errorf("the index became %s, and the keychain %v", data, k.items)
		}
	}
}
