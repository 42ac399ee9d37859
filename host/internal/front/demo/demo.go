// Package demo is the small account site that `errand demo` runs its task on.
// It is an ordinary site, with a session cookie and a form, and nothing else in
// errand knows of it.
package demo

import (
	"crypto/rand"
	"embed"
	"html/template"
	"net/http"
	"sync/atomic"
	"time"
)

// Task is what the demo asks of errand.
const Task = "cancel the subscription and confirm the page says cancelled"

const cookieName = "demo_session"

//go:embed account.html style.css
var files embed.FS

// A Site is one person's account with a streaming service.
type Site struct {
	http.Handler
	session       string
	page          *template.Template
	cancellations atomic.Int64
}

// New returns a site whose subscription is active.
func New() *Site {
	s := &Site{session: rand.Text(), page: template.Must(template.ParseFS(files, "account.html"))}
	mux := http.NewServeMux()
	mux.Handle("GET /style.css", http.FileServerFS(files))
	mux.HandleFunc("GET /{$}", s.signIn)
	mux.HandleFunc("GET /account", s.signedIn(s.show("account")))
	mux.HandleFunc("GET /invoices", s.signedIn(s.show("invoices")))
	mux.HandleFunc("POST /subscription/cancel", s.signedIn(s.cancel))
	s.Handler = http.NewCrossOriginProtection().Handler(mux)
	return s
}

// Cancellations counts the cancellations that have arrived.
func (s *Site) Cancellations() int { return int(s.cancellations.Load()) }

// signIn stands for the sign-in that a person's own browser would already have.
func (s *Site) signIn(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{Name: cookieName, Value: s.session, HttpOnly: true, SameSite: http.SameSiteLaxMode})
	http.Redirect(w, r, "/account", http.StatusSeeOther)
}

func (s *Site) signedIn(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie(cookieName); err != nil || cookie.Value != s.session {
			http.Error(w, "You are not signed in.", http.StatusUnauthorized)
			return
		}
		next(w, r)
	}
}

func (s *Site) cancel(w http.ResponseWriter, r *http.Request) {
	s.cancellations.Add(1)
	http.Redirect(w, r, "/account", http.StatusSeeOther)
}

func (s *Site) show(section string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		now := time.Now()
		month := func(offset int) string {
			return time.Date(now.Year(), now.Month()+time.Month(offset), 1, 0, 0, 0, 0, time.UTC).Format("2 January 2006")
		}
		w.Header().Set("Cache-Control", "no-store")
		err := s.page.Execute(w, map[string]any{
			"Section": section, "Active": s.Cancellations() == 0,
			"Next": month(1), "Invoices": []string{month(0), month(-1), month(-2)},
		})
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
}
