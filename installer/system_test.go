package installer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fakeRegistry stands in for HKEY_CURRENT_USER.
type fakeRegistry map[string]string

func (r fakeRegistry) Get(key string) (string, error) { return r[key], nil }
func (r fakeRegistry) Set(key, value string) error    { r[key] = value; return nil }
func (r fakeRegistry) Delete(key string) error        { delete(r, key); return nil }

// A machine is a system laid out in a temporary folder, with errand's home at /errand.
type machine struct {
	Installation
	t   *testing.T
	env map[string]string
}

func newMachine(t *testing.T, goos string) *machine {
	root := t.TempDir()
	m := &machine{t: t, env: map[string]string{}}
	s := system{os: goos, root: root, home: filepath.Join(root, "me"), getenv: func(name string) string { return m.env[name] }}
	if goos == "windows" {
		s.registry = fakeRegistry{}
		m.env["LOCALAPPDATA"] = filepath.Join(root, "me/AppData/Local")
		m.env["ProgramFiles"] = filepath.Join(root, "Program Files")
		m.env["ProgramFiles(x86)"] = filepath.Join(root, "Program Files (x86)")
	}
	m.Installation = s.at(filepath.Join(root, "errand"))
	return m
}

func (m *machine) path(name string) string { return filepath.Join(m.root, name) }

// put writes an executable file and returns its path.
func (m *machine) put(name, content string) string {
	m.t.Helper()
	if err := writeFile(m.path(name), []byte(content), 0o700); err != nil {
		m.t.Fatal(err)
	}
	return m.path(name)
}

func (m *machine) choose(dataDir string, names ...string) []Registration {
	m.t.Helper()
	chosen, err := m.Choose(names, dataDir)
	if err != nil {
		m.t.Fatal(err)
	}
	return chosen
}

// install installs a stand-in for errand that prints a version.
func (m *machine) install(version string, chosen []Registration) Changes {
	m.t.Helper()
	changes, err := m.Install(m.put("download/errand", "#!/bin/sh\necho errand "+version+"\n"), chosen)
	if err != nil {
		m.t.Fatal(err)
	}
	return changes
}

func (m *machine) uninstall(chosen []Registration) []string {
	m.t.Helper()
	removed, err := m.Uninstall(chosen)
	if err != nil {
		m.t.Fatal(err)
	}
	return removed
}

// files lists every file on the machine but the download.
func (m *machine) files() (names []string) {
	_ = filepath.WalkDir(m.root, func(path string, entry os.DirEntry, _ error) error {
		if name := strings.TrimPrefix(path, m.root+"/"); !entry.IsDir() && name != "download/errand" {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one with %q", err, words)
	}
}
