// Package script holds the JavaScript that errand runs in pages.
//
// The files under page/ run in an isolated world that the page's own scripts
// cannot see or change. Those under standin/ run in the page's own world, the
// only place where its calls to print, to ask for a permission or to copy can be met.
//
// All are ES modules, so that the type checker and the linter see them as they
// are. A page gets each folder joined into one block.
package script

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"errand/internal/money"
)

//go:embed page/*.js standin/*.js
var files embed.FS

// Source returns the script. It defines one global function, errand(name, ...args).
var Source = sync.OnceValue(func() string {
	// A form's field that is called "matches" hides the form's method. page/nodes.js defines these names.
	unhidden := strings.NewReplacer(".matches(", ".builtIn_matches(", ".closest(", ".builtIn_closest(", "'CURRENCY_SIGNS_HERE'", strconv.Quote(money.Signs()))
	return "'use strict';\nif (typeof errand !== 'function') {\n" + unhidden.Replace(join("page")) + "}\n"
})

var standIns = sync.OnceValue(func() string { return join("standin") })

// StandIns returns the script for a page's own world. It reports through the
// binding, and takes the host's calls through a global that handle names. In a confined tab it makes new tabs wait.
func StandIns(binding, handle string, confined bool) string {
	return fmt.Sprintf("(() => {\n'use strict';\n%sinstall(%q, %q, %t);\n})()", standIns(), binding, handle, confined)
}

// join returns a folder's modules as one. They run nothing of each other's while they load, so
// only the place of main.js matters. In a strict block, a name that two of them declare is a syntax error.
func join(folder string) string {
	names, _ := fs.Glob(files, folder+"/*.js") // the pattern is well formed
	linkage := regexp.MustCompile(`(?m)^import [^;]*;\n|^export |^\s*//.*\n|(?s:/\*\*.*?\*/)`)
	var source strings.Builder
	add := func(name string) {
		text, _ := files.ReadFile(name) // it is embedded
		source.Write(linkage.ReplaceAll(text, nil))
	}
	entry := folder + "/main.js"
	for _, name := range names {
		if name != entry {
			add(name)
		}
	}
	add(entry)
	return source.String()
}
