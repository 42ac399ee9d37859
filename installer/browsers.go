package installer

import (
	"fmt"
	"strings"
)

// A brand is one member of the Chromium family.
type brand struct {
	// Name is what --browser takes.
	Name  string
	Title string

	extensionsPage         string
	linux, darwin, windows place
	flatpak                string // its application id
}

// A place is where a brand lives on one system, with paths in slash form.
type place struct {
	programs []string // under one of the system's program roots
	data     string   // under the system's data root
	// hosts is where it looks for host manifests, if not in the data folder that it was
	// started with: a fixed data folder on Linux and macOS, and a registry key on Windows.
	hosts string
}

const chromeKey = `Software\Google\Chrome`

// brands returns the browsers that errand knows, in the order that it prefers
// them for its own browser.
func brands() []brand {
	return []brand{{
		Name: "chromium", Title: "Chromium", extensionsPage: "chrome://extensions", flatpak: "org.chromium.Chromium",
		linux:   place{programs: []string{"chromium", "chromium-browser"}, data: "chromium"},
		darwin:  place{programs: []string{"Chromium.app/Contents/MacOS/Chromium"}, data: "Chromium"},
		windows: place{programs: []string{"Chromium/Application/chrome.exe"}, data: "Chromium/User Data", hosts: `Software\Chromium`},
	}, {
		Name: "chrome", Title: "Google Chrome", extensionsPage: "chrome://extensions", flatpak: "com.google.Chrome",
		linux:   place{programs: []string{"google-chrome", "google-chrome-stable"}, data: "google-chrome"},
		darwin:  place{programs: []string{"Google Chrome.app/Contents/MacOS/Google Chrome"}, data: "Google/Chrome"},
		windows: place{programs: []string{"Google/Chrome/Application/chrome.exe"}, data: "Google/Chrome/User Data", hosts: chromeKey},
	}, {
		Name: "edge", Title: "Microsoft Edge", extensionsPage: "edge://extensions", flatpak: "com.microsoft.Edge",
		linux:   place{programs: []string{"microsoft-edge", "microsoft-edge-stable"}, data: "microsoft-edge"},
		darwin:  place{programs: []string{"Microsoft Edge.app/Contents/MacOS/Microsoft Edge"}, data: "Microsoft Edge"},
		windows: place{programs: []string{"Microsoft/Edge/Application/msedge.exe"}, data: "Microsoft/Edge/User Data", hosts: `Software\Microsoft\Edge`},
	}, {
		Name: "brave", Title: "Brave", extensionsPage: "brave://extensions", flatpak: "com.brave.Browser",
		linux:   place{programs: []string{"brave-browser", "brave"}, data: "BraveSoftware/Brave-Browser", hosts: "BraveSoftware/Brave-Browser"},
		darwin:  place{programs: []string{"Brave Browser.app/Contents/MacOS/Brave Browser"}, data: "BraveSoftware/Brave-Browser", hosts: "Google/Chrome"},
		windows: place{programs: []string{"BraveSoftware/Brave-Browser/Application/brave.exe"}, data: "BraveSoftware/Brave-Browser/User Data", hosts: chromeKey},
	}, {
		Name: "vivaldi", Title: "Vivaldi", extensionsPage: "vivaldi://extensions", flatpak: "com.vivaldi.Vivaldi",
		linux:   place{programs: []string{"vivaldi", "vivaldi-stable"}, data: "vivaldi"},
		darwin:  place{programs: []string{"Vivaldi.app/Contents/MacOS/Vivaldi"}, data: "Vivaldi"},
		windows: place{programs: []string{"Vivaldi/Application/vivaldi.exe"}, data: "Vivaldi/User Data", hosts: chromeKey},
	}}
}

// NameOf returns what commands call the browser with this title, such as "chrome" for
// "Google Chrome", or the empty string if errand does not know it.
func NameOf(title string) string {
	b, _ := brandNamed(title)
	return b.Name
}

// brandNamed returns the brand with a name, in any case.
func brandNamed(name string) (brand, error) {
	var names []string
	for _, b := range brands() {
		if strings.EqualFold(name, b.Name) || strings.EqualFold(name, b.Title) || strings.EqualFold(name, b.linux.programs[0]) {
			return b, nil
		}
		names = append(names, b.Name)
	}
	return brand{}, fmt.Errorf("errand knows no browser named %q: choose %s, or give another Chromium-based browser's data folder with --user-data-dir",
		name, strings.Join(names, ", "))
}

func (b brand) on(s system) place {
	switch s.os {
	case "darwin":
		return b.darwin
	case "windows":
		return b.windows
	default:
		return b.linux
	}
}
