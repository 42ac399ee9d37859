package installer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"errand/extension"
)

// A Fault is a broken part of an installation, with its fix.
type Fault struct {
	Problem, Fix string
}

func (f *Fault) Error() string { return f.Problem }

// reinstall returns a fault that installing again fixes.
func reinstall(r Registration, format string, args ...any) error {
	return &Fault{Problem: fmt.Sprintf(format, args...), Fix: "Run `errand install --browser " + r.Name + "`."}
}

// CheckManifest reads the host's manifest as the browser would, and returns the program that it names.
func (in Installation) CheckManifest(r Registration) (program string, err error) {
	path, err := in.manifestPath(r)
	if err != nil || path == "" {
		return "", reinstall(r, "the registry key %s is missing", keyPath(r))
	}
	m, err := readManifest(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && r.Key == "" && !exists(r.DataDir):
		return "", &Fault{Problem: "the browser's data folder " + r.DataDir + " is gone",
			Fix: fmt.Sprintf("Run `errand install --browser %s`, or `errand uninstall --browser %[1]s` if you no longer use it.", r.Name)}
	case errors.Is(err, fs.ErrNotExist):
		return "", reinstall(r, "%s is missing", path)
	case err != nil:
		return "", reinstall(r, "%s cannot be read: %v", path, err)
	case m.Name != extension.HostName, m.Type != "stdio", !slices.Contains(m.AllowedOrigins, extension.Origin+"/"):
		return "", reinstall(r, "%s does not let errand's extension start the host", path)
	case !in.isProgram(m.Path):
		return "", reinstall(r, "%s names %s, which is missing or cannot be run", path, m.Path)
	case filepath.Dir(m.Path) != filepath.Dir(r.Launcher):
		return "", reinstall(r, "%s starts another copy of errand, %s, with another home", path, m.Path)
	}
	return m.Path, nil
}

// CheckBinary starts a manifest's program with no environment, as a browser may, and expects it to be this version.
func (in Installation) CheckBinary(ctx context.Context, r Registration, program, version string) error {
	if !exists(in.Binary()) {
		return reinstall(r, "%s is missing", in.Binary())
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.Env, cmd.Stderr, cmd.WaitDelay = []string{}, &complaint, time.Second
	out, err := cmd.Output()
	if err != nil {
		return reinstall(r, "%s does not start (%v): %.200s", in.Binary(), err, bytes.TrimSpace(complaint.Bytes()))
	}
	found, ok := strings.CutPrefix(strings.TrimSpace(string(out)), "errand ")
	if !ok {
		return reinstall(r, "%s does not answer as errand does", in.Binary())
	}
	if found != version {
		return &Fault{Problem: fmt.Sprintf("the browser starts errand %.60s, and this is errand %s", found, version), Fix: "Run `errand install` with the newer of the two."}
	}
	return nil
}

// CheckExtension compares the unpacked extension with that of this build.
func (in Installation) CheckExtension() error {
	files, err := extensionFiles()
	stale := outdated(in.Extension(), files)
	if err != nil || len(stale) == 0 {
		return err
	}
	problem := fmt.Sprintf("%s has files that are missing or not of this version, such as %s", in.Extension(), stale[0])
	if !exists(in.Extension()) {
		problem = in.Extension() + " is missing"
	}
	return &Fault{Problem: problem, Fix: "Run `errand install`, then reload errand on the browser's extensions page."}
}
