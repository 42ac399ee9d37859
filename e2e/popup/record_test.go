package popup

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/agent/routine"
	"errand/e2e/internal/rig"
	"errand/protocol"
)

// A teacher is the person at a page that is being recorded.
type teacher struct {
	*rig.Target
	t *testing.T
}

const banner = `document.querySelector('errand-recording')`

// at waits until a page has loaded and says that it is recorded.
func (p teacher) at(path string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf(`location.pathname === %q && document.readyState === 'complete' && %s`, path, banner))
}

// Click first waits until the page takes input.
func (p teacher) Click(selector string) {
	p.t.Helper()
	p.hover(selector)
	p.Target.Click(selector)
}

// clickInFrame clicks until the frame hears it. No key tells when a frame that has just loaded takes more than the pointer's moves.
func (p teacher) clickInFrame(selector string) {
	p.t.Helper()
	p.hover(selector)
	time.Sleep(3 * time.Second) // a new frame is recorded from a moment after it loads, and shows no sign of that
	p.Eval(`globalThis.clicked = false, addEventListener('click', () => clicked = true, true)`, nil)
	rig.Eventually(p.t, "the frame to hear a click", func() (heard bool) {
		p.Click(selector)
		p.Eval("clicked", &heard)
		return heard
	})
}

// hover moves the pointer onto an element, and returns where that is. A page that has just
// loaded gets the pointer's moves and nothing else, so it also has to hear a key that does nothing.
func (p teacher) hover(selector string) (at map[string]any) {
	p.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	p.WaitFor(element + "?.checkVisibility()")
	p.Eval(`globalThis.hears ??= self !== top, addEventListener('keyup', () => hears = true)`, nil)
	rig.Eventually(p.t, "the pointer to reach "+selector, func() (reached bool) {
		var box struct{ X, Y, Width, Height float64 }
		p.Eval(element+".getBoundingClientRect().toJSON()", &box)
		at = map[string]any{"x": box.X + box.Width/2, "y": box.Y + box.Height/2}
		p.mouse("mouseMoved", at, 0)
		for _, kind := range []string{"rawKeyDown", "keyUp"} {
			p.Must("Input.dispatchKeyEvent", map[string]any{"type": kind, "key": "Shift", "windowsVirtualKeyCode": 16}, nil)
		}
		p.Eval("hears && "+element+".matches(':hover')", &reached)
		return reached
	})
	return at
}

// mouse sends one event. With clicks, the left button has a part in it.
func (p teacher) mouse(kind string, at map[string]any, clicks int) {
	p.t.Helper()
	event := map[string]any{"type": kind, "x": at["x"], "y": at["y"]}
	if clicks > 0 {
		event["button"], event["clickCount"] = "left", clicks
	}
	p.Must("Input.dispatchMouseEvent", event, nil)
}

func (p teacher) Type(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.Must("Input.insertText", map[string]any{"text": text}, nil)
}

func (p teacher) press(key string) {
	p.t.Helper()
	code := map[string]int{"Enter": 13, "ArrowDown": 40}[key]
	p.Must("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": map[string]string{"Enter": "\r"}[key]}, nil)
	p.Must("Input.dispatchKeyEvent", map[string]any{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code}, nil)
}

// pickNext picks a list's next option by the keyboard.
func (p teacher) pickNext(selector string) {
	p.t.Helper()
	p.Eval(fmt.Sprintf(`document.querySelector(%q).focus()`, selector), nil)
	p.press("ArrowDown")
}

// A shell is a running `errand routine record`.
type shell struct {
	t     *testing.T
	stdin io.Writer
	wait  func() error

	mu  sync.Mutex
	out bytes.Buffer
}

func (s *shell) Write(text []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.out.Write(text)
}

func (s *shell) printed() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.out.String()
}

// enter types a line, and waits for words to be printed after it.
func (s *shell) enter(line, words string) {
	s.t.Helper()
	before := len(s.printed())
	fmt.Fprintln(s.stdin, line)
	rig.Eventually(s.t, words, func() bool { return strings.Contains(s.printed()[before:], words) })
}

func (s *shell) stop() {
	s.t.Helper()
	fmt.Fprintln(s.stdin)
	if err := s.wait(); err != nil {
		s.t.Fatalf("errand routine record: %v", err)
	}
}

// record starts to record a routine from the shell, which the test's end deletes.
func record(t *testing.T, e *rig.Errand, name, start string, flags ...string) (*shell, teacher) {
	t.Helper()
	cmd := e.Command(append([]string{"routine", "record", name, "--start", start}, flags...)...)
	s := &shell{t: t, wait: cmd.Wait}
	cmd.Stdout, cmd.Stderr = s, s
	var err error
	if s.stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the shell said:\n%s\n%s", s.printed(), routineFile(e, name))
		}
		_ = e.Call("record.discard", nil, nil) // there is none unless the test has failed
		os.Remove(filepath.Join(e.Home, "routines", name+".json"))
	})
	rig.Eventually(t, "the recording to begin", func() bool { return strings.Contains(s.printed(), "Recording.") })
	origin := start[:strings.LastIndex(start, "/")]
	page := e.Browser().Attach("page", origin)
	t.Cleanup(page.Close)
	return s, teacher{page, t}
}

func routineFile(e *rig.Errand, name string) string {
	text, _ := os.ReadFile(filepath.Join(e.Home, "routines", name+".json"))
	return string(text)
}

// replayed runs a routine, and requires it to end complete with no model and no chooser.
func replayed(t *testing.T, e *rig.Errand, args ...string) (run protocol.Run) {
	t.Helper()
	if e.JSON(&run, append([]string{"routine", "run"}, args...)...); run.Status != protocol.StatusComplete || run.Usage.ChooserCalls > 0 {
		var steps []string
		for _, s := range run.Steps {
			steps = append(steps, fmt.Sprint(s.Summary, ": ", s.Outcome, " ", s.Reason))
		}
		t.Fatalf("%s, with %d calls to the chooser: %s\n%s", run.Status, run.Usage.ChooserCalls, run.Reason, strings.Join(steps, "\n"))
	}
	return run
}

// newPayroll serves a sign-in, a search, and a form that pays whoever was found. It logs what it receives.
func newPayroll(t *testing.T) (s *rig.Site, signOut func()) {
	s = rig.NewSite(t)
	var sessions sync.Map
	guarded := func(path string, page func(*http.Request) string) {
		s.Handle(path, func(w http.ResponseWriter, r *http.Request) {
			if _, in := sessions.Load("sam"); !in {
				s.Write(w, `<title>Sign in</title><form method=post action=/signin><label>User <input name=user></label>
					<label>Password <input name=password type=password></label><button>Sign in</button></form>`)
				return
			}
			s.Write(w, page(r))
		})
	}
	s.Handle("/signin", func(w http.ResponseWriter, r *http.Request) {
		s.Log("sign in " + r.PostFormValue("user") + " " + r.PostFormValue("password"))
		sessions.Store(r.PostFormValue("user"), true)
		http.Redirect(w, r, "/staff", http.StatusSeeOther)
	})
	guarded("/staff", func(r *http.Request) string {
		page := `<h1>Staff</h1><form><input name=q type=search aria-label=Search></form><table>`
		for i, name := range []string{"Ann Lee", "Ann Leeson", "Bo Diaz"} {
			if q := r.FormValue("q"); q != "" && strings.Contains(name, q) {
				page += fmt.Sprintf(`<tr><td>Desk %d<td>Sales<td>%s<td><a id=pay%[1]d href="/bonus?to=%[2]s">Bonus</a>`, i, name)
			}
		}
		return page + "</table>"
	})
	guarded("/bonus", func(r *http.Request) string {
		return `<h1>Bonus</h1><form method=post action=/paid><input type=hidden name=to value="` + r.FormValue("to") + `">
			<p><label style="text-transform: uppercase">Amount <input name=amount type=number></label>
			<p><label>Month <select name=month><option>May<option>June<option>July</select></label>
			<p><label><input type=checkbox name=tell> Tell them</label> <input type=checkbox id=forged name=forged aria-label=Double>
			<p><textarea aria-label=Note></textarea>
			<p><button>Send payment</button> <button id=send>Send payment</button></form>`
	})
	guarded("/paid", func(r *http.Request) string {
		s.Log(fmt.Sprintf("pay %s %s %s tell=%s double=%s", r.FormValue("to"), r.FormValue("amount"), r.FormValue("month"), r.FormValue("tell"), r.FormValue("forged")))
		if r.FormValue("amount") == "9999" {
			return `<h1>Bonus</h1><p>That is over the limit.`
		}
		return fmt.Sprintf(`<h1>Bonus</h1><p id=said>Überwiesen an %s.<dl><dt>Reference<dd id=reference>%s-bonus</dl>`, r.FormValue("to"), r.FormValue("month"))
	})
	return s, sessions.Clear
}

// forgery is all that a page's script can do to look like the person. It leaves the form as it was.
const forgery = `{
	const [box, note] = [$('#forged'), $('textarea')];
	box.click(), box.click();
	note.focus(), document.execCommand('insertText', false, 'forged'), note.value = '';
	for (const type of ['pointerdown', 'pointerup', 'dblclick']) box.dispatchEvent(new PointerEvent(type, {bubbles: true, isPrimary: true}));
	note.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', ctrlKey: true, bubbles: true}));
	globalThis.errandReport?.('{"op": "open", "url": "http://localhost/forged"}');
}`

func TestAChoreThatIsTaughtInTheShellReplaysWithOtherValues(t *testing.T) {
	e := rig.Shared(t)
	s, signOut := newPayroll(t)
	other := e.Page(s.B + strings.TrimPrefix(s.Page("/other", `<button>Forged elsewhere</button>`), s.A))
	shell, p := record(t, e, "bonus", s.A+"/staff")
	defer e.Run("secret", "delete", strings.ReplaceAll(strings.TrimPrefix(s.A, "http://"), ":", "-")+"-password")

	p.at("/staff")
	p.Type("[name=user]", "sam")
	p.Type("[name=password]", "correct-horse")
	p.Click("button")
	p.Type("[name=q]", "Ann Lee")
	p.press("Enter")
	p.Click("#pay0")
	p.at("/bonus")
	other.Click("button")
	p.Eval(forgery, nil)
	p.Type("[name=amount]", "250")
	p.pickNext("select")
	p.Click("[name=tell]")
	p.Click("#send")
	p.at("/paid")
	shell.enter("p", "select the proof")
	p.Click("#said")
	rig.Eventually(t, "the proof", func() bool { return strings.Contains(shell.printed(), "Überwiesen") })
	shell.enter("v", "select the value")
	p.Click("#reference")
	shell.stop()
	p.WaitFor("!" + banner)
	s.Expect("sign in sam correct-horse", "pay Ann Lee 250 June tell=on double=")
	s.Take()
	recorded := routineFile(e, "bonus")
	for _, word := range []string{"correct-horse", "orged", "Double"} {
		if strings.Contains(recorded+shell.printed(), word) {
			t.Errorf("the routine or the shell has %q", word)
		}
	}

	signOut()
	var paused protocol.Run
	if e.JSON(&paused, "routine", "run", "bonus", "--set", "search=Bo Diaz", "--set", "amount=75", "--set", "month=July"); !strings.Contains(paused.Reason, "Send payment") {
		t.Fatalf("the payment did not ask: %s: %s", paused.Status, paused.Reason)
	}
	s.Expect("sign in sam correct-horse")
	var run protocol.Run
	e.JSON(&run, "approve", paused.ID)
	if run.Status != protocol.StatusComplete || run.Answer != "July-bonus" || run.Evidence[0].Quote != "Überwiesen an Bo Diaz." || run.Usage.ChooserCalls > 0 {
		t.Fatalf("%s (%s), with the answer %q and the evidence %v", run.Status, run.Reason, run.Answer, run.Evidence)
	}
	s.Expect("sign in sam correct-horse", "pay Bo Diaz 75 July tell=on double=")
	if routineFile(e, "bonus") != recorded {
		t.Error("the replay has rewritten the routine")
	}

	t.Run("also signed in, and refused by the site", func(t *testing.T) {
		s.Take()
		e.For(t).JSON(&run, "routine", "run", "bonus", "--set", "amount=9999", "--authorize")
		if s.Expect("pay Ann Lee 9999 June tell=on double="); run.Status != protocol.StatusUnverified || !strings.Contains(run.Reason, "“Reference”") {
			t.Errorf("%s: %s", run.Status, run.Reason)
		}
	})
}

func TestAChoreIsRecordedAcrossFramesTabsAndAddresses(t *testing.T) {
	rig.Also(t)
	e, s := rig.Shared(t), rig.NewSite(t)
	s.Page("/claims", `<iframe src="{{B}}/frame" style="position: fixed; left: 0; top: 0; border: 0"></iframe>
		<p style="margin-top: 200px"><span id=who style="cursor: pointer" onclick="window.open('/who')">Choose a person</span>
		<button id=attach onclick="$('input').click()">Attach</button><input type=file hidden onchange="log('file ' + files[0].name)">
		<a id=form href=/form.pdf>Claim form</a>`)
	s.Page("/frame", `<button style="position: fixed; inset: 0" onclick="log('frame')">Show details</button>`)
	s.Page("/who", `<input aria-label=Person onkeydown="event.key === 'Enter' && opener.log('person ' + value)"><button onclick="window.close()">Back to the claim</button>`)
	s.Handle("/form.pdf", func(w http.ResponseWriter, _ *http.Request) {
		s.Log("download")
		w.Header().Set("Content-Disposition", "attachment; filename=form.txt")
		fmt.Fprint(w, "A form")
	})
	dir := t.TempDir()
	for _, name := range []string{"taxi.txt", "hotel.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s.Page("/", `<button onclick="log('home')">Show news</button>`)

	shell, p := record(t, e, "claim", s.A+"/")
	p.at("/")
	p.Click("button")
	s.WaitFor("home")
	p.Must("Page.navigate", map[string]any{"url": s.A + "/claims", "transitionType": "typed"}, nil)
	p.at("/claims")
	p.hover("#who") // the keys go to the frame from here on
	teacher{e.Browser().Attach("iframe", s.B+"/frame"), t}.clickInFrame("button")
	s.WaitFor("frame")
	p.Click("#who")
	who := teacher{e.Browser().Attach("page", s.A+"/who"), t}
	who.at("/who")
	who.Type("input", "Ann")
	who.press("Enter")
	s.WaitFor("person Ann")
	who.Close()
	p.Must("Page.enable", nil, nil)
	p.Must("Page.setInterceptFileChooserDialog", map[string]any{"enabled": true}, nil)
	p.Click("#attach")
	var input struct{ Result struct{ ObjectID string } }
	p.Must("Runtime.evaluate", map[string]any{"expression": "$('input')"}, &input)
	p.Must("DOM.setFileInputFiles", map[string]any{"objectId": input.Result.ObjectID, "files": []string{filepath.Join(dir, "taxi.txt")}}, nil)
	s.WaitFor("file taxi.txt")
	p.Click("#form")
	s.WaitFor("download")
	rig.Eventually(t, "the download", func() bool { return strings.Contains(shell.printed(), "Upload") })
	shell.stop()
	s.Take()

	var r routine.Routine
	if e.JSON(&r, "routine", "show", "claim"); r.Values["file"] != filepath.Join(dir, "taxi.txt") {
		t.Errorf("its values are %v", r.Values)
	}
	run := replayed(t, e, "claim", "--authorize", "--set", "person=Bo", "--set", "file="+filepath.Join(dir, "hotel.txt"))
	s.Expect("home", "frame", "person Bo", "file hotel.txt", "download")
	if run.Evidence[0].Kind != protocol.EvidenceFile {
		t.Errorf("its evidence is %v", run.Evidence)
	}
}

// Each case is recorded and then replayed, and the site must receive the same both times.
func TestWhatThePersonDoesIsWhatAReplayDoes(t *testing.T) {
	rig.Also(t)
	cases := map[string]struct {
		page string
		do   func(teacher)
		want []string
	}{
		"also a dialog": {`<button onclick="setTimeout(() => log('named ' + prompt('New name?')))">Rename</button>`, func(p teacher) {
			p.Must("Page.enable", nil, nil)
			p.Click("button")
			rig.Eventually(p.t, "the dialog", func() bool {
				return p.Call("Page.handleJavaScriptDialog", map[string]any{"accept": true, "promptText": "Plan"}, nil) == nil
			})
		}, []string{"named Plan"}},
		"also a menu that opens under the pointer": {`<style>ul {display: none; position: absolute; margin: 0} div:hover ul {display: block}</style>
			<div><a href=#>Reports</a><ul><li><button onclick="log('yearly')">Show yearly</button></ul></div>`, func(p teacher) {
			p.hover("a")
			p.Click("button")
		}, []string{"yearly"}},
		"also a control that acts on the press and is gone": {`<div></div><script>
			const item = Object.assign($('div').appendChild(document.createElement('span')), {textContent: 'Show more'});
			item.style.cursor = 'pointer', item.onmousedown = () => (log('pressed'), item.remove())</script>`,
			func(p teacher) { p.Click("span") }, []string{"pressed"}},
		"also an icon whose label shows under the pointer": {`<style>button {width: 99px; height: 30px} button:not(:hover) span {display: none}</style>
			<button title="Details [d]" onclick="log('details')"><span>Show details</span></button>`, func(p teacher) { p.Click("button") }, []string{"details"}},
		"also a closed shadow root": {`<x-box style="display: inline-block"></x-box><script>
			$('x-box').attachShadow({mode: 'closed'}).innerHTML = '<button onclick="log(\'inside\')">Show more</button>'</script>`,
			func(p teacher) { p.Click("x-box") }, []string{"inside"}},
		"also a double click": {`<button ondblclick="log('opened')">Open folder</button>`, func(p teacher) {
			at := p.hover("button")
			for clicks := 1; clicks <= 2; clicks++ {
				p.mouse("mousePressed", at, clicks)
				p.mouse("mouseReleased", at, clicks)
			}
		}, []string{"opened"}},
		"also a press that slides off": {`<button id=a onclick="log('a')">Show A</button><p>Nothing<p><button id=b onclick="log('b')">Show B</button>`, func(p teacher) {
			off := p.hover("p")
			p.mouse("mousePressed", p.hover("#a"), 1)
			p.mouse("mouseMoved", off, 1)
			p.mouse("mouseReleased", off, 1)
			p.Click("#b")
		}, []string{"b"}},
		"also the browser's menu": {`<button onclick="log('shown')">Show more</button><p id=words style="margin-top: 99px">Some words`, func(p teacher) {
			p.Click("button")
			p.mouse("mouseReleased", p.hover("#words"), 1) // its press went to the browser
		}, []string{"shown"}},
		"also a page's own menu": {`<button oncontextmenu="log('menu'); return false">Report.txt</button>`, func(p teacher) {
			at := p.hover("button")
			for _, kind := range []string{"mousePressed", "mouseReleased"} {
				p.Must("Input.dispatchMouseEvent", map[string]any{"type": kind, "x": at["x"], "y": at["y"], "button": "right", "clickCount": 1}, nil)
			}
		}, []string{"menu"}},
		"also a date": {`<input type=date aria-label=Day value=2027-03-04> <button onclick="log($('input').value)">Show day</button>`, func(p teacher) {
			p.hover("button")
			p.pickNext("input")
			p.Click("button")
		}, []string{"2027-02-04"}},
		"also a drag": {`<p id=card style="cursor: grab; user-select: none; width: 99px" onmousedown="held = true">Card</p>
			<p id=pile style="cursor: pointer; width: 99px; margin-top: 99px" onmouseup="held && log('moved')">Pile</p>`, func(p teacher) {
			onto := p.hover("#pile")
			p.mouse("mousePressed", p.hover("#card"), 1)
			p.mouse("mouseMoved", onto, 1)
			p.mouse("mouseReleased", onto, 1)
		}, []string{"moved"}},
		"also the keyboard alone": {`<label><input type=radio name=size checked> Small</label> <label><input type=radio name=size onchange="log('large')"> Large</label>
			<button onclick="log('shown')">Show price</button>`, func(p teacher) {
			p.pickNext("input")
			p.Eval(`$('button').focus()`, nil)
			p.press("Enter")
		}, []string{"large", "shown"}},
		"also Enter in a long text": {`<textarea aria-label=Draft></textarea><div contenteditable aria-label=Find
			onkeydown="if (event.key === 'Enter') log($('textarea').value + '|' + innerText), event.preventDefault(), innerText = ''"></div>`, func(p teacher) {
			p.Type("textarea", "one")
			p.press("Enter")
			p.Must("Input.insertText", map[string]any{"text": "two"}, nil)
			p.Type("div", "three")
			p.press("Enter")
		}, []string{"one\ntwo|three"}},
		"also the browser's Back": {`<a href="?more" onclick="log('more')">More</a> <button onclick="log('at ' + location.search)">Show place</button>`, func(p teacher) {
			p.Click("a")
			p.WaitFor(`location.search && ` + banner)
			var history struct{ Entries []struct{ ID int } }
			p.Must("Page.getNavigationHistory", nil, &history)
			p.Must("Page.navigateToHistoryEntry", map[string]any{"entryId": history.Entries[len(history.Entries)-2].ID}, nil)
			p.WaitFor(`!location.search`)
			p.Click("button")
		}, []string{"more", "at "}},
		"also a page's own Back": {`<a href="?more">More</a> <button id=back onclick="history.back()">Go back</button>
			<button id=show onclick="log('at ' + location.search)">Show place</button>`, func(p teacher) {
			p.Click("a")
			p.WaitFor(`location.search && ` + banner)
			p.Click("#back")
			p.WaitFor(`!location.search`)
			p.Click("#show")
		}, []string{"at "}},
		"also a cookie banner that comes once": {`<button onclick="log('news')">Show news</button><script>
			if (!localStorage.asked) document.write('<div role=dialog style="position: fixed; inset: 0; background: white">We use cookies. <button id=no onclick="localStorage.asked = 1; parentNode.remove()">Reject all</button></div>')
			</script>`, func(p teacher) {
			p.Click("#no")
			p.Click("button")
		}, []string{"news"}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			e, s := rig.Shared(t), rig.NewSite(t)
			shell, p := record(t, e, "same", s.Page("/", c.page+fmt.Sprintf(`<p id=said></p><script>
				const tell = log; log = event => (tell(event), $('#said').textContent = event === %q ? 'That has worked.' : '')</script>`, c.want[len(c.want)-1])))
			p.at("/")
			c.do(p)
			s.Expect(c.want...)
			shell.stop()
			s.Take()
			replayed(t, e, "same", "--authorize")
			s.Expect(c.want...)
		})
	}
}

func TestARecordingOutlastsItsTabAndAMistakeInSavingIt(t *testing.T) {
	rig.Also(t)
	e, s := rig.Shared(t), rig.NewSite(t)
	shell, p := record(t, e, "kept", s.Page("/", `<button onclick="$('p').textContent = 'It is raining'">Show weather</button><p></p>`), "--proof", "sunny")
	if r := e.Run("routine", "record", "second", "--start", s.A); r.Code == 0 || !strings.Contains(r.Stderr, "a recording already") {
		t.Errorf("a second recording gives %+v", r)
	}
	if r := e.Remote().Run("routine", "record", "kept"); !strings.Contains(r.Stderr, "for the person alone") {
		t.Errorf("another agent gets %+v", r)
	}
	p.Click("button")
	p.Close()
	if shell.wait() == nil || !strings.Contains(shell.printed(), "no page of the recording said “sunny”. The recording is kept") {
		t.Fatal("it was saved with words that no page said")
	}
	var r routine.Routine
	if e.JSON(&r, "routine", "record", "kept"); len(r.Steps) != 2 || r.Steps[0].Target.Locator.Name != "Show weather" {
		t.Errorf("the routine is %+v", r)
	}
}

func TestRecordAndStopInThePopup(t *testing.T) {
	e, s := rig.Shared(t), rig.NewSite(t)
	s.Handle("/add", func(w http.ResponseWriter, r *http.Request) {
		s.Log(r.PostFormValue("name") + " in " + r.PostFormValue("city"))
		s.Write(w, `<h1>Customers</h1><p>Three more are waiting</p><p>The customer &lt;b&gt;`+r.PostFormValue("name")+` was added.</p>`)
	})
	page := teacher{e.Page(s.Page("/new", `<title>Shop</title><h1>New customer</h1><form method=post action=/add>
		<p><label>Full name <input name=name></label> <label>City <input name=city></label>
		<p><button type=button id=help>Help</button> <button id=add>Add customer</button></form>`)), t}
	p := open(t, e)
	p.home()
	p.Click("#record")
	p.sees("form", strings.TrimPrefix(s.A, "http://"))
	p.inspect("record")
	p.press("Record")
	defer os.Remove(filepath.Join(e.Home, "routines", "new-customer.json"))
	defer e.Call("record.discard", nil, nil) //nolint:errcheck // there is none unless the test has failed
	p.sees(".recording", "Recording")
	p.require(`await chrome.action.getBadgeText({tabId: (await import('./store.js')).app.tab.id}) === 'REC'`)

	page.at("/new")
	page.Click("#help")
	page.Type("[name=name]", "Ann Lee")
	page.Type("[name=city]", "Oslo")
	page.Click("#add")
	page.at("/add")
	p.press("Remove: Click “Help”")
	p.sees("footer", "3 steps")
	p.inspect("recording")
	p.press("Stop")
	p.sees(".review", "The customer <b>Ann Lee was added.")
	page.WaitFor("!" + banner)
	p.Type("#routine-name", "new-customer")
	p.Click(`[name="vary city"]`)
	p.inspect("review")
	p.press("Save routine")
	p.sees("main", "Saved as new-customer")

	if r := e.Run("routine", "run", "new-customer", "--set", "city=Rome"); !strings.Contains(r.Stderr, "it has: full-name") {
		t.Errorf("a value that was kept can be set: %v", r)
	}
	run := replayed(t, e, "new-customer", "--set", "full-name=Bo Diaz", "--authorize")
	s.Expect("Ann Lee in Oslo", "Bo Diaz in Oslo")
	if run.Evidence[0].Quote != "The customer <b>Bo Diaz was added." {
		t.Errorf("its evidence is %v", run.Evidence)
	}
}
