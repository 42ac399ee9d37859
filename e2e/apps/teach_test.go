//go:build apps

package apps

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/extension"
	"errand/protocol"
)

var screen = flag.String("screen", "", "a file to save a picture of the screen in while a chore is taught, with ImageMagick")

// A desk is a person at a screen, with a real mouse and real keys. The page is only looked at.
type desk struct {
	*app
	page *rig.Target
}

// noPasswordOffer keeps the browser from covering the page with its offer to save a password.
const noPasswordOffer = "--enable-automation"

func newDesk(t *testing.T, name string, flags ...string) *desk {
	d := &desk{app: &app{t: t}}
	d.url, d.data = launch(t, name)
	d.errand = rig.Start(t, rig.Options{Headed: true, Flags: flags})
	rig.ManageWindows(t, d.errand)
	return d
}

func (d *desk) xdotool(args ...string) {
	d.t.Helper()
	if out, err := d.errand.Program("xdotool", args...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

// click moves the mouse onto an element, and clicks.
func (d *desk) click(selector string) {
	d.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	d.page.WaitFor("document.readyState === 'complete' && " + element + "?.checkVisibility() && performance.getEntriesByType('paint').length")
	jiggle := 0
	rig.Eventually(d.t, "the mouse to reach "+selector, func() (reached bool) {
		var at [2]int
		d.page.Eval(`{
			`+element+`.scrollIntoView({block: 'nearest'});
			const box = `+element+`.getClientRects()[0];
			[screenX + box.x + Math.min(box.width / 2, 40), screenY + outerHeight - innerHeight + box.y + box.height / 2].map(Math.round)
		}`, &at)
		jiggle = 1 - jiggle
		d.xdotool("mousemove", fmt.Sprint(at[0]+jiggle), fmt.Sprint(at[1]))
		d.page.Eval(element+".matches(':hover')", &reached)
		return reached
	})
	d.xdotool("click", "1")
}

func (d *desk) write(text string) { d.xdotool("type", "--delay", "40", text) }

func (d *desk) key(name string) { d.xdotool("key", name) }

// fill clicks a field and types, and waits until the field has it.
func (d *desk) fill(selector, text string) {
	d.t.Helper()
	d.click(selector)
	d.write(text)
	d.page.WaitFor(fmt.Sprintf("document.querySelector(%q).value.endsWith(%q)", selector, text))
}

// A lesson is a running `errand routine record`.
type lesson struct {
	*desk
	cmd   *exec.Cmd
	stdin io.Writer
	out   string
}

func (d *desk) record(name, path string, flags ...string) lesson {
	d.t.Helper()
	l := lesson{desk: d, out: filepath.Join(d.t.TempDir(), "out")}
	// The rig's own commands have less time than a person needs on a busy machine.
	l.cmd = d.errand.Program(rig.Binary(d.t), append([]string{"routine", "record", name, "--start", d.url + path}, flags...)...)
	out, err := os.Create(l.out)
	if l.cmd.Stdout, l.cmd.Stderr = out, out; err == nil {
		l.stdin, err = l.cmd.StdinPipe()
	}
	if err == nil {
		err = l.cmd.Start()
	}
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = l.cmd.Process.Kill()
		out.Close()
		d.t.Logf("errand routine record %s:\n%s", name, l.printed())
	})
	l.awaits("Recording.")
	d.page = d.errand.Browser().Attach("page", d.url)
	return l
}

func (l lesson) printed() string {
	text, _ := os.ReadFile(l.out)
	return string(text)
}

func (l lesson) awaits(words string) {
	l.t.Helper()
	rig.Eventually(l.t, words, func() bool { return strings.Contains(l.printed(), words) })
}

// point points at an element as the "proof" or as a "value".
func (l lesson) point(what, selector string) {
	l.t.Helper()
	l.page.WaitFor(fmt.Sprintf("document.readyState === 'complete' && document.querySelector(%q)", selector))
	fmt.Fprintln(l.stdin, what[:1])
	l.awaits("select the " + what)
	l.click(selector)
	l.awaits(map[string]string{"proof": "Check that", "value": "Read the value"}[what])
}

func (l lesson) stop() {
	l.t.Helper()
	fmt.Fprintln(l.stdin)
	if err := l.cmd.Wait(); err != nil {
		l.t.Fatal(err)
	}
	l.page.Close()
}

// replay runs a routine, and requires it to end complete with no call to a chooser or a model.
func (d *desk) replay(args ...string) (run protocol.Run) {
	d.t.Helper()
	d.errand.JSON(&run, append([]string{"routine", "run"}, args...)...)
	if u := run.Usage; run.Status != protocol.StatusComplete || u.ChooserCalls+u.JudgeCalls+u.VerifierCalls > 0 {
		d.t.Fatalf("%s: %s, with %+v\n%s", run.Status, run.Reason, u, d.errand.Run("show", run.ID).Stdout)
	}
	return run
}

func TestTeachDjango(t *testing.T) {
	d := newDesk(t, "django", noPasswordOffer)
	sql := func(query string) string { return user{app: d.app, t: t}.query("shop.sqlite3", query) }

	l := d.record("invoice", "/admin/")
	d.fill("#id_username", "sam")
	d.key("Tab")
	d.write(password)
	d.key("Return")
	d.click(".model-invoice .addlink")
	d.fill("#id_number", "9000")
	d.click(".select2-selection")
	d.page.WaitFor(`document.activeElement.matches('.select2-search__field')`)
	d.write("Hana Egan")
	d.page.WaitFor(`[...document.querySelectorAll('.select2-results__option')].map(o => o.textContent).join() === 'Hana Egan'`)
	d.click(".select2-results__option")
	d.fill("#id_amount", "120.50")
	d.fill("#id_due", "2027-01-31")
	d.click("#id_paid")
	d.click("[name=_save]")
	l.point("proof", ".messagelist .success")
	l.stop()

	l = d.record("phone", "/admin/", "--set", "email="+sql("select email from shop_customer where name = 'Hana Egan'"))
	d.click(".model-product a")
	d.page.WaitFor(`document.readyState === 'complete' && document.querySelector('#searchbar')`)
	d.key("ctrl+l")
	d.page.WaitFor(`!document.hasFocus()`)
	d.write(d.url + "/admin/shop/customer/\n")
	d.page.WaitFor(`location.pathname.endsWith('/customer/')`)
	d.fill("#searchbar", sql("select email from shop_customer where name = 'Hana Egan'"))
	d.key("Return")
	d.page.WaitFor(`location.search`)
	l.point("value", "td.field-phone")
	l.stop()
	run := d.replay("phone", "--set", "email="+sql("select email from shop_customer where name = 'Ivo Dietz'"))
	if want := sql("select phone from shop_customer where name = 'Ivo Dietz'"); run.Answer != want {
		t.Errorf("the phone is %q, want %q", run.Answer, want)
	}

	const rows, added = 20, "from shop_invoice i join shop_customer c on c.id = customer_id where number > 9000"
	list, want := "number,customer,amount,due\n", ""
	for i, name := range strings.Split(sql(fmt.Sprint("select name from shop_customer order by email limit ", rows)), "\n") {
		list += fmt.Sprintf("%d,%s,%d.25,2027-02-%02d\n", 9001+i, name, 10+i, 1+i)
		want += fmt.Sprintf("%d\t%s\t%d.25\t2027-02-%02d\t1\n", 9001+i, name, 10+i, 1+i)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "invoices.csv"), []byte(list), 0o600); err != nil {
		t.Fatal(err)
	}
	// The list begins signed out, and so has to use the secret.
	d.errand.Browser().Must("Storage.clearCookies", nil, nil)
	// each starts the list, which has to ask, and returns the command that says yes for all of its rows.
	each := func() *exec.Cmd {
		out, _ := d.errand.Program(rig.Binary(t), "--json", "routine", "run", "invoice", "--each", filepath.Join(dir, "invoices.csv"), "--output", filepath.Join(dir, "results.json")).Output()
		var asking protocol.Run
		if err := json.Unmarshal(out, &asking); err != nil || asking.Status != protocol.StatusNeedsConfirmation {
			t.Fatalf("the list did not ask: %s", out)
		}
		return d.errand.Program(rig.Binary(t), "--json", "approve", asking.ID)
	}
	began, first, ended := time.Now(), each(), make(chan []byte, 1)
	go func() {
		out, _ := first.CombinedOutput()
		ended <- out
	}()
	for sql("select count(*) >= 10 "+added) != "1" {
		select {
		case out := <-ended:
			t.Fatalf("the list ended before it was killed:\n%s", bytes.ReplaceAll(out, []byte(`,"`), []byte(",\n\"")))
		case <-time.After(200 * time.Millisecond):
		}
	}
	host := d.errand.HostPID()
	if process, err := os.FindProcess(host); host <= 1 || err != nil || process.Kill() != nil {
		t.Fatalf("cannot kill the host %d: %v", host, err)
	}
	<-ended
	rig.Eventually(t, "the next host", func() bool { return d.errand.Run("tabs").Code == 0 })
	out, _ := each().Output() // it exits with an error if the kill left a row in doubt
	if err := json.Unmarshal(out, &run); err != nil {
		t.Fatalf("%v in %s", err, out)
	}

	if got := sql("select number, name, amount, due, paid " + added + " order by number"); got != strings.TrimSpace(want) {
		t.Errorf("the shop has\n%s\nwant\n%s", got, want)
	}
	var results []struct{ Status, Reason string }
	file, _ := os.ReadFile(filepath.Join(dir, "results.json"))
	if err := json.Unmarshal(file, &results); err != nil || len(results) != rows {
		t.Fatalf("%v in %s", err, file)
	}
	unproven := 0
	for i, r := range results {
		// The shop refuses a number that it has, so a row that was sent twice would show here.
		if r.Status != string(protocol.StatusComplete) {
			if unproven++; unproven > 1 || !strings.Contains(r.Reason, "may have been sent") {
				t.Errorf("row %d is %s: %s", i+1, r.Status, r.Reason)
			}
		}
	}
	if u := run.Usage; u.ChooserCalls+u.JudgeCalls+u.VerifierCalls > 0 {
		t.Errorf("the list used %+v", u)
	}
	t.Logf("%d rows in %v, of which the kill left %d in doubt; usage %+v", rows, time.Since(began).Round(time.Second), unproven, run.Usage)
}

// popup presses the shortcut, or some button, and returns the extension's page that this has opened.
func (d *desk) popup(open func(), path string) *rig.Target {
	d.t.Helper()
	open()
	page := d.errand.Browser().Attach("page", extension.Origin+"/popup/"+path)
	page.WaitFor(`document.querySelector('main:not([data-page=trouble])') && performance.getEntriesByType('paint').length`)
	return page
}

func TestTeachInThePopupAndTheSidePanel(t *testing.T) {
	d := newDesk(t, "django")
	// The offer to save the password stays with the tab that signed in.
	signIn := d.errand.Page(d.url + "/admin/")
	signIn.WaitFor(`performance.getEntriesByType('paint').length`)
	signInForms["django"].fill(signIn)
	signIn.Close()
	d.page = d.errand.Page(d.url + "/admin/shop/product/")
	d.click("#content h1")
	shortcut, worker := func() { d.key("alt+shift+e") }, d.errand.Worker()
	closed := func() { worker.WaitFor(`!(await chrome.runtime.getContexts({contextTypes: ['POPUP']})).length`) }
	// A click that closes the popup is never answered.
	pressLast := func(page *rig.Target, selector string) {
		page.WaitFor(fmt.Sprintf("document.querySelector(%q)", selector))
		_ = page.Call("Runtime.evaluate", map[string]any{"expression": fmt.Sprintf("document.querySelector(%q).click()", selector), "userGesture": true}, nil)
		closed()
	}

	toolbar := d.popup(shortcut, "popup.html")
	toolbar.Click("#record")
	pressLast(toolbar, "[data-page=record] [type=submit]")
	d.fill("#searchbar", "Oak stool")
	d.key("Return")
	d.page.WaitFor(`location.search`)
	d.click("#result_list tbody a")
	d.page.WaitFor(`document.querySelector('#id_price')`)
	toolbar = d.popup(shortcut, "popup.html")
	panel := d.popup(func() { pressLast(toolbar, `[aria-label="Open as a side panel"]`) }, "popup.html?panel")
	d.click("#id_price")
	d.key("ctrl+a")
	d.write("19.50")
	d.click("[name=_save]")
	d.page.WaitFor(`document.querySelector('.messagelist')`)
	panel.Click("[aria-pressed]")
	panel.WaitFor(`document.querySelector('[aria-pressed=true]')`)
	d.click(".messagelist .success")
	panel.WaitFor(`document.querySelector('.taught').innerText.includes('Check that') && !document.querySelector('[aria-pressed=true]')`)
	if *screen != "" {
		_ = d.errand.Program("import", "-window", "root", *screen).Run()
	}
	panel.Click("footer .primary")
	panel.Type("#routine-name", "price")
	panel.Click("footer .primary")
	panel.WaitFor(`document.body.innerText.includes('Saved as price')`)

	d.replay("price", "--set", "search=Brass lamp", "--set", "price=7.25")
	got := user{app: d.app, t: t}.query("shop.sqlite3", "select name, price from shop_product where price in (19.5, 7.25) order by name")
	if got != "Brass lamp\t7.25\nOak stool\t19.5" {
		t.Errorf("the shop has %q", got)
	}
}

func TestTeachDokuWiki(t *testing.T) {
	d := newDesk(t, "dokuwiki", noPasswordOffer)
	text := func() string { return d.file("wiki/data/pages/office/handbook.txt") }
	before := strings.TrimSpace(text())

	l := d.record("note", "/doku.php?id=start")
	d.fill("[name=u]", "sam")
	d.fill("[name=p]", password)
	d.click("#dw__login [type=submit]")
	d.page.WaitFor(`document.readyState === 'complete' && !document.querySelector('#dw__login')`)
	d.click(`.page a[href*=handbook]`)
	d.page.WaitFor(`location.search.includes('handbook')`)
	d.click("#dokuwiki__pagetools .edit svg")
	d.click("#wiki__text")
	d.key("ctrl+End")
	d.write("\n\nThe lift is out on Monday")
	d.page.WaitFor(`document.querySelector('#wiki__text').value.endsWith('Monday')`)
	d.click("#edbtn__save")
	d.page.WaitFor(`document.readyState === 'complete' && !document.querySelector('#wiki__text')`)
	l.stop()

	var r struct{ Values map[string]string }
	d.errand.JSON(&r, "routine", "show", "note")
	for key := range r.Values {
		d.replay("note", "--authorize", "--set", key+"=The kitchen is shut")
	}
	if want := before + " The lift is out on Monday The kitchen is shut"; strings.Join(strings.Fields(text()), " ") != strings.Join(strings.Fields(want), " ") {
		t.Errorf("the page is\n%s", text())
	}
}
