package install

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

const sampleRun = "20261225-095318-v6v5"

// sampleHome is a home as the first release wrote it. Its files must never change.
func sampleHome(t *testing.T) *rig.Errand {
	e := rig.NewHome(t)
	must(t, os.CopyFS(e.Home, os.DirFS("testdata/v1")))
	edit(t, filepath.Join(e.Home, "install.json"), "{{home}}", e.Home)
	return e
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

// holds reports whether got has all that want has. A later release may add members.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		members, _ := got.(map[string]any)
		for name, value := range want {
			if !holds(members[name], value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := got.([]any)
		for i, value := range want {
			if len(items) != len(want) || !holds(items[i], value) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(got, want)
}

func TestFilesOfVersionOneAreRead(t *testing.T) {
	e := sampleHome(t)
	var state map[string]any
	var steps []any
	for line := range strings.Lines(readFile(t, e.Home, "runs", sampleRun, "run.jsonl")) {
		var entry struct{ State, Step map[string]any }
		if must(t, json.Unmarshal([]byte(line), &entry)); entry.State != nil {
			state = entry.State
		} else if entry.Step != nil {
			steps = append(steps, entry.Step)
		}
	}
	state["steps"] = steps
	run, err := json.Marshal(state)
	must(t, err)

	for command, sample := range map[string]string{
		"config": `{"key_stored": true, "settings": {
			"model.provider": "openai", "model.name": "qwen3:8b", "model.base_url": "http://localhost:11434/v1",
			"sites.allow": ["example.com", "localhost:3000"], "sites.deny": ["mail.example"], "controls": 40, "budget.steps": 150,
			"budget.minutes": 5, "budget.tokens": 90000, "budget.pause_minutes": 30, "retention.days": 7, "retention.runs": 50}}`,
		"secret list": `{"secrets": [{"name": "pin", "origin": "https://bank.example", "place": "keychain"},
			{"name": "shop-password", "origin": "https://shop.example", "place": "file"}]}`,
		"consent list":      `{"consents": [{"site": "example.com", "kind": "visit"}, {"site": "example.com", "kind": "borrow"}]}`,
		"routine show rent": strings.Replace(readFile(t, e.Home, "routines", "rent.json"), `"version": 1,`, "", 1),
		"runs " + sampleRun: string(run),
		"install":           `{"browsers": ["work"]}`,
	} {
		var got, want any
		must(t, json.Unmarshal([]byte(sample), &want))
		if code := e.JSON(&got, strings.Fields(command)...); code != 0 || !holds(got, want) {
			t.Errorf("%s: exit code %d\n got %v\nwant %v", command, code, got, want)
		}
	}
	if manifest := readFile(t, e.Home, "work", "NativeMessagingHosts", "errand.host.json"); !strings.Contains(manifest, "host-work") {
		t.Errorf("the upgrade wrote:\n%s", manifest)
	}
	e.Must("report", sampleRun, "--output", filepath.Join(e.Home, "report.html"))
	if !strings.Contains(readFile(t, e.Home, "report.html"), "data:image/jpeg") {
		t.Error("the report has lost the run's picture")
	}
	pipe(t, e, "another", "secret", "set", "other", "--origin", "other.example")
	if vault := readFile(t, e.Home, "vault.json"); strings.Count(vault, "not-a-real-") != 2 || !strings.Contains(vault, "secret pin 7KQ2M4XHPA") {
		t.Errorf("a change has lost a value:\n%s", vault)
	}
}

func TestAFileOfANewerVersionIsRefusedAndKept(t *testing.T) {
	for file, commands := range map[string][]string{
		"config.json":                      {"config", "config set controls 5"},
		"vault.json":                       {"secret list", "secret delete shop-password", "uninstall --purge"},
		"consents.json":                    {"consent list", "consent give other.example"},
		"routines/rent.json":               {"routine show rent", "routine save rent rent --replace"},
		"runs/" + sampleRun + "/run.jsonl": {"runs " + sampleRun},
		"install.json":                     {"install", "uninstall"},
	} {
		e := sampleHome(t)
		newer := strings.NewReplacer(`"version": 1`, `"version": 999, "new": 1`, `"version":1`, `"version":999,"new":1`).Replace(readFile(t, e.Home, file))
		must(t, os.WriteFile(filepath.Join(e.Home, file), []byte(newer), 0o600))
		for _, command := range commands {
			if r := e.Run(strings.Fields(command)...); r.Code == 0 || !strings.Contains(r.Stderr, "newer errand") || readFile(t, e.Home, file) != newer {
				t.Errorf("%s with a newer %s: %+v", command, file, r)
			}
		}
	}
}
