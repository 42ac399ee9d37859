// Package sites holds the evaluation's made-up websites and their tasks. All
// that a site stores is one map of facts, so a task is graded by comparing the
// facts that changed with those that it asked to change.
package sites

import (
	"bytes"
	"embed"
	"html/template"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed pages
var pages embed.FS

// Facts are a site's state, under keys such as "cart/Mug". An empty value is no fact.
type Facts map[string]string

// A Fact is one of the facts under a prefix, with its value cut at each "|".
type Fact struct {
	Key    string
	Fields []string
}

// Under returns the facts whose keys have the prefix, in order and without it.
func (f Facts) Under(prefix string) (under []Fact) {
	for _, key := range slices.Sorted(maps.Keys(f)) {
		if rest, ok := strings.CutPrefix(key, prefix); ok && f[key] != "" {
			under = append(under, Fact{rest, strings.Split(f[key], "|")})
		}
	}
	return under
}

// A site is a set of pages, in pages/NAME.html, and the changes that they can post.
type site struct {
	name    string
	facts   Facts
	data    any // what its pages show besides the facts
	changes map[string]change
	tasks   []Task
}

// A change applies a posted form to the facts.
type change func(f Facts, form url.Values) reply

// A reply is a notice. A script gets it with the status, and a plain form on the next page.
type reply struct {
	next, notice string
	status       int
}

// A World is a site as one attempt at a task meets it.
type World struct {
	site  *site
	pages *template.Template

	mu     sync.Mutex
	facts  Facts
	look   look
	notice string
	at     string // the last page that was served
}

// NewWorld returns the task's site in its first state.
func NewWorld(t Task) *World {
	w := &World{site: t.site}
	w.pages = template.Must(template.New("").Funcs(template.FuncMap{
		"list": func(items ...string) []string { return items },
		"has":  func(text, part string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(part)) },
	}).ParseFS(pages, "pages/frame.html", "pages/"+t.site.name+".html"))
	w.Reset(0)
	return w
}

// Reset puts the facts back. Any redesign but 0 changes the pages' classes, ids and order.
func (w *World) Reset(redesign uint64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.facts, w.look, w.notice, w.at = maps.Clone(w.site.facts), look(redesign), "", ""
}

// slowness is how long a page's script waits for a part that it asks for with ?slow.
const slowness = 1500 * time.Millisecond

func (w *World) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("slow") {
		time.Sleep(slowness)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	out.Header().Set("Cache-Control", "no-store")
	name := strings.TrimPrefix(r.URL.Path, "/")
	switch kind, asset := assets[name]; {
	case r.Method == http.MethodPost:
		w.post(out, r, name)
	case asset:
		text, _ := pages.ReadFile("pages/" + name)
		out.Header().Set("Content-Type", kind)
		_, _ = out.Write(w.look.rename(text))
	default:
		w.get(out, r)
	}
}

var assets = map[string]string{"site.css": "text/css", "site.js": "text/javascript", "board.js": "text/javascript"}

func (w *World) post(out http.ResponseWriter, r *http.Request, name string) {
	apply := w.site.changes[name]
	if apply == nil || r.ParseForm() != nil {
		http.NotFound(out, r)
		return
	}
	reply := apply(w.facts, r.Form)
	if r.Header.Get("X-Requested-With") != "" {
		http.Error(out, reply.notice, max(reply.status, http.StatusOK))
		return
	}
	w.notice = reply.notice
	http.Redirect(out, r, reply.next, http.StatusSeeOther)
}

// A view is what a page's template is given.
type view struct {
	Facts  Facts
	Query  url.Values
	Notice string
	Data   any
}

func (w *World) get(out http.ResponseWriter, r *http.Request) {
	page := w.pages.Lookup(r.URL.Path)
	if page == nil {
		http.NotFound(out, r)
		return
	}
	var html bytes.Buffer
	err := page.Execute(&html, view{Facts: w.facts, Query: r.URL.Query(), Notice: w.notice, Data: w.site.data})
	if err == nil {
		w.notice, w.at = "", r.URL.RequestURI()
		out.Header().Set("Content-Type", "text/html; charset=utf-8")
		err = w.look.render(out, html.Bytes())
	}
	if err != nil {
		http.Error(out, err.Error(), http.StatusInternalServerError)
	}
}

// join makes one fact of a form's fields.
func join(form url.Values, names ...string) string {
	values := make([]string, len(names))
	for i, name := range names {
		values[i] = strings.TrimSpace(form.Get(name))
	}
	return strings.Join(values, "|")
}
