package installer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errand/extension"
	"errand/internal/launch"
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
	// ExtensionID is a further id under which the extension may start the host, such as a store gives it.
	ExtensionID string `json:"extension_id,omitempty"`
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
	r := Registration{Name: name, Brand: brand.Name, DataDir: dataDir, Launcher: filepath.Join(in.dir, "bin", "host-"+name)}
	hosts := filepath.Join(root, filepath.FromSlash(place.hosts))
	r.Shared = place.hosts != "" && hosts != dataDir
	const folder, file = "NativeMessagingHosts", extension.HostName + ".json"
	switch {
	case in.os == "windows":
		r.Key = place.hosts + `\` + folder + `\` + extension.HostName
		r.Manifest = r.Launcher + ".json"
		if r.Launcher += ".exe"; name != OwnName {
			r.Launcher = in.Binary()
		}
	case place.hosts != "":
		r.Manifest = filepath.Join(hosts, folder, file)
	default:
		r.Manifest = filepath.Join(dataDir, folder, file)
	}
	return r, nil
}

// origins returns the extensions that may start the host, as a manifest lists them. It is the same for all browsers, since some share one.
func (in Installation) origins() []string {
	origins := []string{extension.Origin + "/"}
	known, _ := in.Registrations() // a record that cannot be read admits no other
	for _, r := range known {
		if origin := "chrome-extension://" + r.ExtensionID + "/"; r.ExtensionID != "" && !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	return origins
}

// Admits reports whether the extension with an origin may start the host.
func (in Installation) Admits(origin string) bool { return slices.Contains(in.origins(), origin+"/") }

// register writes a registration that starts binary.
func (in Installation) register(r Registration, binary string) error {
	data, err := json.MarshalIndent(manifest{
		Name:           extension.HostName,
		Description:    "errand",
		Path:           r.Launcher,
		Type:           "stdio",
		AllowedOrigins: in.origins(),
	}, "", "  ")
	if err == nil {
		err = in.writeLauncher(r, binary)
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

// writeLauncher writes what the manifest names. On Windows that is the program itself, which finds its home by its own place.
func (in Installation) writeLauncher(r Registration, binary string) error {
	switch {
	case r.Launcher == binary:
		return nil
	case in.os == "windows":
		_, err := in.copyBinary(binary, r.Launcher)
		return err
	}
	name := r.Name
	if r.Shared {
		name = "" // the host then goes by the brand that the extension reports
	}
	quote := func(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
	export := func(home, name string) string {
		return "export " + launch.Home + "=" + home + " " + launch.Name + "=" + name
	}
	return writeFile(r.Launcher, []byte(strings.Join([]string{
		`#!/bin/sh`,
		export(quote(in.dir), quote(name)),
		`[ -z "$` + launch.OwnHome + `" ] || ` + export(`"$`+launch.OwnHome+`"`, OwnName),
		`exec ` + quote(binary) + ` "$@"`,
		``,
	}, "\n")), 0o700)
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
