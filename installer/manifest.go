package installer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"errand/extension"
)

// A Registration tells one browser how to start the host. The browser reads the
// manifest, which names the launcher, which starts the binary.
type Registration struct {
	// Name is what commands call the browser.
	Name     string `json:"name"`
	Brand    string `json:"brand"`
	DataDir  string `json:"data_dir"`
	Manifest string `json:"manifest"`
	// Key is the key under HKEY_CURRENT_USER that names the manifest, on Windows.
	Key      string `json:"key,omitempty"`
	Launcher string `json:"launcher"`
	// Shared says that other browsers, or other data folders, read the same manifest.
	Shared bool `json:"shared,omitempty"`
}

// Title is what a person calls the browser.
func (r Registration) Title() string {
	if brand, err := brandNamed(r.Name); err == nil {
		return brand.Title
	}
	return "the browser that uses " + r.DataDir
}

// Starts reports whether a host with this name may have been started through the registration.
func (r Registration) Starts(host string) bool {
	return strings.HasPrefix(host, r.Name+"-") || r.Shared && host != OwnName
}

// ExtensionsPage is the address of the browser's page with "Load unpacked".
func (r Registration) ExtensionsPage() string {
	brand, _ := brandNamed(r.Brand)
	return cmp.Or(brand.extensionsPage, "chrome://extensions")
}

// A manifest is the file that Chrome defines for a native-messaging host.
type manifest struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	Path           string   `json:"path"`
	Type           string   `json:"type"`
	AllowedOrigins []string `json:"allowed_origins"`
}

// registration works out where a brand looks for its host. An empty dataDir means the brand's usual one.
func (in Installation) registration(name string, brand brand, dataDir string) (Registration, error) {
	place := brand.on(in.system)
	root, err := in.dataRoot()
	if err != nil && (dataDir == "" || place.hosts != "") {
		return Registration{}, err
	}
	if dataDir == "" {
		dataDir = filepath.Join(root, filepath.FromSlash(place.data))
	}
	r := Registration{Name: name, Brand: brand.Name, DataDir: dataDir, Launcher: filepath.Join(in.dir, "bin", "host-"+name), Shared: place.hosts != ""}
	const folder, file = "NativeMessagingHosts", extension.HostName + ".json"
	switch {
	case in.os == "windows":
		r.Key = place.hosts + `\` + folder + `\` + extension.HostName
		r.Manifest = r.Launcher + ".json"
		r.Launcher += ".bat"
	case place.hosts != "":
		r.Manifest = filepath.Join(root, filepath.FromSlash(place.hosts), folder, file)
	default:
		r.Manifest = filepath.Join(dataDir, folder, file)
	}
	return r, nil
}

// register writes a registration that starts binary.
func (in Installation) register(r Registration, binary string) error {
	data, err := json.MarshalIndent(manifest{
		Name:           extension.HostName,
		Description:    "errand",
		Path:           r.Launcher,
		Type:           "stdio",
		AllowedOrigins: []string{extension.Origin + "/"},
	}, "", "  ")
	if err == nil {
		err = writeFile(r.Launcher, in.launcher(r, binary), 0o700)
	}
	if err == nil {
		err = writeFile(r.Manifest, append(data, '\n'), 0o600)
	}
	if err == nil && r.Key != "" {
		err = in.registry.Set(r.Key, r.Manifest)
	}
	if err != nil {
		return fmt.Errorf("cannot register errand with %s: %w", r.Name, err)
	}
	return nil
}

// launcher returns the script that starts the host. A manifest can carry no
// arguments and a browser has none of the shell's environment, so the script
// is what tells the host its home and its name.
//
// Some browsers read one manifest for all their data folders, so errand's own
// browser may run another's script. It sets ERRAND_OWN_HOME, which wins.
func (in Installation) launcher(r Registration, binary string) []byte {
	name := r.Name
	if r.Shared {
		name = "" // the host then goes by the brand that the extension reports
	}
	if in.os == "windows" {
		escape := strings.NewReplacer("%", "%%").Replace
		return []byte(strings.Join([]string{
			`@echo off`,
			`%SystemRoot%\System32\chcp.com 65001 >nul <nul`, // the paths below are UTF-8
			`set "ERRAND_HOME=` + escape(in.dir) + `"`,
			`set "ERRAND_HOST_NAME=` + name + `"`,
			`if defined ` + ownHome + ` set "ERRAND_HOME=%` + ownHome + `%"`,
			`if defined ` + ownHome + ` set "ERRAND_HOST_NAME=` + OwnName + `"`,
			`"` + escape(binary) + `" %*`,
			``,
		}, "\r\n"))
	}
	quote := func(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
	return []byte(strings.Join([]string{
		`#!/bin/sh`,
		`export ERRAND_HOME=` + quote(in.dir) + ` ERRAND_HOST_NAME=` + quote(name),
		`[ -z "$` + ownHome + `" ] || export ERRAND_HOME="$` + ownHome + `" ERRAND_HOST_NAME=` + OwnName,
		`exec ` + quote(binary) + ` "$@"`,
		``,
	}, "\n"))
}

// manifestPath returns the manifest that the browser would read now, or the empty string if its registry key is missing.
func (in Installation) manifestPath(r Registration) (string, error) {
	if r.Key == "" {
		return r.Manifest, nil
	}
	return in.registry.Get(r.Key)
}

func readManifest(path string) (m manifest, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(data, &m)
	return m, err
}
