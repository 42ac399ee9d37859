package installer

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"errand/internal/launch"
)

func TestOnlyTheChosenBrowserIsRegisteredAndEveryFileIsListed(t *testing.T) {
	m := newMachine(t, "linux")
	m.put("usr/bin/chromium", "")
	m.put("usr/bin/google-chrome", "")
	before := m.files()
	changes := m.install("1", m.choose("", "chrome"))
	for _, name := range m.files() {
		listed := slices.ContainsFunc(changes.Written, func(w string) bool { return strings.HasPrefix(m.path(name), w) })
		if !listed && !slices.Contains(before, name) {
			t.Errorf("%s was written but not listed", name)
		}
		if info, _ := os.Stat(m.path(name)); info.Mode()&0o077 != 0 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
	if exists(m.path("me/.config/chromium")) {
		t.Error("Chromium was registered unasked")
	}
}

func TestInstallingAgainUpgrades(t *testing.T) {
	m := newMachine(t, "linux")
	chosen := m.choose("", "chrome")
	if first, second := m.install("1", chosen), m.install("1", chosen); first.Upgraded || second.Upgraded {
		t.Error("the same version counts as an upgrade")
	}
	dropped, mine := m.put("errand/extension/old/dropped.js", ""), m.put("errand/extension/notes.txt", "")
	m.put("errand/extension/"+fileList, "manifest.json\nold/dropped.js\n../install.json")
	if !m.install("2", chosen).Upgraded {
		t.Error("a new version does not count as an upgrade")
	}
	if err := m.CheckBinary(t.Context(), chosen[0], chosen[0].Launcher, "2"); err != nil {
		t.Error(err)
	}
	if known, _ := m.Registrations(); len(known) != 1 || exists(dropped) || !exists(mine) {
		t.Errorf("got %d registrations, and the files %q", len(known), m.files())
	}
}

func TestTheLauncherCarriesAnyHomeThroughAnEmptyEnvironment(t *testing.T) {
	m := newMachine(t, "linux")
	m.Installation = m.at(m.path(`it's a "höme" $HOME`))
	chosen := m.choose("", "edge")
	if _, err := m.Install(m.put("download/errand", "#!/bin/sh\necho \"$ERRAND_HOME|$ERRAND_HOST_NAME|$1\"\n"), chosen); err != nil {
		t.Fatal(err)
	}
	for env, want := range map[string]string{"A=": m.dir + "|edge|a b\n", launch.OwnHome + "=/else where": "/else where|own|a b\n"} {
		cmd := exec.Command(chosen[0].Launcher, "a b")
		cmd.Env = []string{env}
		if out, err := cmd.Output(); err != nil || string(out) != want {
			t.Errorf("with %s the host got %q, %v; want %q", env, out, err, want)
		}
	}
}

func TestOnWindowsTheBrowserStartsAProgramThatFindsItsHome(t *testing.T) {
	m := newMachine(t, "windows")
	old := m.choose("", "chrome")
	old[0].Launcher = m.put("errand/bin/host-chrome.bat", "") // as the first release registered it
	if err := m.save(old); err != nil {
		t.Fatal(err)
	}
	m.install("1", old)
	edge, _ := brandNamed("edge")
	if err := m.prepare(Browser{brand: edge}, m.path("download/errand")); err != nil {
		t.Fatal(err)
	}
	own, _ := m.registration(OwnName, edge, m.Profile())
	for _, r := range []Registration{m.choose("", "chrome")[0], own} {
		program, err := m.CheckManifest(r)
		if home := launch.WithoutScript(program, m.getenv)[launch.Home]; err != nil || !strings.HasSuffix(program, ".exe") || home != m.dir {
			t.Errorf("%s starts %q with the home %q: %v", r.Name, program, home, err)
		}
	}
	m.env[launch.OwnHome] = "elsewhere"
	if env := launch.WithoutScript(m.Binary(), m.getenv); env[launch.Home] != "elsewhere" || env[launch.Name] != OwnName {
		t.Errorf("errand's own browser gives its host %v", env)
	}
	if m.uninstall(m.choose("", "chrome")); exists(m.path("errand/bin")) {
		t.Errorf("uninstalling left %q", m.files())
	}
}

func TestOnLinuxBraveReadsItsUsualFolderWhateverItsDataFolder(t *testing.T) {
	m := newMachine(t, "linux")
	brave, _ := brandNamed("brave")
	if err := m.prepare(Browser{brand: brave}, "errand"); err != nil {
		t.Fatal(err)
	}
	const usual = "me/.config/BraveSoftware/Brave-Browser/NativeMessagingHosts/errand.host.json"
	if !exists(m.path(usual)) || m.choose(m.path("work"), "brave")[0].Manifest != m.path(usual) {
		t.Errorf("the files are %q", m.files())
	}
}

func TestUninstallingOneBrowserLeavesAnotherThatSharesItsManifest(t *testing.T) {
	for _, goos := range []string{"linux", "darwin", "windows"} {
		for _, pair := range [][2]string{{"chrome", "brave"}, {"brave", "chrome"}} {
			m := newMachine(t, goos)
			m.install("1", m.choose("", "chrome", "brave"))
			m.uninstall(m.choose("", pair[0]))
			if _, err := m.CheckManifest(m.choose("", pair[1])[0]); err != nil || !exists(m.Binary()) {
				t.Errorf("%s without %s: %v", goos, pair[0], err)
			}
		}
	}
}

func TestUninstallLeavesWhatIsNotItsOwn(t *testing.T) {
	for _, goos := range []string{"linux", "windows"} {
		m := newMachine(t, goos)
		first := m.Installation
		chosen := m.choose("", "chrome")
		m.install("1", chosen)
		run := m.put("errand/runs/a/log", "")

		m.Installation = m.at(m.path("second"))
		taken := m.choose("", "chrome")
		if notes := m.install("1", taken).Notes; !strings.Contains(strings.Join(notes, ""), "another copy of errand") {
			t.Errorf("%s: taking the browser over is not noted: %q", goos, notes)
		}
		if _, err := first.Uninstall(chosen); err != nil {
			t.Fatal(err)
		}
		if _, err := m.CheckManifest(taken[0]); err != nil || !exists(run) || exists(first.Binary()) {
			t.Errorf("%s: %v, with the files %q", goos, err, m.files())
		}
	}
}

func TestADataFolderGetsANameOfItsOwn(t *testing.T) {
	m := newMachine(t, "linux")
	for _, c := range [][2]string{
		{m.path("a/My Work"), "my_work"}, {m.path("b/my-work"), "my_work2"}, {m.path("a/My Work/"), "my_work"},
		{"~/own", "own2"}, {m.path("chrome"), "chrome2"}, {m.path("仕事"), "profile"}, {m.path("me/.config/vivaldi"), "vivaldi"},
	} {
		chosen := m.choose(c[0])
		m.install("1", chosen)
		if chosen[0].Name != c[1] || !strings.HasPrefix(chosen[0].Manifest, m.root) {
			t.Errorf("%s is %+v, want the name %s", c[0], chosen[0], c[1])
		}
	}
}

func TestABadChoiceIsExplained(t *testing.T) {
	m := newMachine(t, "linux")
	m.put("data/Default/Preferences", "{}")
	file := m.put("data/Local State", "{}")
	_, err := m.Choose([]string{"firefox"}, "")
	wantError(t, err, "choose chromium, chrome, edge, brave, vivaldi")
	_, err = m.Choose(nil, m.path("data/Default"))
	wantError(t, err, "the folder above it")
	_, err = m.Choose(nil, file)
	wantError(t, err, "is a file")
	_, err = m.Choose([]string{"edge", "brave"}, m.path("data"))
	wantError(t, err, "give --browser once")
}

func TestANewerRecordIsRefusedAndKept(t *testing.T) {
	m := newMachine(t, "linux")
	chosen := m.choose("", "chrome")
	const newer = `{"version": 2, "registrations": {}}`
	record := m.put("errand/install.json", newer)
	_, err := m.Install(record, chosen)
	wantError(t, err, "newer errand")
	_, err = m.Uninstall(chosen)
	wantError(t, err, "newer errand")
	if !hasContent(record, []byte(newer)) || len(m.files()) != 1 {
		t.Errorf("the files are %q", m.files())
	}
}
