package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/home"
	"errand/protocol"
)

// emptyHome gives the test a home of its own, and none of the developer's settings.
func emptyHome(t *testing.T) home.Dir {
	dir := t.TempDir()
	for _, name := range []string{envScope, envSession, envBrowser, "ERRAND_PROVIDER", "ERRAND_API_KEY", "ERRAND_BASE_URL"} {
		t.Setenv(name, "")
	}
	t.Setenv(home.Env, dir)
	return home.Dir(dir)
}

// serving answers one method in an empty home, and returns where its calls' parameters go.
func serving[P, R any](t *testing.T, m api.Method[P, R], result R) <-chan P {
	return servingIn(t, emptyHome(t), "test", m, result)
}

func servingIn[P, R any](t *testing.T, dir home.Dir, name string, m api.Method[P, R], result R) <-chan P {
	listener, err := api.Listen(dir, name)
	if err != nil {
		t.Fatal(err)
	}
	var table api.Table
	calls := make(chan P, 100)
	api.Handle(&table, m, func(_ context.Context, _ api.Call, params P) (R, error) {
		calls <- params
		return result, nil
	})
	served := make(chan error)
	go func() { served <- table.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return calls
}

func invoke(t *testing.T, args ...string) (code int, stdout, stderr string) {
	var out, errs bytes.Buffer
	code = Main(t.Context(), args, strings.NewReader(""), &out, &errs)
	return code, out.String(), errs.String()
}

// split cuts a command line at its spaces; an underscore stands for a space in an argument.
func split(line string) []string {
	args := strings.Split(line, " ")
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, "_", " ")
	}
	return args
}

func TestACommandLineBecomesItsAction(t *testing.T) {
	calls := serving(t, api.Act, protocol.Receipt{Outcome: protocol.Confirmed})
	e1, css := protocol.Target{Ref: "e1"}, protocol.Target{CSS: "#a"}
	file, _ := filepath.Abs("cli.go")
	for line, want := range map[string]protocol.Action{
		"open example.com":                            {Op: "open", URL: "https://example.com"},
		"--json click @e1 --double --tab 4":           {Op: "click", Target: e1, Count: 2, Tab: 4},
		"click --css #a --modifiers Alt,Shift":        {Op: "click", Target: css, Modifiers: []string{"Alt", "Shift"}},
		"fill e1 -5 --json":                           {Op: "fill", Target: e1, Text: "-5"},
		"--session s fill --css #a -v":                {Op: "fill", Target: css, Text: "-v"},
		"fill e1 ":                                    {Op: "fill", Target: e1},
		"fill e1 --_a_signature":                      {Op: "fill", Target: e1, Text: "-- a signature"},
		"fill e1 -- --json":                           {Op: "fill", Target: e1, Text: "--json"},
		"fill e1 --secret bank":                       {Op: "fill", Target: e1, Secret: "bank"},
		"select e1 -1 b":                              {Op: "select", Target: e1, Options: []string{"-1", "b"}},
		"press -":                                     {Op: "press", Key: "-"},
		"press Enter --css #a":                        {Op: "press", Key: "Enter", Target: css},
		"scroll e1":                                   {Op: "scroll", Target: e1},
		"scroll --css #a":                             {Op: "scroll", Target: css},
		"scroll down e1 --pixels 9":                   {Op: "scroll", Target: e1, Direction: "down", Pixels: 9},
		"drag --css #a e1 --to-at 0.5,1":              {Op: "drag", Target: css, To: e1, ToAt: &protocol.Spot{X: 0.5, Y: 1}},
		"upload e1 cli.go":                            {Op: "upload", Target: e1, Files: []string{file}},
		"close-tab 12":                                {Op: "close_tab", Tab: 12},
		"wait Order_placed --seconds 2.5 --authorize": {Op: "wait", Text: "Order placed", Seconds: 2.5},
	} {
		if code, _, stderr := invoke(t, split(line)...); code != 0 {
			t.Errorf("%s: exit code %d: %s", line, code, stderr)
			continue
		}
		got := <-calls
		if diff := cmp.Diff(want, got.Action); diff != "" || got.Authorize != strings.Contains(line, "--authorize") {
			t.Errorf("%s: authorize is %t\n%s", line, got.Authorize, diff)
		}
	}
}

func TestBadUsageExitsWithTwoAndNamesTheMistake(t *testing.T) {
	emptyHome(t)
	for line, want := range map[string]string{
		"clik e1":                        "click",
		"browser begin":                  "begin",
		"click":                          "REF is missing",
		"click Save":                     "not a ref",
		"click e1 --css a":               "too many",
		"click e1 --force":               "--force",
		"click e1 --at 2,0":              "fractions",
		"fill e1":                        "TEXT is missing",
		"fill e1 two words":              "quotes",
		"upload e1 missing.pdf":          "missing.pdf",
		"screenshot a.png":               ".jpg",
		"run _":                          "task",
		"run x --start a.test --tab 1":   "tab",
		"run x --schema cli.go":          "cli.go, line 1: JSON has no comments",
		"run x --file " + os.DevNull:     "not a file",
		"mcp --allow-site *.example.com": "--allow-site",
	} {
		if code, stdout, stderr := invoke(t, split(line)...); code != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit code %d, stdout %q, stderr %q; want %q", line, code, stdout, stderr, want)
		}
		var failure struct{ Error protocol.Error }
		code, stdout, _ := invoke(t, split(line+" --json")...)
		if json.Unmarshal([]byte(stdout), &failure) != nil || code != 2 || failure.Error.Reason != protocol.ReasonInvalid {
			t.Errorf("%s --json: exit code %d, stdout %q", line, code, stdout)
		}
	}
}

func TestWithNoBrowserJSONKeepsItsShape(t *testing.T) {
	emptyHome(t)
	for line, want := range map[string]string{
		"observe":    `"reason":"unavailable"`,
		"click e1":   `"outcome":"refused"`,
		"run a_task": `"status":"unavailable"`,
		"approve id": `"status":"unavailable"`,
	} {
		if code, stdout, _ := invoke(t, split(line+" --json")...); code != 8 || !json.Valid([]byte(stdout)) || !strings.Contains(stdout, want) {
			t.Errorf("%s: exit code %d, stdout %s", line, code, stdout)
		}
	}
}

func TestTheVersionIsTextOrJSON(t *testing.T) {
	var got struct{ Version string }
	_, text, _ := invoke(t, "--version")
	if _, object, _ := invoke(t, "--version", "--json"); json.Unmarshal([]byte(object), &got) != nil || text != "errand "+got.Version+"\n" {
		t.Errorf("got %q and %q", text, object)
	}
}

func TestExitCodesFollowTheResult(t *testing.T) {
	for status, want := range map[protocol.Status]int{
		"complete": 0, "error": 1, "needs_confirmation": 3, "needs_login": 4, "needs_input": 5, "blocked": 6,
		"budget_exceeded": 7, "unavailable": 8, "stuck": 9, "unverified": 10, "cancelled": 12,
	} {
		serving(t, api.RunStart, protocol.Run{Status: status})
		if code, stdout, _ := invoke(t, "run", "a task"); code != want || !strings.HasPrefix(stdout, string(status)) {
			t.Errorf("%s: exit code %d, stdout %q", status, code, stdout)
		}
	}
	for result, want := range map[string]int{
		"confirmed ": 0, "refused covered": 1, "refused not_judged_safe": 3, "refused out_of_scope": 6,
		"unconfirmed unavailable": 10, "unconfirmed out_of_scope": 10, "unconfirmed cancelled": 12,
	} {
		outcome, reason, _ := strings.Cut(result, " ")
		serving(t, api.Act, protocol.Receipt{Outcome: protocol.Outcome(outcome), Reason: protocol.Reason(reason)})
		if code, stdout, _ := invoke(t, "click", "e1"); code != want || !strings.HasPrefix(stdout, outcome) {
			t.Errorf("%s: exit code %d, stdout %q", result, code, stdout)
		}
	}
}

func TestARemoteScopeShutsThePersonsCommands(t *testing.T) {
	emptyHome(t)
	t.Setenv(envScope, "remote")
	for line, want := range map[string]int{
		"approve id": 6, "demo": 6, "browser start": 6, "consent give a.test": 6, "mcp --allow-site a.test": 6,
		"observe": 8, "help click": 0, "completion zsh": 0, "--version": 0,
	} {
		if code, _, stderr := invoke(t, split(line)...); code != want {
			t.Errorf("%s: exit code %d, want %d: %s", line, code, want, stderr)
		}
	}
	t.Setenv(envScope, "Remote")
	if code, _, _ := invoke(t, "observe"); code != 2 {
		t.Errorf("a misspelt scope gave exit code %d", code)
	}
}

func TestARunGetsItsModelAndASchemaSavedAsUTF16(t *testing.T) {
	calls := serving(t, api.RunStart, protocol.Run{Status: protocol.StatusComplete})
	t.Setenv("GEMINI_API_KEY", "the-key")
	const schema = `{"type":"object","properties":{"a":{"type":"string"}}}`
	saved := []byte{0xff, 0xfe}
	for _, b := range []byte(schema + "\r\n") {
		saved = append(saved, b, 0)
	}
	path := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(path, saved, 0o600); err != nil {
		t.Fatal(err)
	}
	if code, _, stderr := invoke(t, "run", "a task", "--schema", path); code != 0 {
		t.Fatal(stderr)
	}
	if got := <-calls; string(got.Schema) != schema || got.Model.Key != "the-key" {
		t.Errorf("the host got the schema %s and the model %v", got.Schema, got.Model)
	}
}

func TestAmongSeveralBrowsersOnlyANameOrARunChooses(t *testing.T) {
	dir := emptyHome(t)
	servingIn(t, dir, "chrome-aaaa", api.Tabs, api.TabList{})
	servingIn(t, dir, "edge-bbbb", api.RunGet, protocol.Run{})
	if code, _, stderr := invoke(t, "tabs"); code != 2 || !strings.Contains(stderr, "chrome-aaaa, edge-bbbb") {
		t.Errorf("with no name: exit code %d: %s", code, stderr)
	}
	if code, _, stderr := invoke(t, "tabs", "--browser", "chrome"); code != 0 {
		t.Errorf("with a name: exit code %d: %s", code, stderr)
	}
	if client, err := (&app{caller: api.Local, home: dir}).clientWith(t.Context(), "id"); client.Host.Name != "edge-bbbb" || err != nil {
		t.Errorf("with a run: %q, %v", client.Host.Name, err)
	}
}
