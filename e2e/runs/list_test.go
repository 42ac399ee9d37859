package runs

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"errand/e2e/internal/rig"
	"errand/internal/csvfile"
	"errand/protocol"
)

// A payroll logs each payment that it receives, and charges a fee for those to "Fee".
type payroll struct {
	*rig.Site
	// holding is the payee whose payment is not answered.
	holding atomic.Value
}

// newPayroll saves the routine "pay", whose values are payee and amount.
func newPayroll(t *testing.T, e *rig.Errand) *payroll {
	b := &payroll{Site: rig.NewSite(t)}
	b.Handle("/pay", func(w http.ResponseWriter, r *http.Request) {
		payee, amount := r.FormValue("payee"), r.FormValue("amount")
		if b.Log(payee + " " + amount); b.holding.Load() == payee {
			<-r.Context().Done()
		}
		b.Write(w, fmt.Sprintf("<p>Payment sent: $%s to %s</p>", amount, payee))
	})
	start := b.Page("/", `<h1>New payment</h1><form method=post action=/pay oninput="$('p').innerText = payee.value == 'Fee' ? 'Fee: $9.00' : ''">
		<label>Payee <input name=payee></label><label>Amount <input name=amount></label><p></p><button>Send payment</button></form>`)
	run := ends(t, e, protocol.StatusComplete, "run", "fill Payee with Zed, fill Amount with 5, send the payment and confirm the page says sent", "--start", start, "--authorize")
	e.Must("routine", "save", run.ID, "pay", "--replace")
	b.Take()
	return b
}

// columns returns some columns of a file of results, a line for each row.
func columns(t *testing.T, path string, names ...string) (lines []string) {
	t.Helper()
	file, err := os.ReadFile(path)
	rows, bad := csvfile.Read(file)
	if err != nil || bad != nil {
		t.Fatal(err, bad)
	}
	for _, row := range rows[1:] {
		var cells []string
		for _, name := range names {
			cells = append(cells, row.Cells[slices.Index(rows[0].Cells, name)])
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return lines
}

func TestOneYesCoversTheRowsThatItsCardShowed(t *testing.T) {
	e := rig.Shared(t)
	b, out := newPayroll(t, e), filepath.Join(t.TempDir(), "paid.csv")
	list := fileWith(t, "may.csv", "\ufeffMay;;\r\nPayee;AMOUNT;Note\r\nAnn;10;=1+1\r\nBob;;\r\nFee;30;\r\n;;\r\nDee;40;\r\n")

	card := ends(t, e, protocol.StatusNeedsConfirmation, "routine", "run", "pay", "--each", list, "--output", out)
	if shown := strings.Join(card.Pause.Details, "\n"); !strings.Contains(shown, "Row 3: payee = “Ann”, amount = “10”") || !strings.Contains(shown, "Row 7: payee = “Dee”") {
		t.Errorf("the card shows:\n%s", shown)
	}
	b.Expect()
	if fee := ends(t, e, protocol.StatusNeedsConfirmation, "approve", card.ID); !slices.Contains(fee.Pause.Details, "Amount: $9.00") {
		t.Errorf("the second question is %+v", fee.Pause)
	}
	var run protocol.Run
	if code := e.JSON(&run, "deny", card.ID); code == 0 || run.List.Failed != 2 || run.Usage.ChooserCalls != 0 {
		t.Errorf("exit code %d, %+v, %+v", code, run.List, run.Usage)
	}
	b.Expect("Ann 10", "Dee 40")
	want := []string{"Ann|'=1+1|complete|Payment sent: $10 to Ann|true", "Bob||error||false", "Fee||cancelled||false", "Dee||complete|Payment sent: $40 to Dee|true"}
	if got := columns(t, out, "Payee", "Note", "status", "evidence", "sent"); !slices.Equal(got, want) {
		t.Errorf("the results are %q", got)
	}
}

func browserPID(e *rig.Errand) int {
	var processes struct {
		ProcessInfo []struct {
			ID   int
			Type string
		}
	}
	e.Browser().Must("SystemInfo.getProcessInfo", nil, &processes)
	for _, p := range processes.ProcessInfo {
		if p.Type == "browser" {
			return p.ID
		}
	}
	return 0
}

func TestAListThatIsKilledHalfwaySendsNoRowTwice(t *testing.T) {
	rig.Also(t)
	for _, victim := range []string{"the host", "also the command", "also the browser"} {
		t.Run(victim, func(t *testing.T) {
			e := rig.Start(t, rig.Options{})
			b, out := newPayroll(t, e), filepath.Join(t.TempDir(), "paid.json")
			args := []string{"routine", "run", "pay", "--authorize", "--each", fileWith(t, "may.csv", "payee,amount\nAnn,10\nBob,20\nCy,30\n"), "--output", out}
			statuses := func() string {
				var rows []struct{ Status string }
				file, _ := os.ReadFile(out)
				_ = json.Unmarshal(file, &rows) // a file that cannot be read has none
				return fmt.Sprint(rows)
			}
			b.holding.Store("Bob")
			cmd, wait := e.Background(args...)
			if b.WaitFor("Bob 20"); statuses() != "[{complete} {unverified}]" {
				t.Errorf("halfway, the results are %s", statuses())
			}
			pid := map[string]int{"the host": e.HostPID(), "also the command": cmd.Process.Pid, "also the browser": browserPID(e)}[victim]
			if process, err := os.FindProcess(pid); pid <= 1 || err != nil || process.Kill() != nil {
				t.Fatalf("cannot kill process %d: %v", pid, err)
			}
			if wait(); victim == "also the browser" {
				rig.Eventually(t, "the browser to be gone", func() bool { return e.Run("browser", "stop").Code == 0 })
				e.StartBrowser(rig.Options{})
			}
			rig.Eventually(t, "the host", func() bool { return e.Run("tabs").Code == 0 })

			if r := e.Run(args...); r.Code != 10 || !strings.Contains(r.Stdout, "may have been sent") || !strings.Contains(r.Stderr, "3/3") {
				t.Errorf("started again, it gives %+v", r)
			}
			if b.Expect("Ann 10", "Bob 20", "Cy 30"); statuses() != "[{complete} {unverified} {complete}]" {
				t.Errorf("the results are %s", statuses())
			}
		})
	}
}
