package install

import (
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

func TestSettingsFromTheCommandLine(t *testing.T) {
	e := rig.NewHome(t)
	for _, c := range []struct {
		command string
		code    int
		prints  string
	}{
		{"set budget.steps 25", 0, "budget.steps: 25\n"},
		{"set budget.steps -1", 2, ""},
		{"set budget.steps", 2, ""},
		{"add budget.steps 3", 2, ""},
		{"get budget.steps", 0, "25\n"},
		{"unset budget.steps", 0, "budget.steps: not set\n"},
		{"get budget.steps --json", 0, `{"name":"budget.steps","value":null}` + "\n"},
		{"add sites.deny a.example https://B.example/ a.example", 0, "sites.deny: a.example, b.example\n"},
		{"remove sites.deny c.example", 1, ""},
		{"remove sites.deny https://a.example", 0, "sites.deny: b.example\n"},
		{"set colour red", 2, ""},
	} {
		if r := e.Run(strings.Fields("config " + c.command)...); r.Code != c.code || r.Stdout != c.prints {
			t.Errorf("config %s: %+v", c.command, r)
		}
	}
	if r := e.Remote().Run("config", "unset", "sites.deny"); r.Code != 6 || e.Must("config", "get", "sites.deny") != "b.example\n" {
		t.Errorf("a remote caller changing the settings: %+v", r)
	}
}

func TestAValueIsNeverTakenFromArgumentsOrPrinted(t *testing.T) {
	e := rig.NewHome(t)
	said := pipe(t, e, "AIza-hunter2\n", "config", "set", "model.key") + pipe(t, e, "hunter2", "secret", "set", "pin", "--origin", "Shop.example/login")
	for command, code := range map[string]int{
		"config set model.key hunter2": 2, "secret set other hunter2 --origin a.example": 2, "secret set other": 2, "config get model.key": 2,
		"config": 0, "config --json": 0, "secret list": 0, "secret list --json": 0,
	} {
		r := e.Run(strings.Fields(command)...)
		if said += r.Stdout + r.Stderr; r.Code != code {
			t.Errorf("%s: %+v", command, r)
		}
	}
	if strings.Contains(said, "hunter2") || !strings.Contains(said, `"key_stored":true`) || !strings.Contains(said, "pin  https://shop.example  file") {
		t.Errorf("errand said:\n%s", said)
	}
	e.Must("secret", "delete", "pin")
	if list := e.Must("secret", "list"); list != "" {
		t.Errorf("left %q", list)
	}
}
