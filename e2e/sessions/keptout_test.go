package sessions

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

func TestACertificateWarningIsNamedAndOpenLeadsOutOfIt(t *testing.T) {
	rig.Also(t)
	e, site := rig.Shared(t), rig.NewSite(t)
	untrusted := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { site.Log("past the warning") }))
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	page := site.Page("/", `<a href="`+untrusted.URL+`">Details</a><button onclick="log('hit')">Show more</button>`)

	for _, way := range [][]string{{"open", untrusted.URL}, {"click", "--css", "a"}} {
		e.Run(way...)
		if said := e.Run("observe").Stderr; !strings.Contains(said, "certificate") || strings.Contains(said, "password manager") {
			t.Errorf("after %s, observe says: %s", way[0], said)
		}
		e.Must("open", page)
		e.Must("click", "--css", "button")
	}
	site.Expect("hit", "hit")
}

// A real policy would hold for every browser on the machine, so the worker gets the error that Chrome gives under one.
func TestAPolicyThatForbidsTheDebuggerIsNamed(t *testing.T) {
	e := rig.Shared(t)
	worker := e.Worker()
	worker.Eval(`globalThis.realAttach = chrome.debugger.attach; chrome.debugger.attach = () => Promise.reject(new Error('Host access is restricted by policy.'))`, nil)
	defer worker.Eval(`void (chrome.debugger.attach = realAttach)`, nil)
	if r := e.Run("open", rig.NewSite(t).A); r.Code != 1 || !strings.Contains(r.Stdout, "restricted: ") || !strings.Contains(r.Stdout, "chrome://policy") {
		t.Errorf("open gave %+v", r)
	}
}
