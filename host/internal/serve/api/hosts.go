package api

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errand/host/internal/state/home"
	"errand/internal/seq"
	"errand/protocol"
)

// maxSocketPath is the longest path that every system takes for a socket.
const maxSocketPath = 103

// A Host is a running host, as it announces itself. There is one for each
// connected browser profile.
type Host struct {
	Version int `json:"version"`
	// Name is what --browser takes, such as "chrome-3fa9".
	Name   string `json:"name"`
	PID    int    `json:"pid"`
	Socket string `json:"socket"`
}

// browser is the host's name without the profile's part.
func (h Host) browser() string { return h.Name[:max(strings.LastIndex(h.Name, "-"), 0)] }

func (h Host) dial() (*net.UnixConn, error) {
	return net.DialUnix("unix", nil, &net.UnixAddr{Net: "unix", Name: h.Socket})
}

// Listen opens a socket in an owner-only folder and announces it under the
// name. Closing the listener takes both away.
func Listen(dir home.Dir, name string) (net.Listener, error) {
	if err := home.MakeDir(dir.Hosts()); err != nil {
		return nil, err
	}
	id := strings.ToLower(rand.Text()[:8])
	l := &listener{announcement: filepath.Join(dir.Hosts(), id+".json")}
	socket := filepath.Join(dir.Hosts(), id+".sock")
	var err error
	if len(socket) > maxSocketPath {
		if l.shortDir, err = makeShortDir(); err != nil {
			return nil, err
		}
		socket = filepath.Join(l.shortDir, "s")
	}
	if l.Listener, err = net.Listen("unix", socket); err != nil {
		l.removeFiles()
		return nil, err
	}
	announcement, err := json.Marshal(Host{Version: Version, Name: name, PID: os.Getpid(), Socket: socket})
	if err := errors.Join(err, os.Chmod(socket, 0o600), home.WriteFile(l.announcement, announcement)); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// makeShortDir makes a private folder for a socket whose path in the home would be too long.
func makeShortDir() (string, error) {
	base := os.TempDir()
	if len(base)+len("/errand-4294967295/s") > maxSocketPath {
		base = "/tmp"
	}
	dir, err := os.MkdirTemp(base, "errand-")
	if err != nil {
		return "", err
	}
	return dir, home.MakeDir(dir)
}

type listener struct {
	net.Listener
	announcement, shortDir string
}

func (l *listener) Close() error {
	defer l.removeFiles()
	return l.Listener.Close()
}

func (l *listener) removeFiles() {
	os.Remove(l.announcement)
	if l.shortDir != "" {
		os.Remove(l.shortDir)
	}
}

// Hosts lists the hosts that take calls, by name. It clears away what dead
// ones left behind.
func Hosts(dir home.Dir) ([]Host, error) {
	entries, err := os.ReadDir(dir.Hosts())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var hosts []Host
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		if h, ok := probe(filepath.Join(dir.Hosts(), entry.Name())); ok {
			hosts = append(hosts, h)
		}
	}
	slices.SortFunc(hosts, func(a, b Host) int { return cmp.Compare(a.Name, b.Name) })
	return hosts, nil
}

// probe reads a host's announcement and tries its socket. It deletes the files of a host that is dead.
func probe(announcement string) (Host, bool) {
	var h Host
	data, err := os.ReadFile(announcement)
	if err != nil || json.Unmarshal(data, &h) != nil {
		return h, false
	}
	conn, err := h.dial()
	if err == nil {
		conn.Close()
		return h, true
	}
	if errors.Is(err, errRefused) || errors.Is(err, fs.ErrNotExist) {
		os.Remove(announcement)
		os.Remove(h.Socket)
		if dir := filepath.Dir(h.Socket); dir != filepath.Dir(announcement) {
			os.Remove(dir)
		}
	}
	return h, false
}

// Find returns the one host that the name selects: by its whole name, or by the
// browser's part of it ("chrome" for "chrome-3fa9"). The empty name selects all.
// It never picks among several.
func Find(dir home.Dir, name string) (Host, error) {
	all, err := Hosts(dir)
	if err != nil {
		return Host{}, protocol.ReasonUnavailable.Errorf("cannot look for a browser: %v", err)
	}
	if len(all) == 0 {
		return Host{}, protocol.ReasonUnavailable.Errorf(
			"no browser is connected; open the one you installed errand in, or run `errand browser start` (`errand doctor` finds the cause)")
	}
	found := seq.Filter(all, func(h Host) bool { return name == "" || h.Name == name || h.browser() == name })
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return Host{}, protocol.ReasonUnavailable.Errorf("no browser named %q is connected; there is %s", name, names(all))
	default:
		return Host{}, protocol.ReasonInvalid.Errorf("several browsers are connected; choose one with --browser: %s", names(found))
	}
}

func names(hosts []Host) string {
	return strings.Join(seq.Map(hosts, func(h Host) string { return h.Name }), ", ")
}
