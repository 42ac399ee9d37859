package acting

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func requireAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func requireNone(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, word := range unwanted {
		if strings.Contains(text, word) {
			t.Errorf("%q stands in:\n%s", word, text)
		}
	}
}

func (s *stage) storeSecret(name, value string) {
	s.t.Helper()
	set := s.Command("secret", "set", name, "--origin", s.site.A)
	set.Stdin = strings.NewReader(value)
	if out, err := set.CombinedOutput(); err != nil {
		s.t.Fatalf("%v: %s", err, out)
	}
	s.t.Cleanup(func() { s.Must("secret", "delete", name) })
}

func TestAReceiptAndTheLogTellWhatWentWrong(t *testing.T) {
	cases := []struct{ script, want string }{
		{`null.chart`, `Uncaught TypeError: Cannot read properties of null (reading 'chart') ({{A}}/page:`},
		{`Promise.reject(new RangeError('late'))`, `Uncaught (in promise) RangeError: late (`},
		{`throw 'plain'`, `Uncaught plain (`},
		{`console.error('%c%s has %d', 'color:red', 'cart', 3, {id: 7, name: 'x'}, [1, 'b'], null, undefined, true)`, `cart has 3 {id: 7, name: "x"} [1, "b"] null undefined true (`},
		{`fetch('/broken')`, `GET {{A}}/broken 500`},
		{`fetch('{{B}}/fine').catch(() => {})`, `GET {{B}}/fine 0CORS: MissingAllowOriginHeader`},
		{`console.warn('careful'); console.log('hello'); fetch('/fine')`, ``},
		{`const c = new AbortController(); fetch('/cue', {signal: c.signal}).catch(() => {}); c.abort()`, ``},
		{`frames[0].postMessage('', '*')`, ``},
	}
	page := `<iframe src={{B}}/far></iframe><img src=/missing.png><img src=/fine><script>console.info('starting')</script>`
	for i, c := range cases {
		page += fmt.Sprintf(`<button id=b%d onclick="%s">Go</button>`, i, c.script)
	}
	s := show(t, `<script>console.log('an earlier page')</script>`)
	s.site.Page("/fine", "")
	s.site.Handle("/broken", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	s.show(page, "/far", `<script>onmessage = () => { console.error('from afar'); log('far') }</script>`)
	origins := strings.NewReplacer("{{A}}", s.site.A, "{{B}}", s.site.B)
	for i, c := range cases {
		changes := s.do(click(css(fmt.Sprint("#b", i)))).Changes
		got := changes.Errors
		for _, r := range changes.Failed {
			got = append(got, fmt.Sprint(r.Method, " ", r.URL, " ", r.Status, r.Error))
		}
		if want := origins.Replace(c.want); len(got) != min(len(want), 1) || !strings.HasPrefix(strings.Join(got, ""), want) {
			t.Errorf("%s: the receipt has %q, want %q", c.script, got, want)
		}
	}
	s.site.WaitFor("far")

	all := s.Must("log")
	requireAll(t, all, `log: "starting"`, `warning: "careful"`, `error: "from afar"`, "request: GET "+s.site.A+"/page 200",
		"request: GET "+s.site.A+"/fine 200", "failed: GET "+s.site.A+"/missing.png 404")
	requireNone(t, all, "an earlier page", "reload it")
	errors := s.Must("log", "console", "--errors", "--query", "typeerror")
	requireAll(t, errors, "reading 'chart'")
	requireNone(t, errors, "RangeError", "careful", "GET")
}

func TestAFloodOfMessagesHidesNoError(t *testing.T) {
	rig.Also(t)
	s := show(t, `<button onclick="for (let i = 0; i < 1000; i++) console.log(i); null.last">Go</button>`)
	requireAll(t, strings.Join(s.do(click(css("button"))).Changes.Errors, ""), "reading 'last'")
	requireAll(t, s.Must("log"), "reading 'last'", "logged more than errand keeps")
}

func TestPasswordsAndSecretsAreMaskedInErrorsAndTheLog(t *testing.T) {
	s := show(t, `<input id=pw type=password><button id=tell onclick="const v = pw.value; pw.remove(); console.error(v, JSON.stringify({v}), {v});
			fetch('/missing?' + new URLSearchParams({v})); console.error('x'.repeat(496) + v); console.error('key', {long: 'y'.repeat(200) + key}, JSON.stringify(key))">Tell</button>
		<button id=leave onclick="console.error('swordfish'); location = '/next'">Leave</button><script>const key = 'tang"erine-42'</script>`, "/next", "Next")
	s.storeSecret("logged-token", `tang"erine-42`)
	s.do(fill(css("#pw"), `hunt "er2`))
	receipt := fmt.Sprint(s.do(click(css("#tell"))).Changes)
	for _, text := range []string{receipt, s.Must("log", "--json")} {
		requireAll(t, text, "/missing?v=••••••", "key {long: …}")
		requireNone(t, text, "hunt", "er2", "erine")
	}
	requireAll(t, s.Must("log", "--query", "hunt"), "nothing was logged")

	left := s.do(click(css("#leave")))
	requireNone(t, fmt.Sprint(left.Changes)+s.Must("log"), "swordfish")
	requireAll(t, strings.Join(left.Inspect, ""), "1 error, left out")
}

func TestWaitingUntilATextIsGone(t *testing.T) {
	s := show(t, `<iframe src={{B}}/far></iframe>`, "/far", `<p>Loading  rows</p><script>later(() => $('p').hidden = true)</script>`)
	s.do(protocol.Action{Op: protocol.OpWait, Text: "Loading rows"})
	s.refuses(protocol.Action{Op: protocol.OpWait, Gone: "loading rows", Seconds: 0.1}, protocol.ReasonTimeout)
	s.refuses(protocol.Action{Op: protocol.OpWait, Gone: " "}, protocol.ReasonInvalid)
	close(s.cue)
	s.Must("wait", "--gone", "Loading")
	requireNone(t, s.Must("read"), "Loading")
	if r := s.do(protocol.Action{Op: protocol.OpWait, Gone: "Laoding"}); !slices.Contains(r.Inspect, "the page did not show it when the wait began") {
		t.Errorf("a text that never showed gave %+v", r)
	}
}
