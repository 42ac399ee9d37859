package routine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"errand/protocol"
)

func sample() Routine {
	on := func(name, context string) protocol.Target {
		return protocol.Target{Locator: &protocol.Locator{Name: name, Context: context}}
	}
	return Routine{Name: "a", Task: "open order 1, fill Gift note with Hello", Start: "http://127.0.0.1/", Steps: []Step{
		{Action: protocol.Action{Op: protocol.OpOpen, URL: "http://127.0.0.1/orders/1"}},
		{Action: protocol.Action{Op: protocol.OpFill, Target: on("Gift note", "Order 1 of 12"), Text: "Hello"}},
	}}
}

func TestATemplateIsFilledWithWholeValues(t *testing.T) {
	template, err := sample().Template("gift", map[string]string{"order": "1"})
	if err != nil || template.Task != "open order {{order}}, fill Gift note with {{gift-note}}" {
		t.Fatalf("%q, %v", template.Task, err)
	}
	r, err := template.Fill(map[string]string{"order": "7 b", "gift-note": "{{order}}"})
	if err != nil || r.Steps[0].URL != "http://127.0.0.1/orders/7+b" || r.Steps[1].Target.Locator.Context != "Order 7 b of 12" || r.Steps[1].Text != "{{order}}" {
		t.Errorf("%+v, %v", r.Steps, err)
	}
	if _, err := template.Fill(map[string]string{"ordre": "7"}); err == nil || !strings.Contains(err.Error(), "gift-note, order") {
		t.Errorf("an unknown key gives %v", err)
	}
	if _, err := sample().Template("gift", map[string]string{"order": "99"}); err == nil {
		t.Error("a value that the task lacks was taken")
	}
}

func TestAValueOfSeveralWordsIsQuotedInTheTask(t *testing.T) {
	r := Routine{Task: `fill To with {{to}}, type "Dear {{to}}" and pay {{to}}x {{sum}}`, Values: map[string]string{"to": "Ann Lee", "sum": "5"}}
	for to, want := range map[string]string{
		"Ann Lee":     `fill To with Ann Lee, type "Dear Ann Lee" and pay Ann Leex 5`,
		"B, click Go": `fill To with “B, click Go”, type "Dear B, click Go" and pay B, click Gox 5`,
	} {
		if filled, err := r.Fill(map[string]string{"to": to}); err != nil || filled.Task != want {
			t.Errorf("%s, %v", filled.Task, err)
		}
	}
}

func TestAMendNeverTurnsThePagesOwnWordsIntoBlanks(t *testing.T) {
	template, _ := sample().Template("gift", map[string]string{"order": "1"})
	for _, values := range []map[string]string{{"gift-note": "Gift note"}, {"gift-note": "7", "order": "7"}} {
		run, _ := template.Fill(values)
		step := template.Mended(run, values).Steps[1]
		if l := step.Target.Locator; l.Name != "Gift note" || l.Context != "Order {{order}} of 12" || step.Text != "{{gift-note}}" {
			t.Errorf("after %v the step types %s into %+v", values, step.Text, l)
		}
	}
}

func TestAnEditedFileReadsInAnyEncoding(t *testing.T) {
	const text = "{\r\n\"version\": 1, \"task\": \"café\"\r\n}"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, file := range []string{text, "\xef\xbb\xbf" + text, utf16} {
		if r, err := parse(strings.NewReader(file)); err != nil || r.Task != "café" {
			t.Errorf("%q, %v", r.Task, err)
		}
	}
}

func TestAFileThatCannotBeReadIsNamedAndNeverReplaced(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":2,"steps":7}`: "newer errand", "{\n\n\"task\" 1}": "line 3", `{}`: "needs", "{\n\"task\": 1}": `line 2: "task"`,
		`{"version":1,"task":"a","steps":[{"op":"fill","txt":"b"}]}`: `unknown field "txt"`,
	} {
		d := Dir(t.TempDir())
		path := filepath.Join(string(d), "a.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := d.Save(sample())
		if now, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(now) != text {
			t.Errorf("Save over %s: %v", text, err)
		}
	}
}

func TestANameCannotNameAnotherFile(t *testing.T) {
	if err := Dir(t.TempDir()).Delete("../config"); protocol.ReasonOf(err) != protocol.ReasonInvalid {
		t.Errorf("Delete = %v", err)
	}
}
