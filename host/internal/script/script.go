// Package script holds the JavaScript that errand runs in pages, in an isolated
// world that the page's own scripts cannot see or change.
//
// The files under page/ are ES modules, so that the type checker and the linter
// see them as they are. A page gets them joined into one block.
package script

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"
)

//go:embed page/*.js
var files embed.FS

const entry = "page/main.js"

// Source returns the script. It defines one global function, errand(name, ...args).
var Source = sync.OnceValue(func() string {
	names, _ := fs.Glob(files, "page/*.js") // the pattern is well formed
	linkage := regexp.MustCompile(`(?m)^import [^;]*;\n|^export |^\s*//.*\n|(?s:/\*\*.*?\*/)`)

	// Modules run nothing of each other's while they load, so only the entry's place
	// matters. In a strict block, a name that two of them declare is a syntax error.
	var source strings.Builder
	add := func(name string) {
		text, _ := files.ReadFile(name) // it is embedded
		source.Write(linkage.ReplaceAll(text, nil))
	}
	source.WriteString("'use strict';\nif (typeof errand !== 'function') {\n")
	for _, name := range names {
		if name != entry {
			add(name)
		}
	}
	add(entry)
	source.WriteString("}\n")
	return source.String()
})
