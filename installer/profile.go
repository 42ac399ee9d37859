package installer

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"errand/extension"
)

// Running reports whether the browser is running.
func (r Registration) Running() bool { return inUse(r.DataDir) }

// loaded is a profile's note of an extension.
type loaded struct {
	Path string `json:"path"`
	// Disabled is a list of reasons or, in older browsers, a bit mask.
	Disabled any `json:"disable_reasons"`
}

func (l loaded) disabled() bool {
	mask, _ := l.Disabled.(float64)
	list, _ := l.Disabled.([]any)
	return mask != 0 || len(list) > 0
}

// CheckLoaded looks in the browser's profiles for one with the extension switched on.
// A browser saves its preferences some seconds after they change.
func (in Installation) CheckLoaded(r Registration) error {
	load := fmt.Sprintf(`Open %s, turn on Developer mode, press "Load unpacked" and choose %s.`, r.ExtensionsPage(), in.Extension())
	fault := &Fault{Problem: "the extension is not loaded in " + r.Title(), Fix: load}
	profiles, _ := os.ReadDir(r.DataDir) // a browser that never ran has none
	for _, profile := range profiles {
		for _, file := range []string{"Preferences", "Secure Preferences"} {
			switch l := readLoaded(filepath.Join(r.DataDir, profile.Name(), file), r.ExtensionID); {
			case l.Path == "":
			case l.disabled():
				fault.Problem = fmt.Sprintf("the extension is switched off in the profile %q", profile.Name())
				fault.Fix = fmt.Sprintf("Open %s, turn on Developer mode, and switch errand on.", r.ExtensionsPage())
			case filepath.IsAbs(l.Path) && !exists(l.Path):
				fault.Problem, fault.Fix = "the extension was loaded from "+l.Path+", which is gone", load
			default:
				return nil
			}
		}
	}
	return fault
}

func readLoaded(path, otherID string) (l loaded) {
	var preferences struct {
		Extensions struct{ Settings map[string]json.RawMessage }
	}
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &preferences) == nil {
		note, ok := preferences.Extensions.Settings[otherID]
		if !ok {
			note = preferences.Extensions.Settings[extension.ID]
		}
		_ = json.Unmarshal(note, &l) // a profile without the extension has no note
	}
	return l
}
