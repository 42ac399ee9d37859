// Command dist builds errand's archives into dist/: one for each system and
// processor, the extension as the Chrome Web Store takes it, and their
// checksums. Run it from the repository's folder, as `make dist` does.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"errand/extension"
)

const out, mainPackage = "dist", "errand/host/cmd/errand"

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	if err := os.Mkdir(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	save := func(name string, data []byte) error {
		fmt.Println(filepath.Join(out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		return os.WriteFile(filepath.Join(out, name), data, 0o644)
	}

	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			name, data, err := release(system, processor)
			if err == nil {
				err = save(name, data)
			}
			if err != nil {
				return fmt.Errorf("%s/%s: %w", system, processor, err)
			}
		}
	}
	data, err := storeZip()
	if err == nil {
		err = save("errand-extension-"+extension.Version()+".zip", data)
	}
	if err != nil {
		return err
	}
	return save("SHA256SUMS", sums)
}

// release returns an archive that unpacks to one folder, with the binary and its documents.
func release(system, processor string) (name string, data []byte, err error) {
	program, pack, ext := "errand", tarGz, ".tar.gz"
	if system == "windows" {
		program, pack, ext = "errand.exe", zipped, ".zip"
	}
	binary, err := compile(system, processor)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("errand-%s-%s-%s", extension.Version(), system, processor)
	files, err := collect(folder, os.DirFS("."), "README.md", "LICENSE", "docs")
	if err != nil {
		return "", nil, err
	}
	licences, err := notices(system, processor)
	if err != nil {
		return "", nil, err
	}
	files[folder+"/"+program] = file(0o755, binary)
	files[folder+"/NOTICES"] = file(0o644, licences)
	data, err = pack(files)
	return folder + ext, data, err
}

func compile(system, processor string) ([]byte, error) {
	path := filepath.Join(out, "binary")
	defer os.Remove(path)
	if err := goCommand(system, processor, "build", "-trimpath", "-ldflags=-s -w", "-o", path, mainPackage).Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func goCommand(system, processor string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	cmd.Stderr = os.Stderr
	return cmd
}
