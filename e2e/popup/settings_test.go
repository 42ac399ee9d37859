package popup

import (
	"fmt"
	"net/http"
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
	e := rig.Start(t, rig.Options{Env: []string{"ERRAND_KEYCHAIN=off"}})
	a := newAccount(t)
	a.signIn(e)

	t.Run("the first run", func(t *testing.T) {
		p := open(t, e.For(t))
		p.sees("main", "How errand works", "Built-in chooser", "Use this tab")
		p.require(`document.activeElement.id === 'task'`)
		p.inspect("first-run")
		p.key("Enter")
		p.sees("[role=alert]", "Type a task first")
		p.runAt("javascript:alert(1)", "a task")
		p.sees("[role=alert]", "not a web address")
		p.inspect("bad-address")
		p.Must("Page.reload", nil, nil)
		p.WaitFor(`!document.querySelector('[role=alert]') && document.querySelector('#task').value === 'a task'`)
	})
	t.Run("a model", func(t *testing.T) { settingAModel(t, e.For(t), a) })
	t.Run("a host that cannot be used", func(t *testing.T) { losingTheHost(t, e.For(t)) })
}

func settingAModel(t *testing.T, e *rig.Errand, a account) {
	const key = "sk-popup-0123456789"
	server := rig.NewSite(t)
	server.Handle("/v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		server.Log(r.Header.Get("Authorization"))
		http.Error(w, `{"error":{"message":"no such key"}}`, http.StatusUnauthorized)
	})
	p := open(t, e)
	p.press("add a model")
	p.Click("[value=openai]")
	p.Type("#model", "small")
	p.Type("#base-url", "ftp://")
	p.Type("#key", key)
	p.press("Save")
	p.sees("[role=alert]", "base_url")
	p.Eval(`document.querySelector('#base-url').select()`, nil)
	p.write(server.A + "/v1")
	p.key("Enter")
	p.sees(".saved", "Saved")
	p.inspect("settings")

	var held string
	p.Eval(`(async () => JSON.stringify([
		await chrome.storage.local.get(), await chrome.storage.session.get(), await chrome.storage.sync.get(),
		{...localStorage}, {...sessionStorage}, (await import('./store.js')).app, document.querySelector('#key').value,
	]))()`, &held)
	if strings.Contains(held+e.Log(), key) || !strings.Contains(held, `"has_key":true`) {
		t.Errorf("the key must be stored, and be neither in the log nor in the extension, which has %s", held)
	}

	p.runAt(a.url, "what is the price?")
	server.WaitFor("Bearer " + key)
	p.sees(".result", "Could not connect", "key")
	p.sees("footer", "openai/small")
	p.inspect("failed")

	p.press("Settings")
	p.press("Remove key")
	p.sees(".saved", "Key removed")
	p.require("!" + button("Remove key"))
	p.Click("[value=none]")
	p.press("Save")
	p.sees(".saved", "Saved")
	p.home()
	p.sees(".taskbox", "Built-in chooser")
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
