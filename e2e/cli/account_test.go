package cli

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

const cancelTask = "cancel the subscription and confirm the page says cancelled"

// account serves an account page behind a cookie, and returns the address that
// signs in. The site logs "cancellation" for each that arrives signed in.
func account(t *testing.T) (site *rig.Site, start string) {
	site = rig.NewSite(t)
	signedIn := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie("account"); err != nil {
				http.Error(w, "signed out", http.StatusUnauthorized)
				return
			}
			next(w, r)
		}
	}
	site.Handle("/in", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "account", Value: "1"})
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	})
	site.Handle("/account", signedIn(func(w http.ResponseWriter, _ *http.Request) {
		if slices.Contains(site.Events(), "cancellation") {
			site.Write(w, `<h1>Account</h1><p>Your subscription is cancelled.</p>`)
			return
		}
		site.Write(w, `<h1>Account</h1><p>Plan: Gold</p><a href=/help>Help</a>
			<form method=post action=/cancel><button>Cancel subscription</button></form>`)
	}))
	site.Handle("/cancel", signedIn(func(w http.ResponseWriter, r *http.Request) {
		site.Log("cancellation")
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	}))
	return site, site.A + "/in"
}

// stall serves a path that logs "stalled" and then never answers.
func stall(site *rig.Site, path string) {
	site.Handle(path, func(_ http.ResponseWriter, r *http.Request) {
		site.Log("stalled")
		_, _ = io.Copy(io.Discard, r.Body) // the server notices a closed connection only after the body
		<-r.Context().Done()
	})
}

// isOpen reports whether any window of the browser shows a page of the site.
func isOpen(browser *rig.Target, site *rig.Site) bool {
	return slices.ContainsFunc(browser.Targets(), func(t rig.TargetInfo) bool { return strings.HasPrefix(t.URL, site.A+"/") })
}
