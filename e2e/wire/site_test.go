//go:build wire

package wire

import (
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/gorilla/websocket"
)

//go:embed testdata/assets
var assets embed.FS

// ready is the request that a page makes once its handlers, frames and workers are in place.
var ready = want{method: http.MethodGet, prefix: "/assets/logo.png"}

type request struct{ method, address, body string }

// A site serves one case on a port of its own, so that no storage or service worker outlives the case.
type site struct {
	*httptest.Server
	labelled
	placeholders *strings.Replacer

	mu       sync.Mutex
	received []request
}

func serve(c labelled) (*site, error) {
	var icons map[string]string
	if err := json.Unmarshal([]byte(asset("icons.json")), &icons); err != nil {
		return nil, fmt.Errorf("icons.json: %w", err)
	}
	s := &site{labelled: c}
	s.Server = httptest.NewUnstartedServer(s)
	pairs := []string{"{{B}}", "http://" + strings.Replace(s.Listener.Addr().String(), "127.0.0.1", "localhost", 1)}
	for name, path := range icons {
		pairs = append(pairs, "{{"+name+"}}", `<svg viewBox="0 0 24 24"><path d="`+path+`"/></svg>`)
	}
	s.placeholders = strings.NewReplacer(pairs...)
	s.Start()
	return s, nil
}

func asset(name string) string {
	data, _ := assets.ReadFile("testdata/assets/" + name)
	return string(data)
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.record(request{r.Method, r.RequestURI, string(body)})
	if websocket.IsWebSocketUpgrade(r) {
		s.listen(w, r)
		return
	}
	for _, name := range []string{"Origin", "Methods", "Headers"} {
		w.Header().Set("Access-Control-Allow-"+name, "*")
	}
	kind, content := s.content(r)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	_, _ = s.placeholders.WriteString(w, content)
}

func (s *site) content(r *http.Request) (kind, content string) {
	const app = `<script src="/assets/app.js"></script>`
	heading := "<h1>" + html.EscapeString(s.title) + "</h1>"
	isPage := r.Method == http.MethodGet && r.RequestURI == s.path
	switch path := r.URL.Path; {
	case path == "/assets/app.js":
		return "text/javascript", fmt.Sprintf("%s\nconnect(%q).then(() => {\n%sready();\n});", asset("send.js"), s.via, s.script)
	case path == "/assets/app.css":
		return "text/css", asset("app.css")
	case path == "/worker.js":
		return "text/javascript", asset("worker.js")
	case path == "/bridge":
		return "text/html", `<script src="/worker.js"></script>`
	case path == "/embed":
		return s.document(s.frame + app)
	case isPage && s.frame != "":
		return s.document(heading + s.page)
	case isPage:
		return s.document(heading + s.page + app)
	case r.Header.Get("Sec-Fetch-Mode") == "navigate":
		return s.document(heading)
	}
	return "application/json", "{}"
}

func (s *site) document(body string) (kind, content string) {
	return "text/html", fmt.Sprintf(`<!doctype html><html lang=%q><title>%s</title><link rel="stylesheet" href="/assets/app.css"><main>%s</main>`,
		s.language, html.EscapeString(s.title), body)
}

// listen records each message of a WebSocket as a request with the method WS.
func (s *site) listen(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	for {
		_, message, err := conn.ReadMessage()
		if err != nil {
			return
		}
		s.record(request{"WS", r.RequestURI, string(message)})
	}
}

func (s *site) record(r request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.received = append(s.received, r)
}

// count returns how many of the wanted requests have arrived.
func (s *site) count(wants ...want) (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, w := range wants {
		if slices.ContainsFunc(s.received, w.matches) {
			n++
		}
	}
	return n
}

func (w want) matches(r request) bool {
	return r.method == w.method && strings.HasPrefix(r.address, w.prefix) && strings.Contains(r.address+r.body, w.part)
}
