package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// pdfium is for the build of PDFium that go-pdfium embeds, whose module has only its own licence.
const pdfium = `PDFium
======

errand reads PDFs with PDFium, copyright The PDFium Authors, under the Apache License 2.0, whose text is above.
Its source, and the licences of the libraries inside it, are at https://pdfium.googlesource.com/pdfium.
Portions are copyright The FreeType Project (www.freetype.org), and based in part on the work of the Independent JPEG Group.
`

// notices returns the licences of the modules in a target's binary, which ask to go with it.
// That of Go itself is the one that the modules of golang.org/x have.
func notices(system, processor string) ([]byte, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	list, err := goCommand(system, processor, "list", "-deps", "-f", format, mainPackage).Output()
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, module := range slices.Compact(slices.Sorted(strings.Lines(string(list)))) {
		name, dir, _ := strings.Cut(strings.TrimSpace(module), " ")
		licence, err := licenceIn(dir)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "%s\n%s\n\n%s\n", name, strings.Repeat("=", len(name)), licence)
	}
	return append(text, pdfium...), nil
}

func licenceIn(dir string) (string, error) {
	var text []byte
	for _, pattern := range []string{"LICEN[CS]E*", "Licen[cs]e*", "COPYING*", "NOTICE*"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // it fails only for a bad pattern
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return "", err
			}
			text = append(text, data...)
		}
	}
	if len(text) == 0 {
		return "", fmt.Errorf("%s has no licence file", dir)
	}
	return string(text), nil
}
