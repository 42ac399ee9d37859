//go:build apps

package apps

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"errand/e2e/internal/rig"
)

const password = "correct-horse"

func TestMain(m *testing.M) { rig.Main(m) }

// An app is one application, served from fresh data, with a browser of its own.
type app struct {
	t      *testing.T
	errand *rig.Errand
	// url is its root, and data the folder that it keeps everything in.
	url, data string
	// tab is the person's own, in which they have signed in, and home is where each errand starts in it.
	tab  *rig.Target
	home string
	// ready is a script's condition for the home page having drawn itself.
	ready string
	// discard is a script that keeps the page from asking about what a failed errand left unsaved.
	discard string
	tally   tally
}

func installed() string { return filepath.Join(rig.Root(), ".eval", "apps") }

// reservePort returns a port that stays free while an application starts. The system hands out none this low
// by itself, and holding its UDP twin keeps it from the other runs.
func reservePort(t *testing.T) string {
	for range 100 {
		port := fmt.Sprint(20000 + rand.N(10000))
		twin, err := net.ListenPacket("udp", "127.0.0.1:"+port)
		if err != nil {
			continue
		}
		t.Cleanup(func() { twin.Close() })
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			listener.Close()
			return port
		}
	}
	t.Fatal("no port from 20000 to 29999 is free")
	return ""
}

// launch starts the application under testdata/name, and returns its root and the folder that it keeps everything in.
func launch(t *testing.T, name string) (url, data string) {
	if _, err := os.Stat(installed()); err != nil {
		t.Fatalf("%v; `make eval-apps` installs the applications", err)
	}
	port := reservePort(t)
	url, data = "http://127.0.0.1:"+port, t.TempDir()
	log, err := os.Create(filepath.Join(t.TempDir(), name+".log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	server := exec.Command(filepath.Join("testdata", name, "serve"), installed(), data, port)
	server.Stdout, server.Stderr = log, log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() {
		ended <- server.Wait()
		close(ended)
	}()
	t.Cleanup(func() {
		_ = server.Process.Kill()
		<-ended
	})
	// Several may be starting on a busy machine.
	for deadline := time.After(5 * rig.Patience); ; {
		if response, err := http.Get(url); err == nil {
			response.Body.Close()
			return url, data
		}
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case err = <-ended:
		case <-deadline:
			err = os.ErrDeadlineExceeded
		}
		output, _ := os.ReadFile(log.Name())
		t.Fatalf("%s did not start: %v\n%s", name, err, output)
	}
}

// serve launches an application, and signs in at a path of it in an ordinary tab.
func serve(t *testing.T, name, path string) *app {
	if *busy {
		occupyCores(t)
	}
	a := &app{t: t, ready: "document.readyState === 'complete'"}
	a.url, a.data = launch(t, name)
	a.home = a.url + path
	t.Cleanup(func() { fmt.Printf("\n%s\n%s\n", name, a.tally) })

	a.errand = rig.Start(t, rig.Options{})
	a.errand.Must("consent", "give", "--borrow", a.url)
	a.tab = a.errand.Page(a.home)
	signInForms[name].fill(a.tab)
	return a
}

// A signInForm is where an application asks who is there: a path, and selectors. One form asks for no user.
type signInForm struct{ path, user, secret, button string }

var signInForms = map[string]signInForm{
	"django":    {"/admin/", "#id_username", "#id_password", "[type=submit]"},
	"dokuwiki":  {"/doku.php?id=start", "[name=u]", "[name=p]", "#dw__login [type=submit]"},
	"jupyter":   {"/login?next=/api/status", "", "#password_input", "#login_submit"},
	"mediawiki": {"/index.php?title=Special:UserLogin", "#wpName1", "#wpPassword1", "#wpLoginAttempt"},
	"node-red":  {"/", "#node-dialog-login-username", "#node-dialog-login-password", "#node-dialog-login-submit"},
}

// fill signs in as the person does.
func (f signInForm) fill(tab *rig.Target) {
	if f.user != "" {
		tab.Type(f.user, "sam")
	}
	tab.Type(f.secret, password)
	tab.Click(f.button)
	tab.WaitFor(fmt.Sprintf("document.readyState === 'complete' && !document.querySelector(%q)", f.secret))
}

// file returns what a file in the application's folder holds, or "" if there is none.
func (a *app) file(path string) string {
	data, _ := os.ReadFile(filepath.Join(a.data, path))
	return string(data)
}

// attachment writes a file to upload, which holds its own name, and returns its path.
func (a *app) attachment(name string) string {
	path := filepath.Join(a.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(name), 0o600); err != nil {
		a.t.Fatal(err)
	}
	return path
}
