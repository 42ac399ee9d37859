package extension

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(Files, name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestIDFollowsFromTheManifestsKey(t *testing.T) {
	var manifest struct{ Key []byte }
	if err := json.Unmarshal(read(t, "manifest.json"), &manifest); err != nil {
		t.Fatal(err)
	}
	sum := sha256.Sum256(manifest.Key)
	var id []byte
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&15)
	}
	if string(id) != ID {
		t.Errorf("the key gives the id %s, want %s", id, ID)
	}
}

func TestNothingOutsideCanReachTheExtension(t *testing.T) {
	var manifest map[string]any
	if err := json.Unmarshal(read(t, "manifest.json"), &manifest); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"content_scripts", "host_permissions", "web_accessible_resources"} {
		if manifest[key] != nil {
			t.Errorf("the manifest has %s", key)
		}
	}
	// Left out, this key would let every other extension connect. Left empty, the browser warns about it.
	if got := fmt.Sprint(manifest["externally_connectable"]); got != "map[ids:["+ID+"]]" {
		t.Errorf("externally_connectable is %s", got)
	}
}

func TestEveryPermissionIsUsed(t *testing.T) {
	var manifest struct{ Permissions []string }
	if err := json.Unmarshal(read(t, "manifest.json"), &manifest); err != nil {
		t.Fatal(err)
	}
	scripts, _ := fs.Glob(Files, "*/*.js")
	for _, permission := range manifest.Permissions {
		use := "chrome." + permission + "."
		switch permission {
		case "nativeMessaging":
			use = "connectNative("
		case "sidePanel":
			continue // the manifest's side_panel needs it
		}
		if !slices.ContainsFunc(scripts, func(name string) bool { return strings.Contains(string(read(t, name)), use) }) {
			t.Errorf("no script uses the permission %s", permission)
		}
	}
}
