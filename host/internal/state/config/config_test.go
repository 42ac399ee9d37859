package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"errand/agent"
	"errand/agent/model"
	"errand/agent/record"
	"errand/host/internal/state/home"
	"errand/host/internal/state/site"
	"errand/host/internal/state/vault"
)

const sample = `{
  "version": 1,
  "model": {"provider": "openai", "name": "qwen3:8b", "base_url": "http://localhost:11434/v1/"},
  "sites": {"allow": ["https://Bücher.example/", "localhost:3000"], "deny": "*.bank.example"},
  "controls": 40,
  "budget": {"steps": "25", "minutes": 5, "tokens": 90000, "pause_minutes": null},
  "retention": {"days": 7, "runs": 50}
}
`

func sampleConfig() Config {
	return Config{
		Model:     Model{Provider: "openai", Name: "qwen3:8b", BaseURL: "http://localhost:11434/v1"},
		Sites:     site.Policy{Allow: site.List{"bücher.example", "localhost:3000"}, Deny: site.List{"bank.example"}},
		Controls:  40,
		Budget:    agent.Budget{Steps: 25, Time: 5 * time.Minute, Tokens: 90000},
		Retention: record.Retention{Age: 7 * 24 * time.Hour, Runs: 50},
	}
}

func homeWith(t *testing.T, content string) home.Dir {
	t.Helper()
	dir := home.Dir(t.TempDir())
	if err := os.WriteFile(dir.Config(), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	utf16 := func(e unicode.Endianness) string {
		text, _ := unicode.UTF16(e, unicode.UseBOM).NewEncoder().String(crlf)
		return text
	}
	for name, content := range map[string]string{
		"plain": sample, "CRLF": crlf, "BOM": "\ufeff" + crlf, "by errand": string(sampleConfig().encode()),
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		got, err := Load(homeWith(t, content))
		if diff := cmp.Diff(sampleConfig(), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestAMistakeNamesItsLineAndIsNeverOverwritten(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"deny"`, `"denny"`, `line 4: there is no setting "sites.denny"; there are sites.allow, sites.deny`},
		{`40,`, "4\x000\x00,", "line 5: a character cannot be read: save the file as UTF-8"},
		{`40,`, `40`, "line 5: a comma is missing"},
		{`50}`, `50},`, "line 7: a comma follows the last item"},
		{`40,`, `40, // few`, "line 5: JSON has no comments"},
		{`"controls"`, `“controls”`, "line 5: text needs straight double quotes"},
		{`"runs": 50}`, `"runs: 50}`, "line 7: a closing quote is missing"},
		{"50}\n}", "50}", "line 7: the file ends early"},
		{`40,`, `0,`, "line 5: controls must be a whole number from 1 to 200"},
		{`90000`, `"90.000"`, "line 6: budget.tokens must be a whole number"},
		{`40,`, `[40],`, "line 5: controls has the wrong kind of value"},
		{`40,`, `40, "budget.steps": 3,`, "line 6: budget.steps is given twice"},
		{`{"days": 7, "runs": 50}`, `7`, "line 7: retention is a group"},
		{`"localhost:3000"`, `"example.com/shop"`, "line 4: sites.allow takes whole sites"},
		{`"name": "qwen3:8b"`, `"api_key": "sk-hunter2"`, "line 3: a key is not kept with the settings"},
		{`"openai"`, `"sk-hunter2"`, "line 3: model.provider must be one of gemini"},
		{`http://localhost`, `http://me:hunter2@localhost`, "line 3: model.base_url must hold no user name"},
		{`ü`, "\xfc", "line 4: a character cannot be read"},
		{`"version": 1,`, `"future": true, "version": 2,`, "line 2: version 2 is for a newer errand"},
		{`40,`, `40,` + strings.Repeat(" ", maxFile), "larger than the limit"},
	} {
		content := strings.ReplaceAll(strings.Replace(sample, c.old, c.new, 1), "\n", "\r\n")
		dir := homeWith(t, content)
		_, err := Update(dir, func(*Config) error { return nil })
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40s gives %v, want %q", c.new, err, c.want)
		}
		if kept, _ := os.ReadFile(dir.Config()); string(kept) != content {
			t.Errorf("%.40s: the file was changed", c.new)
		}
	}
}

func TestALinkedFileStaysLinked(t *testing.T) {
	dir, target := home.Dir(t.TempDir()), filepath.Join(string(homeWith(t, "")), "config.json")
	if err := os.Symlink(target, dir.Config()); err != nil {
		t.Fatal(err)
	}
	_, err := Update(dir, func(c *Config) error { c.Controls = 7; return nil })
	if data, _ := os.ReadFile(target); err != nil || !strings.Contains(string(data), `"controls": 7`) {
		t.Errorf("the target is %q, %v", data, err)
	}
}

func TestAKeyGoesOnlyToTheServerItWasStoredFor(t *testing.T) {
	t.Setenv(vault.KeychainEnv, "off")
	dir := home.Dir(t.TempDir())
	v := vault.Open(dir)
	if _, err := SetModel(dir, v, model.Settings{Key: "whose"}); err == nil {
		t.Error("a key was stored for no server")
	}
	for _, c := range []struct {
		set  model.Settings
		want string
	}{
		{model.Settings{Key: "AIza-one"}, "AIza-one"},
		{model.Settings{BaseURL: "https://a.example/v1"}, ""},
		{model.Settings{BaseURL: "https://a.example/v1", Key: "two"}, "two"},
		{model.Settings{Provider: model.Gemini, BaseURL: "https://b.example"}, ""},
		{model.Settings{Provider: model.OpenAI}, ""},
		{model.Settings{Provider: model.Gemini}, "AIza-one"},
	} {
		saved, err := SetModel(dir, v, c.set)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := saved.Model.Settings(v); err != nil || got.Key != c.want {
			t.Errorf("%s gets the key %q, %v; want %q", saved.Model.Server(), got.Key, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{sample, "", "{", "[]", `{"":{}}`, `{"sites":{"deny":[[]]}}`, "\xff\xfe{", `{"version":{}}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := parse(data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("%v names no line", err)
			}
			return
		}
		if again, err := parse(c.encode()); err != nil || !cmp.Equal(c, again) {
			t.Fatalf("%+v reads back as %+v, %v", c, again, err)
		}
	})
}
