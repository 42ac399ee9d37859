package api

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"errand/host/internal/state/home"
	"errand/protocol"
)

func TestABrowserIsChosenByNameAndNeverGuessed(t *testing.T) {
	dir := home.Dir(t.TempDir())
	if _, err := Find(dir, ""); protocol.ReasonOf(err) != protocol.ReasonUnavailable {
		t.Errorf("with none connected: %v", err)
	}
	for _, name := range []string{"chrome-aaaa", "chrome-bbbb", "edge-cccc", "edge-beta-dddd"} {
		host(t, dir, name, same)
	}
	for name, want := range map[string]string{
		"chrome-bbbb": "chrome-bbbb",
		"edge":        "edge-cccc",
		"chrome":      "invalid",
		"":            "invalid",
		"ed":          "unavailable",
	} {
		h, err := Find(dir, name)
		if got := h.Name + string(protocol.ReasonOf(err)); got != want || err != nil && !strings.Contains(err.Error(), "chrome-aaaa, chrome-bbbb") {
			t.Errorf("Find(%q) = %q, %v; want %s", name, h.Name, err, want)
		}
	}
}

func TestTheSocketIsPrivateHoweverLongTheHomesPath(t *testing.T) {
	for _, folder := range []string{"h", strings.Repeat("long", 50)} {
		client := host(t, home.Dir(filepath.Join(t.TempDir(), folder)), "test", same)
		if got, err := echo.Call(t.Context(), client, "hi"); got != "hi" {
			t.Errorf("got %q, %v", got, err)
		}
		for _, path := range []string{client.Host.Socket, filepath.Dir(client.Host.Socket)} {
			if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s has mode %v", path, info.Mode())
			}
		}
	}
}

func TestAKilledHostIsClearedAway(t *testing.T) {
	dir := home.Dir(filepath.Join(t.TempDir(), strings.Repeat("long", 50)))
	l, err := Listen(dir, "dead")
	if err != nil {
		t.Fatal(err)
	}
	socket := l.(*listener).Listener.(*net.UnixListener)
	socket.SetUnlinkOnClose(false)
	socket.Close()

	if hosts, err := Hosts(dir); len(hosts) != 0 || err != nil {
		t.Errorf("got %v, %v", hosts, err)
	}
	notices, _ := os.ReadDir(dir.Hosts())
	if _, err := os.Stat(l.(*listener).shortDir); len(notices) != 0 || err == nil {
		t.Errorf("left behind: %v, and the socket's folder: %t", notices, err == nil)
	}
}
