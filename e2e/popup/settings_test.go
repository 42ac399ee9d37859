package popup

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/extension"
)

// TestSettingUp goes from a browser that has never run a task to one with a
// model, and then breaks it, so it has a browser to itself.
func TestSettingUp(t *testing.T) {
	m := newModelServer(t)
	e := rig.Start(t, rig.Options{Env: []string{"ERRAND_LOCAL_SERVERS=lmstudio=" + m.A + "/v1"}})
	a := newAccount(t)
	a.signIn(e)

	t.Run("the first start", func(t *testing.T) {
		p := open(t, e.For(t))
		p.sees("main", "Pin errand", "With none, errand follows only", "How errand works", "Built-in chooser", "Use this tab")
		p.require(`document.activeElement.id === 'task'`)
		p.inspect("first-run")
		p.press("record a task")
		p.WaitFor(`document.querySelector('[data-page=record]')`)
		p.home()
		p.key("Enter")
		p.sees("[role=alert]", "Type a task first")
		p.runAt("javascript:alert(1)", "a task")
		p.sees("[role=alert]", "not a web address")
		p.inspect("bad-address")
		p.reopen()
		p.WaitFor(`!document.querySelector('[role=alert]') && document.querySelector('#task').value === 'a task'`)
	})
	t.Run("a model is found, tested and saved", func(t *testing.T) { findingAModel(t, e.For(t), m) })
	t.Run("a wrong key is mended", func(t *testing.T) { mendingAKey(t, e.For(t), m, a) })
	t.Run("a follow-up in errand's tab", func(t *testing.T) {
		followingUp(t, e.For(t), m, func(p popup, _ *rig.Site, url, task string) { p.runAt(url, task) })
	})
	t.Run("a follow-up in the person's tab", func(t *testing.T) {
		followingUp(t, e.For(t), m, func(p popup, s *rig.Site, url, task string) {
			e.For(t).Page(url)
			p.runHere(s.A, task)
		})
	})
	t.Run("nothing typed or saved is lost", func(t *testing.T) { changingTheModel(t, e.For(t), m) })
	t.Run("a secret", func(t *testing.T) { storingASecret(t, e.For(t)) })
	t.Run("a host that cannot be used", func(t *testing.T) { losingTheHost(t, e.For(t)) })
}

// terminalWords mean nothing in the popup.
var terminalWords = []string{"ERRAND_", "_KEY", "errand config", "base_url", "dial tcp"}

// holdsNo fails if a key or a secret is in the extension, or in the host's log.
func (p popup) holdsNo(e *rig.Errand, secret string) {
	p.t.Helper()
	var held string
	p.Eval(`(async () => JSON.stringify([
		await chrome.storage.local.get(), await chrome.storage.session.get(), await chrome.storage.sync.get(),
		{...localStorage}, {...sessionStorage}, (await import('./store.js')).app, [...document.querySelectorAll('input')].map(i => i.value),
	]))()`, &held)
	if strings.Contains(held+e.Log(), secret) {
		p.t.Errorf("%s is in the log, or in the extension, which has %s", secret, held)
	}
}

// findingAModel uses the keyboard alone.
func findingAModel(t *testing.T, e *rig.Errand, m *modelServer) {
	p := open(t, e)
	enter := func(label string) {
		t.Helper()
		p.tabTo(label)
		p.key("Enter")
	}
	enter("Choose a model")
	// The search is not begun unless it would ask this test's server, and no other.
	p.sees(".local", "It asks "+strings.TrimPrefix(m.A, "http://")+".")
	m.Expect()
	enter("Look for a model on this computer")
	p.sees(".local", "small", "<b id=planted>")
	p.inspect("found")
	p.tabToField(".local .row-main")
	p.key("Enter")
	p.WaitFor(fmt.Sprintf(`document.querySelector('#model')?.value === 'small' && document.querySelector('#base-url').value === %q`, m.A+"/v1"))
	p.require(`document.querySelector('[value=lmstudio]').checked`, `!document.querySelector('#planted')`)

	enter("Test")
	p.sees("[role=alert]", "refused the key")
	p.lacks("main", terminalWords...)
	p.tabToField("#key")
	p.write(goodKey)
	enter("Test")
	p.sees(".saved", "It answered in", "Save to use it")
	m.Expect("listed", "tried with", "tried with "+goodKey)

	enter("Save")
	p.sees(".start", "lmstudio/small")
	p.require(`document.activeElement.id === 'task'`)
	p.holdsNo(e, goodKey)
}

func mendingAKey(t *testing.T, e *rig.Errand, m *modelServer, a account) {
	p := open(t, e)
	p.press("Settings")
	p.Type("#key", "wrong")
	p.press("Save")
	p.WaitFor(`document.querySelector('#task')`)
	p.runHere(a.A, "what is the price?")
	p.sees(".result", "Could not connect", "check the key in Settings")
	p.lacks("main", terminalWords...)
	p.sees("footer", "lmstudio/small")
	p.inspect("failed")

	p.press("Model settings")
	p.Type("#key", goodKey)
	p.key("Enter")
	p.sees(".saved", "Saved")
	p.press("Back")
	m.will(`{"op":"done","lines":[#$12.00#],"text":"$12.00 a month"}`)
	p.press("Run again")
	p.sees(".result", "Done", "Premium, $12.00 a month")
	p.press("New task")
}

func changingTheModel(t *testing.T, e *rig.Errand, m *modelServer) {
	p := open(t, e)
	shows := func(model, address string) {
		t.Helper()
		p.WaitFor(fmt.Sprintf(`document.querySelector('#model')?.value === %q && document.querySelector('#base-url').value === %q`, model, address))
	}
	p.press("Settings")
	p.replace("#base-url", "ftp://")
	p.sees("main", "The saved key goes only to "+m.A)
	p.press("Save")
	p.sees("[role=alert]", "must be an http or https address")
	p.replace("#base-url", m.A+"/v1/")
	p.lacks("main", append(terminalWords, "The saved key goes only")...)

	p.Click("[value=gemini]")
	p.Type("#model", "gemini-3.8-flash")
	p.require(`document.querySelector('#key-hint a').href === 'https://aistudio.google.com/apikey'`)
	p.inspect("settings")
	p.reopen()
	shows("gemini-3.8-flash", "")
	p.press("Save")
	p.sees("[role=alert]", "no key for gemini")
	p.lacks("main", append(terminalWords, "Saved")...)

	p.Click("[value=none]")
	p.press("Save")
	p.sees(".saved", "Saved")
	p.reopen()
	p.sees(".taskbox", "Built-in chooser")

	// A task in one's own words now gets a question, and beside it the way to a model.
	_, url := invoices(t)
	p.runAt(url, "how much do I owe?")
	p.sees("main", "Needs an answer", "need a model", "record a task")
	p.inspect("no-model")
	p.press("add one")
	p.Click("[value=lmstudio]")
	shows("small", m.A+"/v1/")
	m.Take()
	p.press("Test")
	p.sees(".saved", "It answered")
	m.Expect("tried with " + goodKey)
	p.press("Save")
	p.sees(".saved", "Saved")
	p.press("Back")
	m.will(findInvoice)
	p.press("Start over with lmstudio/small")
	p.sees(".result", "Done", "$40.00")

	p.press("Settings")
	p.press("Remove key")
	p.sees(".saved", "Key removed")
	p.require("!" + button("Remove key"))
	p.Click("[value=none]")
	p.press("Save")
	p.sees(".saved", "Saved")
}

func storingASecret(t *testing.T, e *rig.Errand) {
	const password = "hunter2-horse"
	s := rig.NewSite(t)
	p := open(t, e)
	p.home()
	p.press("Settings")
	p.tabTo("Add a secret")
	p.key("Enter")
	p.write("shop")
	p.key("Tab")
	p.write(strings.TrimPrefix(s.A, "http://"))
	p.reopen()
	p.Type("#secret-value", password)
	p.inspect("secret")
	p.key("Enter")
	p.sees("main", "shop", s.A)
	p.holdsNo(e, password)

	p.runAt(s.Page("/", `<h1>Shop</h1><label>Passphrase <input type=password oninput="log(value); $('p').textContent = 'Welcome back'"></label><p></p>`),
		"fill Passphrase with the secret shop and confirm the page says Welcome back")
	s.WaitFor(password)
	p.sees(".result", "Done")
	p.holdsNo(e, password)

	p.press("Settings")
	p.press("Delete shop")
	p.WaitFor("!" + button("Delete shop"))
	if listed := e.Must("secret", "list"); strings.Contains(listed, s.A) {
		t.Errorf("the secret is still stored: %s", listed)
	}
}

func losingTheHost(t *testing.T, e *rig.Errand) {
	p := open(t, e)
	manifest := filepath.Join(e.Home, "browser", "profile", "NativeMessagingHosts", extension.HostName+".json")
	must(t, os.Rename(manifest, manifest+".away"))
	host, err := os.FindProcess(e.HostPID())
	must(t, err)
	must(t, host.Kill())
	p.sees("main", "One more step", "errand install")
	p.inspect("host-missing")

	// A host from the future, which answers the handshake and no more.
	const welcome = `{"protocol":99,"refusal":"the extension is older than the errand program"}`
	future := filepath.Join(t.TempDir(), "host")
	must(t, os.WriteFile(future, fmt.Appendf(nil, "#!/bin/sh\nprintf '\\%03o\\0\\0\\0%s'\ncat >/dev/null\n", len(welcome), welcome), 0o700))
	must(t, os.WriteFile(manifest, fmt.Appendf(nil, `{"name":%q,"description":"newer","type":"stdio","path":%q,"allowed_origins":[%q]}`,
		extension.HostName, future, extension.Origin+"/"), 0o600))
	p.press("Try again")
	p.sees("main", "errand needs an update", "The extension is older", "Reload extension")
	p.inspect("version")

	must(t, os.Rename(manifest+".away", manifest))
	p.Eval(button("Try again")+"?.click()", nil)
	p.sees("main", "What should errand do?")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
