package installer

import (
	"os"
	"testing"
)

func TestEachBrandIsFoundAndRegisteredInItsPlace(t *testing.T) {
	const support, key = "me/Library/Application Support/", `\NativeMessagingHosts\errand.host`
	for _, c := range []struct{ os, brand, program, hosts string }{
		{"linux", "chrome", "usr/bin/google-chrome-stable", "me/.config/google-chrome"},
		{"linux", "chromium", "usr/bin/chromium", "me/.config/chromium"},
		{"linux", "edge", "usr/bin/microsoft-edge", "me/.config/microsoft-edge"},
		{"linux", "brave", "usr/bin/brave-browser", "me/.config/BraveSoftware/Brave-Browser"},
		{"linux", "vivaldi", "usr/bin/vivaldi", "me/.config/vivaldi"},
		{"darwin", "chrome", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome", support + "Google/Chrome"},
		{"darwin", "chromium", "me/Applications/Chromium.app/Contents/MacOS/Chromium", support + "Chromium"},
		{"darwin", "edge", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge", support + "Microsoft Edge"},
		{"darwin", "brave", "Applications/Brave Browser.app/Contents/MacOS/Brave Browser", support + "Google/Chrome"},
		{"darwin", "vivaldi", "Applications/Vivaldi.app/Contents/MacOS/Vivaldi", support + "Vivaldi"},
		{"windows", "chrome", "Program Files/Google/Chrome/Application/chrome.exe", `Software\Google\Chrome`},
		{"windows", "chromium", "me/AppData/Local/Chromium/Application/chrome.exe", `Software\Chromium`},
		{"windows", "edge", "Program Files (x86)/Microsoft/Edge/Application/msedge.exe", `Software\Microsoft\Edge`},
		{"windows", "brave", "Program Files/BraveSoftware/Brave-Browser/Application/brave.exe", `Software\Google\Chrome`},
		{"windows", "vivaldi", "me/AppData/Local/Vivaldi/Application/vivaldi.exe", `Software\Google\Chrome`},
	} {
		t.Run(c.os+"/"+c.brand, func(t *testing.T) {
			m := newMachine(t, c.os)
			program := m.put(c.program, "")
			if found := m.Browsers(); len(found) != 1 || found[0].Name != c.brand || found[0].Program != program {
				t.Fatalf("found %+v", found)
			}
			m.env[programVariable] = program
			if b, err := m.Find(); err != nil || b.Name != c.brand {
				t.Errorf("%s gives %s, %v", programVariable, b.Name, err)
			}

			chosen := m.choose("", c.brand)
			m.install("1", chosen)
			path := m.path(c.hosts + "/NativeMessagingHosts/errand.host.json")
			if c.os == "windows" {
				path, _ = m.registry.Get(c.hosts + key)
			}
			if got, err := readManifest(path); err != nil || !m.isProgram(got.Path) {
				t.Errorf("the manifest at %q is %+v, %v", path, got, err)
			}

			m.uninstall(chosen)
			keys, _ := m.registry.(fakeRegistry)
			if left := m.files(); len(left) != 1 || len(keys) != 0 {
				t.Errorf("left %q and %v; want only the browser", left, keys)
			}
		})
	}
}

func TestXDGConfigHomeMovesTheManifest(t *testing.T) {
	m := newMachine(t, "linux")
	m.env["XDG_CONFIG_HOME"] = m.path("xdg")
	if got, want := m.choose("", "Chrome")[0].Manifest, m.path("xdg/google-chrome/NativeMessagingHosts/errand.host.json"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASandboxedBrowserIsExplainedAndNotRegistered(t *testing.T) {
	for _, c := range []struct{ file, content, sandbox string }{
		{"snap/bin/chromium", "", "Snap"},
		{"usr/bin/chromium-browser", "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n", "Snap"},
		{"var/lib/flatpak/exports/bin/org.chromium.Chromium", "", "Flatpak"},
		{"me/.local/share/flatpak/exports/bin/org.chromium.Chromium", "", "Flatpak"},
	} {
		m := newMachine(t, "linux")
		program := m.put(c.file, c.content)
		_, err := m.Find()
		wantError(t, err, "installed as a "+c.sandbox)
		_, err = m.Install(program, m.choose("", "chromium"))
		wantError(t, err, "installed as a "+c.sandbox)
		if files := m.files(); len(files) != 1 {
			t.Errorf("%s: wrote %q", c.file, files)
		}

		plain := m.put("opt/bin/chromium", "")
		m.env["PATH"] = m.path("snap/bin") + ":" + m.path("opt/bin")
		if b, err := m.Find(); err != nil || b.Program != plain {
			t.Errorf("beside %s, found %s, %v", c.file, b.Program, err)
		}
	}
}

func TestTheProgramVariable(t *testing.T) {
	m := newMachine(t, "linux")
	_, err := m.Find()
	wantError(t, err, "apt install chromium")

	m.put("usr/bin/chromium", "")
	m.env[programVariable] = m.path("nowhere")
	_, err = m.Find()
	wantError(t, err, "not a program")

	// Only Google's own build needs the debugging pipe, so the brand must be told through a link too.
	if err := os.Symlink(m.put("opt/google/chrome/chrome", ""), m.path("usr/bin/browser")); err != nil {
		t.Fatal(err)
	}
	for program, want := range map[string]string{
		"browser": "chrome",
		m.put("cache/Google Chrome for Testing", ""): "chromium",
		m.put("cache/chrome-linux64/chrome", ""):     "chromium",
	} {
		m.env[programVariable] = program
		if b, err := m.Find(); err != nil || b.Name != want {
			t.Errorf("%s is %s, %v; want %s", program, b.Name, err, want)
		}
	}
}
