package runs

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func replays(t *testing.T, e *rig.Errand, args ...string) protocol.Run {
	t.Helper()
	run := ends(t, e, protocol.StatusComplete, append([]string{"routine", "run"}, args...)...)
	if u := run.Usage; u.ChooserCalls+u.VerifierCalls > 0 {
		t.Errorf("the replay cost %+v", u)
	}
	return run
}

func TestARoutineThatDownloadsAndUploadsReplays(t *testing.T) {
	rig.Also(t)
	e, site := rig.Shared(t), rig.NewSite(t)
	var month atomic.Int32
	site.Handle("/bill", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=bill-%d.txt", month.Add(1)))
		fmt.Fprint(w, "a bill")
	})
	site.Handle("/claim", func(w http.ResponseWriter, r *http.Request) {
		if file, _, err := r.FormFile("receipt"); err == nil {
			text, _ := io.ReadAll(file)
			site.Log(string(text))
			site.Write(w, `<p>Claim sent</p>`)
		}
	})
	start := site.Page("/", `<a href=/bill>Bill</a><form method=post action=/claim enctype=multipart/form-data>
		<label>Receipt <input type=file name=receipt></label><button>Send claim</button></form>`)
	const task = "download the Bill, upload taxi.txt to Receipt, send the claim and confirm the page says sent"
	run := ends(t, e, protocol.StatusComplete, "run", task, "--start", start, "--authorize", "--file", fileWith(t, "taxi.txt", "taxi"))
	e.Must("routine", "save", run.ID, "claim")

	if run := replays(t, e, "claim", "--authorize"); !strings.Contains(run.Answer, "bill-2.txt") {
		t.Errorf("answer = %q", run.Answer)
	}
	site.Expect("taxi", "taxi")
	t.Run("also with another file, which an imported copy needs", func(t *testing.T) {
		e := e.For(t)
		e.Must("routine", "import", fileWith(t, "claim.json", e.Must("routine", "export", "claim")), "--name", "their-claim")
		ends(t, e, protocol.StatusStuck, "routine", "run", "their-claim", "--authorize")
		replays(t, e, "their-claim", "--authorize", "--file", fileWith(t, "train.txt", "train"))
		site.Expect("taxi", "taxi", "train")
	})
}

// newBiller serves a site that asks for the secret "biller", until it has logged a sign-in.
func newBiller(t *testing.T, e *rig.Errand) *rig.Site {
	site := rig.NewSite(t)
	site.Handle("/login", func(w http.ResponseWriter, r *http.Request) {
		site.Log(r.FormValue("user") + " " + r.FormValue("password"))
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	stateful(site, "/", signedIn, `<h1>Sign in</h1><form method=post action=/login><label>User <input name=user></label>
		<label>Password <input type=password name=password></label><button>Sign in</button></form>`,
		`<h1>Hello</h1><a href=/bills>Bills</a> <a href=/balance>Account</a>`)
	store := e.Command("secret", "set", "biller", "--origin", site.A)
	if store.Stdin = strings.NewReader("tulip-42"); store.Run() != nil {
		t.Fatal("the secret was not stored")
	}
	t.Cleanup(func() { e.Run("secret", "delete", "biller") })
	return site
}

const signedIn = "ann tulip-42"

// The first release wrote the file, on the same pages. It must never change.
func TestARoutineOfTheFirstReleaseSignsInOnlyWhenAsked(t *testing.T) {
	e := rig.Shared(t)
	site := newBiller(t, e)
	site.Page("/balance", `<p>Balance: $7</p>`)
	released, err := os.ReadFile("testdata/routine-v1.json")
	if err != nil || os.MkdirAll(filepath.Join(e.Home, "routines"), 0o700) != nil {
		t.Fatal(err)
	}
	for _, state := range []string{"signed out", "signed in"} {
		if err := os.WriteFile(filepath.Join(e.Home, "routines", "balance.json"), released, 0o600); err != nil {
			t.Fatal(err)
		}
		if run := replays(t, e, "balance", "--start", site.A); run.Answer != "Balance: $7" {
			t.Errorf("%s, the answer is %q", state, run.Answer)
		}
		site.Expect(signedIn)
	}
}

func TestARoutineWithASchemaWritesTodaysData(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t)
	site := newBiller(t, e)
	bills := func(rows string) { site.Page("/bills", `<table><tr><th>Number<th>State<th>Total`+rows+`</table>`) }
	schema := fileWith(t, "bills.json", `{"type":"array","items":{"properties":{"number":{"type":"string"},"total":{"type":"number"}}}}`)
	out := filepath.Join(t.TempDir(), "bills.csv")

	bills(`<tr><td>A-1<td>open<td>$5`)
	const task = "fill User with ann, fill Password with the secret biller, click Sign in and click Bills"
	e.Must("routine", "save", ends(t, e, protocol.StatusComplete, "run", task, "--start", site.A, "--schema", schema, "--output", out).ID, "bills")
	if file, _ := os.ReadFile(out); string(file) != "\ufeffnumber,total\r\nA-1,5\r\n" {
		t.Errorf("the run wrote %q", file)
	}

	bills(`<tr><td>=B-2<td>open<td>$7.50<tr><td>B-3<td>paid<td>$8`)
	replays(t, e, "bills", "--output", out)
	if got := columns(t, out, "number", "total"); !slices.Equal(got, []string{"'=B-2|7.5", "B-3|8"}) {
		t.Errorf("signed in, the replay wrote %q", got)
	}
	site.Expect(signedIn)
}
