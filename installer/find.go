package installer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// programVariable names the environment variable that chooses the program for errand's own browser.
const programVariable = "ERRAND_CHROME"

// A Browser is an installed browser.
type Browser struct {
	brand
	Program string
	// sandbox is "Snap" or "Flatpak" for a browser that cannot start programs outside its package.
	sandbox string
}

// Usable returns nil if the browser can start errand's host, and otherwise says why it cannot.
func (b Browser) Usable() error {
	if b.sandbox == "" {
		return nil
	}
	return fmt.Errorf("%s is installed as a %s, whose sandbox keeps it from starting errand: "+
		"install a browser from its maker's .deb or .rpm package, or from your distribution's own packages", b.Title, b.sandbox)
}

// Browsers lists the installed browsers, one for each brand. A copy in a
// sandbox is listed only when there is no other.
func (in Installation) Browsers() []Browser {
	var found []Browser
	for _, brand := range brands() {
		if b := in.find(brand); b.Program != "" {
			found = append(found, b)
		}
	}
	return found
}

func (s system) find(brand brand) Browser {
	var sandboxed Browser
	for _, root := range s.programRoots() {
		for _, name := range brand.on(s).programs {
			program := filepath.Join(root, filepath.FromSlash(name))
			if !filepath.IsAbs(root) || !s.isProgram(program) {
				continue
			}
			b := Browser{brand: brand, Program: program, sandbox: s.sandbox(program)}
			if b.sandbox == "" {
				return b
			}
			sandboxed = b
		}
	}
	if s.os != "linux" || sandboxed.Program != "" {
		return sandboxed
	}
	for _, root := range []string{filepath.Join(s.root, "/var/lib"), filepath.Join(s.home, ".local/share")} {
		if program := filepath.Join(root, "flatpak/exports/bin", brand.flatpak); s.isProgram(program) {
			return Browser{brand: brand, Program: program, sandbox: "Flatpak"}
		}
	}
	return Browser{}
}

// sandbox names the sandbox that a program runs in, if any.
func (s system) sandbox(program string) string {
	if s.os != "linux" {
		return ""
	}
	target, _ := filepath.EvalSymlinks(program)
	// Ubuntu's chromium-browser is a script that only starts the Snap.
	script := scriptText(program)
	switch {
	case strings.Contains(program, "/snap/bin/"), filepath.Base(target) == "snap", bytes.Contains(script, []byte("exec /snap/bin/")):
		return "Snap"
	case strings.Contains(program, "/flatpak/exports/"), bytes.Contains(script, []byte("flatpak run")):
		return "Flatpak"
	}
	return ""
}

// scriptText returns the start of a program, or nil if it is not a script.
func scriptText(program string) []byte {
	f, err := os.Open(program)
	if err != nil {
		return nil
	}
	defer f.Close()
	text, _ := io.ReadAll(io.LimitReader(f, 16<<10))
	if !bytes.HasPrefix(text, []byte("#!")) {
		return nil
	}
	return text
}

// Find returns the browser that errand starts as its own: the one that
// ERRAND_CHROME names, or else the first usable one.
func (in Installation) Find() (Browser, error) {
	if program := in.getenv(programVariable); program != "" {
		return in.browserAt(program)
	}
	var unusable error
	for _, b := range in.Browsers() {
		err := b.Usable()
		if err == nil {
			return b, nil
		}
		unusable = errors.Join(unusable, err)
	}
	if unusable != nil {
		return Browser{}, unusable
	}
	return Browser{}, fmt.Errorf("found no Chromium, Chrome, Edge, Brave or Vivaldi: %s, or set %s to a browser's program", in.installHint(), programVariable)
}

// browserAt describes the browser at a path, or with a name on the PATH.
func (s system) browserAt(given string) (Browser, error) {
	program, _ := filepath.Abs(given)
	if filepath.Base(given) == given {
		for _, root := range s.programRoots() {
			if p := filepath.Join(root, given); filepath.IsAbs(p) && s.isProgram(p) {
				program = p
				break
			}
		}
	}
	if s.os == "darwin" && filepath.Ext(program) == ".app" {
		program = filepath.Join(program, "Contents", "MacOS", strings.TrimSuffix(filepath.Base(program), ".app"))
	}
	if !s.isProgram(program) {
		return Browser{}, fmt.Errorf("%s is %q, which is not a program: set it to the path of a Chromium-based browser, or unset it", programVariable, given)
	}
	b := Browser{brand: brandOf(program), Program: program, sandbox: s.sandbox(program)}
	return b, b.Usable()
}

// brandOf tells a brand from its program's path. Whatever it does not know, Chrome for Testing included, is Chromium.
func brandOf(program string) brand {
	target, _ := filepath.EvalSymlinks(program)
	paths := strings.NewReplacer("-", "", " ", "", "/", "", `\`, "").Replace(strings.ToLower(program + "|" + target))
	for _, b := range brands() {
		if strings.Contains(paths, strings.ToLower(strings.ReplaceAll(b.Title, " ", ""))) && !strings.Contains(paths, "fortesting") && b.Name != "chromium" {
			return b
		}
	}
	return brands()[0]
}

func (s system) installHint() string {
	switch s.os {
	case "darwin":
		return "install one (brew install --cask google-chrome)"
	case "windows":
		return "install one (winget install Google.Chrome)"
	default:
		return "install one (sudo apt install chromium on Debian, sudo dnf install chromium on Fedora, Google's .deb on Ubuntu)"
	}
}
