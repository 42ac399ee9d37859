//go:build apps

package apps

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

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

// serve starts the application under testdata/name, and opens a path of it in an ordinary tab.
func serve(t *testing.T, name, path string) *app {
	if *busy {
		occupyCores(t)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	port := fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
	a := &app{t: t, url: "http://127.0.0.1:" + port, data: t.TempDir(), ready: "document.readyState === 'complete'"}
	a.home = a.url + path

	log, err := os.Create(filepath.Join(installed(), name+".log"))
	if err != nil {
		t.Fatalf("%v; `make eval-apps` installs the applications", err)
	}
	defer log.Close()
	server := exec.Command(filepath.Join("testdata", name, "serve"), installed(), a.data, port)
	server.Stdout, server.Stderr = log, log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
		fmt.Printf("\n%s\n%s\n", name, a.tally)
	})
	rig.Eventually(t, name+", whose output is in "+log.Name(), func() bool {
		response, err := http.Get(a.home)
		return err == nil && response.Body.Close() == nil
	})

	a.errand = rig.Start(t, rig.Options{})
	a.errand.Must("consent", "give", "--borrow", a.url)
	a.tab = a.errand.Page(a.home)
	return a
}

// signIn fills the sign-in form as the person does. It takes selectors, and no user for a form that asks for none.
func (a *app) signIn(user, secret, button string) {
	if user != "" {
		a.tab.Type(user, "sam")
	}
	a.tab.Type(secret, password)
	a.tab.Click(button)
	a.tab.WaitFor(fmt.Sprintf("document.readyState === 'complete' && !document.querySelector(%q)", secret))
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
