package install

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

func TestAnInstalledBrowser(t *testing.T) {
	e := rig.NewHome(t)
	dataDir := filepath.Join(e.Home, "my browser")
	manifest := filepath.Join(dataDir, "NativeMessagingHosts", "errand.host.json")

	// People install from their downloads, and then tidy up.
	download := filepath.Join(e.Home, "download")
	must(t, os.Link(rig.Binary(t), download))
	cmd := exec.Command(download, "install", "--user-data-dir", dataDir)
	cmd.Env = e.Env()
	out, err := cmd.Output()
	if err != nil || !strings.Contains(string(out), manifest) || !strings.Contains(string(out), "Load unpacked") {
		t.Fatalf("install: %v\n%s", err, out)
	}
	must(t, os.Remove(download))
	wantBroken(t, e, "browser", "is not running")

	launch(t, dataDir, "--load-extension="+extensionPath(e))
	awaitBrowsers(t, e, 1)
	wantHealthy(t, e, "manifest", "binary", "extension", "websocket", "debugger", "settings")
	if report := e.Must("doctor"); strings.Count(report, "\nnote ") != 1 {
		t.Errorf("only the lack of a model deserves a note:\n%s", report)
	}

	t.Run("its host finds the stored key and secrets", func(t *testing.T) {
		e, site, server := e.For(t), rig.NewSite(t), modelServer(t, "right-key")
		defer e.Must("config", "set", "model.provider", "none")
		e.Must("config", "set", "model.base_url", server.A+"/v1")
		e.Must("config", "set", "model.name", "stand-in")
		pipe(t, e, "right-key\n", "config", "set", "model.key")
		pipe(t, e, "p@ss wörd\r\n", "secret", "set", "pin", "--origin", site.A)
		page := site.Page("/", `<input type="password" aria-label="PIN" onchange="log(this.value)">`)

		e.Run("run", "look at the page", "--start", page, "--max-steps", "2")
		if keys := server.Take(); len(keys) == 0 || keys[0] != "Bearer right-key" {
			t.Errorf("the model's server got the keys %q", keys)
		}
		e.Must("open", page)
		e.Must("fill", "--css", "input", "--secret", "pin")
		e.Must("press", "Tab")
		site.Expect("p@ss wörd")
	})

	t.Run("a denied site holds from the next action", func(t *testing.T) {
		e, site := e.For(t), rig.NewSite(t)
		site.Handle("/", func(http.ResponseWriter, *http.Request) { site.Log("visited") })
		e.Must("config", "add", "sites.deny", site.A)
		if r := e.Run("open", site.A); r.Code != 6 || len(site.Events()) > 0 {
			t.Errorf("got %+v, and the site %q", r, site.Events())
		}
	})

	for file, leg := range map[string]string{
		manifest: "manifest", filepath.Join(e.Home, "bin", "errand"): "binary", filepath.Join(e.Home, "extension", "worker", "main.js"): "extension",
	} {
		t.Run("doctor names a lost "+leg+", and install mends it", func(t *testing.T) {
			e := e.For(t)
			must(t, os.Remove(file))
			wantBroken(t, e, leg, "errand install")
			e.Must("install")
			wantHealthy(t, e, leg)
		})
	}

	t.Run("uninstall keeps the runs unless asked", func(t *testing.T) {
		e := e.For(t)
		gone := func(path string) bool {
			_, err := os.Stat(path)
			return errors.Is(err, fs.ErrNotExist)
		}
		at := func(name string) string { return filepath.Join(e.Home, name) }
		e.Must("uninstall", "--user-data-dir", dataDir)
		if !gone(manifest) || !gone(at("bin")) || !gone(at("extension")) || gone(at("runs")) || gone(at("vault.json")) {
			t.Error("uninstall must remove the manifest, the binary and the extension, and nothing else")
		}
		e.Must("uninstall", "--purge")
		if !gone(at("runs")) || !gone(at("vault.json")) || !gone(at("config.json")) || gone(dataDir) {
			t.Error("--purge must remove errand's data, and nothing else")
		}
	})
}

func TestTwoBrowsersAreChosenByNameAndNeverGuessed(t *testing.T) {
	rig.Also(t)
	e, site := rig.NewHome(t), rig.NewSite(t)
	site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		site.Log(r.UserAgent())
		site.Write(w, "<h1>Hello</h1>")
	})
	quit := map[string]func(){}
	for _, name := range []string{"work", "home"} {
		quit[name] = launch(t, install(t, e, name), "--load-extension="+extensionPath(e), "--user-agent="+name)
	}
	awaitBrowsers(t, e, 2)

	if r := e.Run("open", site.A); r.Code != 2 || !strings.Contains(r.Stdout, "work-") || !strings.Contains(r.Stdout, "home-") {
		t.Errorf("with no browser named: %+v", r)
	}
	if r := e.Run("open", site.A, "--browser", "edge"); r.Code != 8 {
		t.Errorf("with an absent browser named: %+v", r)
	}
	e.Must("open", site.A, "--browser", "work")
	e.With("ERRAND_BROWSER=home").Must("open", site.A)
	site.Expect("work", "home")

	quit["home"]()
	awaitBrowsers(t, e, 1)
	wantHealthy(t, e, "debugger")
	if broken, _ := doctor(t, e, "--browser", "home"); len(broken) != 1 || broken[0].Browser != "home" {
		t.Errorf("asked about the closed browser, doctor finds %+v", broken)
	}
}

func TestInstallNeverRegistersSeveralBrowsersUnasked(t *testing.T) {
	e := rig.NewHome(t)
	user := t.TempDir()
	for _, name := range []string{"vivaldi", "brave"} {
		must(t, os.WriteFile(filepath.Join(user, name), nil, 0o700))
	}
	e = e.With("HOME="+user, "XDG_CONFIG_HOME=", "PATH="+user)
	for _, args := range [][]string{{"install"}, {"install", "--browser", "firefox"}, {"install", "--user-data-dir", ""}} {
		if r := e.Run(args...); r.Code != 2 {
			t.Errorf("%q: %+v", args, r)
		}
	}
	if entries, _ := os.ReadDir(user); len(entries) != 2 {
		t.Errorf("the user's folder now has %v", entries)
	}
}

func TestTheOwnBrowserLoadsTheExtensionOverAPipeForGoogleChrome(t *testing.T) {
	e := rig.NewHome(t)
	program := filepath.Join(e.Home, "google-chrome")
	// As Google's builds do, this one ignores --load-extension.
	script := "#!/bin/sh\nfor arg; do shift; case $arg in --load-extension=*) ;; *) set -- \"$@\" \"$arg\";; esac; done\nexec '" + chromium(t) + "' \"$@\"\n"
	must(t, os.WriteFile(program, []byte(script), 0o700))
	e = e.With("ERRAND_CHROME=" + program)
	e.StartBrowser(rig.Options{})
	wantHealthy(t, e, "debugger")

	var again struct{ Started bool }
	if code := e.JSON(&again, "browser", "start", "--headless"); code != 0 || again.Started {
		t.Errorf("a second start exits with %d and says %+v", code, again)
	}
	e.Must("browser", "stop")
	if names := connected(e); len(names) > 0 {
		t.Errorf("after stop, %q is connected", names)
	}
}
