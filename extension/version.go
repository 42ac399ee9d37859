package extension

import "encoding/json"

// Version returns the version in the manifest, which is that of errand as a whole.
func Version() string {
	var manifest struct{ Version string }
	data, err := files.ReadFile("manifest.json")
	if err != nil || json.Unmarshal(data, &manifest) != nil {
		panic("the embedded manifest is not JSON")
	}
	return manifest.Version
}
