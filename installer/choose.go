package installer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Choose returns the registrations that the names and the data folder stand
// for. A name is a brand's, or that of an earlier registration. With a data
// folder, it may only say which brand uses the folder.
func (in Installation) Choose(names []string, dataDir string) ([]Registration, error) {
	known, err := in.Registrations()
	if err != nil {
		return nil, err
	}
	if dataDir != "" {
		r, err := in.chooseFolder(names, dataDir, known)
		return []Registration{r}, err
	}
	var chosen []Registration
	for _, name := range names {
		if i := slices.IndexFunc(known, named(name)); i >= 0 {
			chosen = append(chosen, known[i])
			continue
		}
		brand, err := brandNamed(name)
		if err != nil {
			return nil, err
		}
		r, err := in.registration(brand.Name, brand, "")
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, r)
	}
	return chosen, nil
}

func (in Installation) chooseFolder(names []string, dataDir string, known []Registration) (Registration, error) {
	// A shell leaves the tilde of --user-data-dir=~/x as it is.
	if rest, ok := strings.CutPrefix(filepath.ToSlash(dataDir), "~/"); ok && in.home != "" {
		dataDir = filepath.Join(in.home, rest)
	}
	dataDir, err := filepath.Abs(dataDir)
	if err != nil {
		return Registration{}, err
	}
	if info, err := os.Stat(dataDir); err == nil && !info.IsDir() {
		return Registration{}, fmt.Errorf("%s is a file: --user-data-dir takes the folder that you start the browser with", dataDir)
	}
	if parent := filepath.Dir(dataDir); exists(filepath.Join(dataDir, "Preferences")) && exists(filepath.Join(parent, "Local State")) {
		return Registration{}, fmt.Errorf("%s is one profile: --user-data-dir takes the folder above it, %s", dataDir, parent)
	}
	if len(names) > 1 {
		return Registration{}, errors.New("a data folder belongs to one browser: give --browser once")
	}

	// Every brand on Windows falls back on Chrome's key, and elsewhere the folder holds the manifest.
	brand, _ := brandNamed("chrome")
	earlier := slices.IndexFunc(known, func(r Registration) bool { return r.DataDir == dataDir })
	if len(names) == 0 && earlier >= 0 {
		return known[earlier], nil
	}
	if len(names) == 1 {
		if brand, err = brandNamed(names[0]); err != nil {
			return Registration{}, err
		}
	}
	if earlier >= 0 {
		return in.registration(known[earlier].Name, brand, dataDir)
	}
	for _, b := range brands() {
		if usual, err := in.registration(b.Name, b, ""); err == nil && usual.DataDir == dataDir {
			return usual, nil
		}
	}
	return in.registration(folderName(dataDir, known), brand, dataDir)
}

// folderName names a browser after its data folder. The name is unique, and has
// no dash, because a dash separates a browser's name from its profile's suffix.
func folderName(dataDir string, known []Registration) string {
	base := strings.Trim(strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(filepath.Base(dataDir))), "_")
	if base = base[:min(len(base), 32)]; base == "" {
		base = "profile"
	}
	for name, n := base, 2; ; name, n = fmt.Sprint(base, n), n+1 {
		if _, err := brandNamed(name); err != nil && name != OwnName && !slices.ContainsFunc(known, named(name)) {
			return name
		}
	}
}

func named(name string) func(Registration) bool {
	return func(r Registration) bool { return r.Name == name }
}
