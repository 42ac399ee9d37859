package popup

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// markup would show as a picture, and in bold, if it were ever taken for HTML.
const markup = `<img src=x><b>bold</b>`

const staysText = `!document.querySelector('main img:not(.picture), main b')`

// enter presses a button with the keyboard alone.
func (p popup) enter(label string) {
	p.t.Helper()
	p.tabTo(label)
	p.key("Enter")
}

// enterRow opens a row, by its title, with the keyboard alone.
func (p popup) enterRow(title string) {
	p.t.Helper()
	p.tabToElement(fmt.Sprintf(`[...document.querySelectorAll('button.row-main')].find(b => b.querySelector('.row-title').textContent === %q)`, title))
	p.key("Enter")
}

// keyIn types over what a field holds, with the keyboard alone.
func (p popup) keyIn(selector, text string) {
	p.t.Helper()
	p.tabToField(selector)
	p.write(text)
}

// keyChoice picks from a menu, or sets a time, by typing.
func (p popup) keyChoice(selector, letters string) {
	p.t.Helper()
	p.tabToField(selector)
	for _, letter := range strings.Split(letters, "") {
		p.Must("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "key": letter, "text": letter}, nil)
		p.Must("Input.dispatchKeyEvent", map[string]any{"type": "keyUp", "key": letter}, nil)
	}
}

// downloaded waits for a file in the person's downloads, and takes it away.
func downloaded(t *testing.T, pattern string) string {
	t.Helper()
	var found []string
	rig.Eventually(t, "the download "+pattern, func() bool {
		found, _ = filepath.Glob(filepath.Join(rig.UserHome(), "Downloads", pattern))
		return len(found) > 0
	})
	defer os.Remove(found[0])
	text, err := os.ReadFile(found[0])
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func tempFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// invitations serves a form that logs whom it invites. It turns away Nobody.
func invitations(s *rig.Site) string {
	return s.Page("/", `<h1>Guests</h1><form onsubmit="invite($('input').value); return false">
		<label>Guest <input required></label><button>Send invitation</button></form><p role=status></p>
		<script>const invite = name => { log(name); $('p').textContent = name === 'Nobody' ? 'Error: no such person' : 'Invitation sent to ' + name }</script>`)
}

// TestTheLifeOfARoutine uses nothing but the keyboard. Each part goes on from the one before.
func TestTheLifeOfARoutine(t *testing.T) {
	rig.Also(t)
	const smith = "Smith and Sons, Ltd"
	e, s := rig.Shared(t), rig.NewSite(t)
	t.Cleanup(func() { e.Run("routine", "delete", "invite-guest") })
	e.Must("run", `fill Guest with Ada, click Send invitation and confirm the page says sent`, "--start", invitations(s), "--authorize")
	s.Take()
	page := open(t, e)
	part := func(name string, test func(*testing.T, popup, *rig.Errand)) {
		if !t.Run(name, func(t *testing.T) { test(t, popup{page.For(t), t}, e.For(t)) }) {
			t.FailNow()
		}
	}
	invites := func(p popup, guests ...string) {
		p.t.Helper()
		p.sees(".card", guests...)
		p.enter("Approve")
		p.WaitFor(`document.querySelector('.result')`)
		s.Expect(guests...)
		s.Take()
	}

	part("it is saved from a finished run", func(_ *testing.T, p popup, _ *rig.Errand) {
		p.enter("Save as routine")
		p.WaitFor(`document.activeElement.id === 'routine-name'`)
		p.inspect("routine-save")
		p.write("Invite guest")
		p.key("Enter")
		p.sees("main[data-page=routine]", "invite-guest", "‹guest›")
		p.enter("Back")
		p.inspect("routines")
		p.enterRow("invite-guest")
	})
	part("Run again keeps its values whole", func(_ *testing.T, p popup, _ *rig.Errand) {
		p.keyIn("#value-guest", smith)
		p.key("Enter")
		invites(p, smith)
		p.enter("Run again")
		invites(p, smith)
		p.sees("footer", "routine invite-guest")
		p.enter("Open routine")
	})
	part("it keeps an edited value", func(t *testing.T, p popup, e *rig.Errand) {
		p.keyIn("#value-guest", "Grace")
		p.enter("Keep values")
		p.sees(".saved", "Kept")
		if shown := e.Must("routine", "show", "invite-guest"); !strings.Contains(shown, `guest="Grace"`) {
			t.Errorf("the routine is %s", shown)
		}
	})
	part("it is scheduled in a person's words", func(t *testing.T, p popup, e *rig.Errand) {
		p.enterRow("Schedule")
		p.keyChoice("#times-every", "Every mont")
		p.keyChoice("#times-day", "the l")
		p.keyChoice("#times-at", "0630P")
		p.keyIn("#value-guest", markup)
		p.inspect("routine-schedule")
		p.enter("Save schedule")
		p.sees("main[data-page=routine]", "Every month on the last day at 6:30")
		p.inspect("routine")
		if got := e.Schedule("invite-guest"); got.Cron != "30 18 L * *" || got.Values["guest"] != markup || got.Browser == "" {
			t.Errorf("the schedule is %+v", got)
		}

		e.RunSchedule("invite-guest")
		p.tabToField(".elsewhere")
		p.key("Enter")
		p.sees(".task", "Scheduled")
		p.sees(".card", markup)
		p.inspect("routine-waiting")
		invites(p, markup)
		p.require(staysText)
		p.enter("Open routine")
	})
	part("it runs on a list", func(t *testing.T, p popup, _ *rig.Errand) {
		p.enterRow("Run on a list")
		p.tabTo("Choose a CSV file")
		p.choose("#file", tempFile(t, "wrong.csv", "name\nAda\n"))
		p.sees(".picker", "wrong.csv")
		p.enter("Run the list")
		p.sees(".error", "headings guest")
		p.choose("#file", tempFile(t, "guests.csv", "\ufeffGuest;Note\r\n"+smith+";=1+1\r\nNobody;"+markup+"\r\n"))
		p.sees(".picker", "guests.csv")
		p.inspect("routine-list")
		p.enter("Run the list")
		p.sees(".card", "Row 3")
		p.sees(".tally", "0 of 2 rows")
		p.inspect("routine-list-card")
		invites(p, smith, "Nobody")
		p.sees(".result", "1 of 2 rows done", "1 not done")
		p.sees(".sheet", smith, "complete", markup)
		p.require(staysText)
		p.inspect("routine-results")
		p.enter("Save as CSV")
		if file := downloaded(t, "invite-guest-*.csv"); !strings.Contains(file, `"`+smith+`",'=1+1,complete`) || strings.Count(file, "\r\n") != 3 {
			t.Errorf("the results are %q", file)
		}
		p.enter("Run again")
		p.sees("main[data-page=list]", "invite-guest")
		p.enter("Back")
		p.enter("Open routine")
	})
	part("it is exported, deleted, and imported after it was shown", func(t *testing.T, p popup, e *rig.Errand) {
		p.enterRow("Export")
		file := strings.Replace(downloaded(t, "invite-guest.json"), `"Grace"`, `"`+markup+`"`, 1)
		p.enter("Delete routine")
		p.sees("#deletion", "and its schedule")
		p.enter("Delete")
		p.enterRow("Import a routine")
		p.tabTo("Choose a routine’s file")
		p.choose("#file", tempFile(t, "notes.json", `{"task": 1`))
		p.sees(".error", "no routine that errand can read")
		p.choose("#file", tempFile(t, "shared.json", file))
		p.sees("main", "Click button “Send invitation”", s.A, markup)
		p.require(staysText)
		p.inspect("routine-import")
		if e.Run("routine", "show", "invite-guest").Code == 0 || e.Schedule("invite-guest").Cron != "" {
			t.Error("the routine or its schedule is there before it was saved")
		}
		p.enter("Save routine")
		p.sees("main[data-page=routine]", "run it at set times")
	})
	part("also the import asks before it sends", func(_ *testing.T, p popup, _ *rig.Errand) {
		p.enter("Run routine")
		invites(p, markup)
		p.enter("Open routine")
	})
	part("also words of its task become a value, and its schedule is removed", func(t *testing.T, p popup, e *rig.Errand) {
		p.Click("details:last-of-type summary")
		p.keyIn("#new-words", "Send invitation")
		p.keyIn("#new-key", "Button")
		p.key("Enter")
		p.sees("main", "click ‹button›")
		p.enterRow("Schedule")
		p.keyChoice("#times-every", "By")
		p.keyIn("#times-cron", "0 25 * * *")
		p.key("Enter")
		p.sees(".error", "the hour")
		p.replace("#times-cron", "0 9 * 1 1#1")
		p.key("Enter")
		p.sees("main[data-page=routine]", "0 9 * 1 1#1")
		p.enterRow("Schedule")
		p.enter("Remove schedule")
		if p.sees("main[data-page=routine]", "run it at set times"); e.Schedule("invite-guest").Cron != "" {
			t.Error("the schedule is still there")
		}
	})
}

func TestDataIsATableThatHoldsNoFormula(t *testing.T) {
	e, s := rig.Shared(t), rig.NewSite(t)
	schema := tempFile(t, "parts.json", `{"type":"array","items":{"type":"object","properties":{"part":{"type":"string"},"count":{"type":"number"}}}}`)
	start := s.Page("/", `<table><tr><th>Part<th>Count<tr><td>=cmd()<td>7<tr><td>&lt;b>Nut&lt;/b>, M6<td>9</table>`)
	var run protocol.Run
	if e.JSON(&run, "run", "list the parts", "--start", start, "--schema", schema) != 0 {
		t.Fatalf("%s: %s", run.Status, run.Reason)
	}
	p := open(t, e)
	p.sees(".sheet", "=cmd()", "<b>Nut</b>, M6")
	p.require(staysText)
	p.inspect("data")
	p.enter("Save as CSV")
	if file, want := downloaded(t, "*.csv"), "\ufeffcount,part\r\n7,'=cmd()\r\n9,\"<b>Nut</b>, M6\"\r\n"; file != want {
		t.Errorf("the file is %q, want %q", file, want)
	}

	p.enter("Copy")
	p.sees(".saved", "Copied")
	p.enter("New task")
	p.tabToField("#task")
	p.Must("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "commands": []string{"paste"}}, nil)
	p.WaitFor(fmt.Sprintf(`document.activeElement.value === %q`, "count\tpart\n7\t'=cmd()\n9\t<b>Nut</b>, M6"))
}

// parcels serves a form that logs the order number that it is sent with.
func parcels(s *rig.Site) string {
	return s.Page("/track", `<h1>Parcels</h1>
		<form onsubmit="log($('input').value); $('p').textContent = 'It is on its way'; return false">
		<label>Order number <input required></label><button>Track</button></form><p></p>`)
}
