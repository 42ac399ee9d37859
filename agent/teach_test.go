package agent_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/agent/routine"
	"errand/internal/hosted"
	"errand/internal/lesson"
	"errand/internal/seq"
	"errand/protocol"
)

// A taught is a lesson that a test gives step by step, on one site.
type taught struct {
	lesson.Lesson
	clock time.Time
	page  string
}

func newLesson() *taught {
	return &taught{Lesson: lesson.Lesson{Start: "https://shop.test/", Ended: true}, page: "https://shop.test/"}
}

func (l *taught) tick() time.Time {
	l.clock = l.clock.Add(time.Second)
	return l.clock
}

func (l *taught) shows(path, text string) *taught {
	l.page = "https://shop.test" + path
	l.Read(lesson.Page{At: l.tick(), Observation: protocol.Observation{URL: l.page, Text: text}, Whole: text})
	return l
}

// does adds a step on a control, whose context and those of its twins may follow its name.
func (l *taught) does(s lesson.Step, kind protocol.Kind, role, name string, contexts ...string) *taught {
	if len(contexts) == 0 {
		contexts = []string{""}
	}
	s.Control = &lesson.Control{Locator: protocol.Locator{Role: role, Name: name, Context: contexts[0]}, Twins: contexts, Node: l.page + name, Kind: kind, InRow: contexts[0] != ""}
	s.At, s.Page, s.Origin = l.tick(), l.page, "https://shop.test"
	l.Add(s)
	return l
}

func (l *taught) types(name, text string) *taught {
	return l.does(lesson.Step{Action: protocol.Action{Op: protocol.OpFill, Text: text}, Concealed: name == "Password"}, protocol.KindField, "textbox", name)
}

func (l *taught) clicks(role, name string, contexts ...string) *taught {
	return l.does(lesson.Step{Action: protocol.Action{Op: protocol.OpClick}}, protocol.KindButton, role, name, contexts...)
}

func (l *taught) sends(name string) *taught {
	return l.does(lesson.Step{Action: protocol.Action{Op: protocol.OpClick}, Wrote: true, ToOwnSite: true}, protocol.KindButton, "button", name)
}

func (l *taught) points(op protocol.Op, words, line, above string) *taught {
	l.Add(lesson.Step{At: l.tick(), Action: protocol.Action{Op: op, Text: words}, Line: line, Above: above})
	return l
}

func (l *taught) routine(t *testing.T, c lesson.Choices) (routine.Routine, []lesson.Secret) {
	t.Helper()
	r, secrets, err := hosted.NewTeacher().Routine(l.Lesson, c)
	if err != nil {
		t.Fatal(err)
	}
	return r, secrets
}

func TestALessonsSteps(t *testing.T) {
	for name, c := range map[string]struct {
		lesson  *taught
		choices lesson.Choices
		want    []string
	}{
		"a row goes by the value that found it": {
			lesson: newLesson().types("Search", "Ann Lee").clicks("button", "Edit", "17 · Ann Lee · Oslo", "18 · Ann Leeson · Oslo"),
			want:   []string{"Type “{{search}}” into “Search”", "Click “Edit” ({{search}})"},
		},
		"a link that is a value loses the rest of its row": {
			lesson: newLesson().types("Search", "Ann Lee").clicks("link", "Ann Lee", "ann@example.com"),
			want:   []string{"Type “{{search}}” into “Search”", "Click “{{search}}”"},
		},
		"a lone button keeps its row":     {lesson: newLesson().clicks("button", "Delete", "Ann · Oslo"), want: []string{"Click “Delete” (Ann)"}},
		"twins get what tells them apart": {lesson: newLesson().clicks("button", "Edit", "Oslo · Ann · 3", "Oslo · Bo · 3"), want: []string{"Click “Edit” (Oslo · Ann)"}},
		"a row can be made a value": {
			lesson: newLesson().clicks("button", "Edit", "Oslo · Ann", "Oslo · Bo"), choices: lesson.Choices{Set: map[string]string{"who": "Ann"}},
			want: []string{"Click “Edit” ({{who}})"},
		},
		"what is typed chooses no button, and a short number no link": {
			lesson: newLesson().types("Note", "Save").types("Count", "2").clicks("link", "2").clicks("button", "Save"),
			want:   []string{"Type “{{note}}” into “Note”", "Type “{{count}}” into “Count”", "Click “2”", "Click “Save”"},
		},
		"equal texts in two fields are two values": {
			lesson: newLesson().types("Größe", "10").types("数量", "10"), want: []string{"Type “{{groe}}” into “Größe”", "Type “{{value}}” into “数量”"},
		},
		"a value can be renamed or kept": {
			lesson: newLesson().types("A", "one").types("B", "two"), choices: lesson.Choices{Keys: map[string]string{"a": "first", "b": ""}},
			want: []string{"Type “{{first}}” into “A”", "Type “two” into “B”"},
		},
		"a sign-in": {
			lesson: newLesson().clicks("link", "Log in").shows("/in", "").types("Email", "sam").types("Password", "hunter22").sends("Log in").shows("/", "").clicks("link", "Orders"),
			want: []string{
				"Click “Log in”, if the site asks for a sign-in", "Type “sam” into “Email”, if the site asks for a sign-in",
				"Type the secret “shop.test-password” into “Password”, if the site asks for a sign-in", "Click “Log in”, if the site asks for a sign-in", "Click “Orders”",
			},
		},
		"a password that confirms a change is no sign-in": {
			lesson: newLesson().types("Password", "hunter22").sends("Close account"),
			want:   []string{"Type the secret “shop.test-password” into “Password”", "Click “Close account”"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := c.lesson.routine(t, c.choices)
			if got := r.Outline(); !slices.Equal(got[:len(got)-1], c.want) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestALongTextKeepsTheLinesThatWereLeftAlone(t *testing.T) {
	for _, c := range [][3]string{
		{"a\nb", "a\nb\nc", "Add “{{text}}” to the end of “Text”"},
		{"a\nb\nc", "a\nx\nc", "Replace “b” with “{{text}}” in “Text”"},
		{"a\nb\nc\nb\nd", "a\nx\nc\nb\nd", "Replace “a b c” with “{{text}}” in “Text”"},
		{"a", "x", "Type “{{text}}” into “Text”"},
	} {
		l := newLesson().does(lesson.Step{Action: protocol.Action{Op: protocol.OpFill, Text: c[1]}, Before: c[0]}, protocol.KindField, "textbox", "Text")
		if r, _ := l.routine(t, lesson.Choices{}); r.Steps[0].Summary != c[2] {
			t.Errorf("%q to %q: %s", c[0], c[1], r.Steps[0].Summary)
		}
	}
}

func TestNoPasswordOrCodeIsInARoutineOrItsReview(t *testing.T) {
	l := newLesson().types("Password", "hunter22").types("Hint", "it is hunter22").types("PIN", "4711").types("Again", "kept-before").sends("Save")
	l.shows("/code", "").types("Code", "802311").Steps[5].Control.Autocomplete = "one-time-code"
	l.sends("Verify").shows("/", "Your password is now hunter22.")
	l.Stored = []lesson.Secret{{Name: "shop.test-password", Origin: "https://shop.test", Value: "kept-before"}}

	r, secrets := l.routine(t, lesson.Choices{})
	shown, _ := json.Marshal([]any{r, hosted.NewTeacher().Review(l.Lesson)})
	for _, private := range []string{"hunter22", "4711", "kept-before", "802311"} {
		if strings.Contains(string(shown), private) {
			t.Errorf("%s is in %s", private, shown)
		}
	}
	got := seq.Map(secrets, func(s lesson.Secret) string { return s.Name + "=" + s.Value })
	if !slices.Equal(got, []string{"shop.test-password-2=hunter22", "shop.test-pin=4711"}) {
		t.Errorf("the secrets to store are %q", got)
	}
}

func TestALessonsProof(t *testing.T) {
	added := func() *taught {
		return newLesson().shows("/new", "Shop\nNew customer").types("Name", "Ann").sends("Add").shows("/new", "Shop\nSaving…").
			shows("/all", "Shop\nCustomers\nAnn\tOslo\nThe mail could not be sent.\nMany thanks. Ann was added.")
	}
	if got := hosted.NewTeacher().Review(added().Lesson).Suggestions; !slices.Equal(got, []string{"Ann was added.", "Many thanks.", "Customers", "Ann\tOslo"}) {
		t.Errorf("it suggests %q", got)
	}
	for name, c := range map[string]struct {
		lesson *taught
		words  string
		want   string
	}{
		"the first suggestion":           {added(), "", "[{ {{name}} was added. 2 false 2 false}]"},
		"given words":                    {added(), "customers", "[{ Customers 2 false 2 false}]"},
		"a part stands for its sentence": {added().points(lesson.OpProof, "added", "Many thanks. Ann was added.", ""), "", "[{ {{name}} was added. 2 false 2 false}]"},
		"words that were there":          {added().points(lesson.OpProof, "Shop", "Shop", ""), "", "the page already said “Shop” before"},
		"words that no page said":        {added(), "Paid", "no page of the recording said “Paid”"},
	} {
		r, _, err := hosted.NewTeacher().Routine(c.lesson.Lesson, lesson.Choices{Proof: c.words})
		if got := fmt.Sprint(r.Proof.Facts, err); !strings.Contains(got, c.want) || err == nil && (!r.Proof.Changed || !r.Steps[1].Accepted) {
			t.Errorf("%s: %s, in %+v", name, got, r)
		}
	}
}

func TestWhereAWantedValueStands(t *testing.T) {
	for _, c := range []struct {
		words, line string
		want        routine.Place
	}{
		{"555-0100", "17\tAnn Lee\t555-0100", routine.Place{Row: "{{search}}", Column: 3}},
		{"Shipped", "Status\tShipped", routine.Place{Row: "Status", Column: 2}},
		{"Total: $12.50", "Total: $12.50", routine.Place{Before: "Total: "}},
		{"3", "Ann Lee has 3 orders since May", routine.Place{Before: "{{search}} has ", After: " orders"}},
		{"Shipped", "Shipped", routine.Place{Under: "Status"}},
	} {
		r, _ := newLesson().types("Search", "Ann Lee").points(lesson.OpValue, c.words, c.line, "Status").routine(t, lesson.Choices{})
		if got := *r.Steps[1].Value; got != c.want {
			t.Errorf("%q in %q: %+v", c.words, c.line, got)
		}
	}
}
