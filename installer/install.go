package installer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Changes is what Install did.
type Changes struct {
	// Written lists the files, folders and registry keys that now hold errand.
	Written []string
	// Upgraded says that an earlier binary or extension was replaced by a different one.
	Upgraded bool
	// Notes are things that the person should know.
	Notes []string
}

// Install copies binary and the extension to their stable places, and registers the chosen browsers.
func (in Installation) Install(binary string, chosen []Registration) (Changes, error) {
	var c Changes
	known, err := in.Registrations()
	if err != nil {
		return c, err
	}
	upgrading := len(known) > 0
	chosen = slices.Clone(chosen)
	var former []Registration
	for i, r := range chosen {
		if earlier := slices.IndexFunc(known, named(r.Name)); earlier >= 0 {
			former, r.ExtensionID = append(former, known[earlier]), cmp.Or(r.ExtensionID, known[earlier].ExtensionID)
		}
		r = in.renewed(r)
		chosen[i] = r
		note, err := in.suitable(r)
		if err != nil {
			return c, err
		}
		if note != "" {
			c.Notes = append(c.Notes, note)
		}
		known = append(slices.DeleteFunc(known, named(r.Name)), r)
	}

	newBinary, err := in.copyBinary(binary, in.Binary())
	if err != nil {
		return c, fmt.Errorf("cannot copy errand to %s: %w", in.Binary(), err)
	}
	newExtension, err := unpack(in.Extension())
	if err != nil {
		return c, err
	}
	c.Upgraded = upgrading && (newBinary || newExtension)
	c.Written = []string{in.Binary(), in.Extension()}
	// The record goes first, so that Uninstall knows of a registration that was only half made.
	if err := in.save(known); err != nil {
		return c, err
	}
	for _, r := range chosen {
		if other := in.otherHost(r); other != "" {
			c.Notes = append(c.Notes, fmt.Sprintf("%s used to start another copy of errand, %s, and now starts this one.", r.Name, other))
		}
		if err := in.register(r, in.Binary()); err != nil {
			return c, err
		}
		for _, path := range []string{r.Launcher, r.Manifest, keyPath(r)} {
			if path != "" && !slices.Contains(c.Written, path) {
				c.Written = append(c.Written, path)
			}
		}
	}
	c.Written = append(c.Written, in.recordFile())
	for _, r := range former {
		if !slices.ContainsFunc(known, func(now Registration) bool { return now.Launcher == r.Launcher }) {
			os.Remove(r.Launcher) // nothing names it any more
		}
	}
	return c, nil
}

// renewed returns a registration with the places that this version uses. An earlier one may have recorded others.
func (in Installation) renewed(r Registration) Registration {
	brand, err := brandNamed(r.Brand)
	if err != nil {
		return r
	}
	now, err := in.registration(r.Name, brand, r.DataDir)
	if err != nil {
		return r
	}
	now.ExtensionID = r.ExtensionID
	return now
}

// suitable refuses a brand whose only copy is in a sandbox, and notes one that cannot be found.
func (in Installation) suitable(r Registration) (note string, err error) {
	brand, err := brandNamed(r.Name)
	if err != nil {
		return "", nil //nolint:nilerr // a data folder's browser may be anywhere
	}
	b := in.find(brand)
	if b.Program == "" {
		return brand.Title + " is not in any of its usual places. It is registered all the same.", nil
	}
	return "", b.Usable()
}

func (in Installation) copyBinary(from, to string) (changed bool, err error) {
	data, err := os.ReadFile(from)
	if err != nil {
		return false, err
	}
	changed = !hasContent(to, data)
	if changed && in.os == "windows" {
		// Windows lets a running program be renamed, but not replaced.
		in.removeOldBinaries()
		_ = os.Rename(to, fmt.Sprintf("%s.old%d", to, os.Getpid())) // there may be none
	}
	return changed, writeFile(to, data, 0o700)
}

// removeOldBinaries deletes the binaries that upgrades set aside, unless they are still running.
func (in Installation) removeOldBinaries() {
	entries, _ := os.ReadDir(filepath.Dir(in.Binary()))
	for _, e := range entries {
		if old, _ := filepath.Match("*.exe.old*", e.Name()); old {
			os.Remove(filepath.Join(filepath.Dir(in.Binary()), e.Name()))
		}
	}
}

// otherHost returns the working host, outside this home, that a browser is set to start, if any.
func (in Installation) otherHost(r Registration) string {
	path, _ := in.manifestPath(r)
	m, err := readManifest(path)
	if err != nil || filepath.Dir(m.Path) == filepath.Dir(r.Launcher) || !in.isProgram(m.Path) {
		return ""
	}
	return m.Path
}

func keyPath(r Registration) string {
	if r.Key == "" {
		return ""
	}
	return `HKEY_CURRENT_USER\` + r.Key
}

// Uninstall undoes the chosen registrations, and lists what it removed. Removing
// the last one also removes the binary and the extension. Runs and settings stay.
func (in Installation) Uninstall(chosen []Registration) (removed []string, err error) {
	known, err := in.Registrations()
	if err != nil {
		return nil, err
	}
	for _, r := range chosen {
		gone, err := in.unregister(r)
		removed = append(removed, gone...)
		if err != nil {
			return removed, err
		}
		known = slices.DeleteFunc(known, named(r.Name))
		// A browser that shares the manifest or the key is registered again.
		for _, kept := range known {
			if sameKey := kept.Key != "" && kept.Key == r.Key; sameKey || kept.Manifest == r.Manifest {
				err = errors.Join(err, in.register(kept, in.Binary()))
			}
		}
		if err := errors.Join(err, in.save(known)); err != nil {
			return removed, err
		}
	}
	if len(known) == 0 {
		gone, err := in.removeShared()
		return append(removed, gone...), err
	}
	return slices.DeleteFunc(removed, exists), nil
}

// unregister removes a registration, but not a manifest or key that now belongs to another copy of errand.
func (in Installation) unregister(r Registration) (removed []string, err error) {
	var paths []string
	if r.Launcher != in.Binary() {
		paths = append(paths, r.Launcher)
	}
	ours := in.otherHost(r) == ""
	if ours || r.Key != "" {
		paths = append(paths, r.Manifest)
	}
	if current, _ := in.manifestPath(r); r.Key != "" && current == r.Manifest {
		if err := in.registry.Delete(r.Key); err != nil {
			return nil, err
		}
		removed = append(removed, keyPath(r))
	}
	gone, err := remove(paths...)
	return append(removed, gone...), err
}

// removeShared removes what all registrations use. errand's own browser keeps its registration while it runs.
func (in Installation) removeShared() (removed []string, err error) {
	if !in.Running() {
		for _, brand := range brands() {
			if r, err := in.registration(OwnName, brand, in.Profile()); err == nil {
				gone, _ := in.unregister(r) // it is written anew at each start
				removed = append(removed, gone...)
			}
		}
	}
	if err := removeUnpacked(in.Extension(), nil); err != nil {
		return removed, err
	}
	if os.Remove(filepath.Join(in.Extension(), fileList)) == nil {
		os.Remove(in.Extension()) // only if it is empty
		removed = append(removed, in.Extension())
	}
	in.removeOldBinaries()
	gone, err := remove(in.Binary())
	if err != nil {
		return removed, fmt.Errorf("no browser starts errand any more, but its copy is still there; close your browsers and delete it: %w", err)
	}
	os.Remove(filepath.Dir(in.Binary())) // only if it is empty
	return append(removed, gone...), nil
}
