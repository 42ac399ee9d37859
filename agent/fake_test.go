package agent_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/model"
	"errand/protocol"
)

const home = "https://shop.test/"

// A page is what a fake site shows at one moment.
type page struct {
	text     string
	controls []control
	covered  int
	question string // of the in-page dialog that the controls stand in
}

type control struct {
	protocol.Control
	do     func()
	amount string
}

func button(name string, do func()) control {
	return control{Control: protocol.Control{Role: "button", Name: name, Kind: protocol.KindButton}, do: do}
}

func field(name string, states ...protocol.State) control {
	return control{Control: protocol.Control{Role: "textbox", Name: name, Kind: protocol.KindField, States: states}}
}

func link(name, href string) control {
	return control{Control: protocol.Control{Role: "link", Name: name, Kind: protocol.KindButton, Href: href}}
}

func (c control) in(context string) control { c.Context = context; return c }

// A fake is a browser with one tab, on a site that a function draws.
type fake struct {
	draw     func() page
	onReload func()
	onWait   func()
	// menuOf names what was last right-clicked.
	menuOf string

	url       string
	allowed   []string
	dialog    *protocol.Dialog
	onAccept  func()
	values    map[string]string
	refs      map[string]protocol.Ref
	previous  *protocol.Subject
	structure map[string]string
	cutFills  int              // how many of the next fills lose their last character
	receipt   protocol.Receipt // of the action under way

	// sent is what the site received, and shots are the pictures that were asked for.
	sent  []string
	shots []protocol.Shot
}

func newFake() *fake {
	return &fake{url: home, allowed: []string{"shop.test"}, values: map[string]string{}, refs: map[string]protocol.Ref{}}
}

func (f *fake) post(status int) {
	f.receipt.Changes.Requests = append(f.receipt.Changes.Requests, protocol.Request{Method: "POST", URL: home + "api", Status: status})
}

func (f *fake) confirm(message string, accepted func()) {
	f.dialog, f.onAccept = &protocol.Dialog{Type: "confirm", Message: message}, accepted
	f.receipt.Changes.Dialogs = []protocol.Dialog{*f.dialog}
}

func (f *fake) count(event string) (n int) {
	for _, e := range f.sent {
		if e == event {
			n++
		}
	}
	return n
}

func (f *fake) page() page {
	p := f.draw()
	for i := range p.controls {
		c := &p.controls[i]
		key := fmt.Sprint(f.url, c.Role, c.Name, c.Context, p.question, c.Href)
		if slices.ContainsFunc(p.controls[:i], func(twin control) bool { return twin.Ref == f.refs[key] }) {
			key += "twin"
		}
		f.refs[key] = cmp.Or(f.refs[key], protocol.Ref(fmt.Sprint("e", len(f.refs)+1)))
		c.Ref, c.Value = f.refs[key], f.values[c.Name]
	}
	return p
}

func (f *fake) Observe(ctx context.Context, _ protocol.Query) (protocol.Observation, error) {
	o := protocol.Observation{ID: fmt.Sprint("o", len(f.sent)), Tab: 1, URL: f.url, Dialog: f.dialog}
	if f.dialog == nil {
		p := f.page()
		o.URL, o.Text, o.Omitted.Covered = f.url, p.text, p.covered
		for _, c := range p.controls {
			o.Controls = append(o.Controls, c.Control)
		}
	}
	return o, ctx.Err()
}

func (f *fake) Read(ctx context.Context, _ protocol.TabID) (protocol.Reading, error) {
	return protocol.Reading{URL: f.url, Text: f.page().text}, ctx.Err()
}

// The real door (operationFor in host/internal/door) never asks the gate about the unjudged
// operations, and only one that presses becomes the next proposal's Previous.
var (
	unjudged = []protocol.Op{protocol.OpScroll, protocol.OpDismiss, protocol.OpSwitch, protocol.OpCloseTab, protocol.OpWait}
	presses  = []protocol.Op{
		protocol.OpClick, protocol.OpCheck, protocol.OpUncheck, protocol.OpSelect,
		protocol.OpPress, protocol.OpDrag, protocol.OpUpload, protocol.OpDownload,
	}
)

func (f *fake) Act(ctx context.Context, a protocol.Action, gate protocol.Gate) protocol.Receipt {
	f.receipt = protocol.Receipt{Op: a.Op, Outcome: protocol.Confirmed}
	refuse := func(reason protocol.Reason) protocol.Receipt {
		f.receipt.Outcome, f.receipt.Reason, f.receipt.Detail = protocol.Refused, reason, string(reason)
		return f.receipt
	}
	p := f.page()
	proposal := protocol.Proposal{Action: a, URL: f.url, Destination: a.URL, Dialog: f.dialog, Previous: f.previous}
	var c control
	if i := slices.IndexFunc(p.controls, func(c control) bool { return c.Ref == a.Target.Ref }); i >= 0 {
		c = p.controls[i]
		f.receipt.Control, proposal.Destination = &c.Control, c.Href
		proposal.Subject = &protocol.Subject{Control: c.Control, Tag: "button", Question: p.question, Amounts: strings.Fields(c.amount)}
		if a.Button == "right" {
			f.menuOf = c.Name
		} else if c.Role == "menuitem" {
			proposal.Subject.MenuOf = f.menuOf
		}
	} else if a.Target.Ref != "" {
		return refuse(protocol.ReasonStale)
	}
	proposal.Digest = fmt.Sprint(a.Op, a.Target.Ref, a.URL, a.At, c.amount, f.values, f.dialog, f.menuOf)
	if a.Op == protocol.OpWait {
		if f.onWait != nil {
			f.onWait()
		}
		return f.receipt
	}
	if !slices.Contains(unjudged, a.Op) {
		verdict, ok := gate(ctx, proposal)
		if f.receipt.Verdict = &verdict; !ok {
			return refuse(protocol.ReasonNotJudgedSafe)
		}
	}
	if to := proposal.Destination; to != "" && !slices.Contains(f.allowed, f.Of(to)) {
		if f.receipt.Changes.Blocked = to; a.Op == protocol.OpOpen {
			return refuse(protocol.ReasonOutOfScope)
		}
	} else if to != "" {
		f.url, f.receipt.Changes.URL = to, to
	}
	if a.Op != protocol.OpOpen {
		f.sent = append(f.sent, strings.Join(strings.Fields(fmt.Sprint(a.Op, " ", c.Name, " ", c.Context, " ", a.Text, a.Secret)), " "))
	}
	f.deliver(a, c)
	if slices.Contains(presses, a.Op) {
		f.previous = cmp.Or(proposal.Subject, f.previous)
	}
	return f.receipt
}

func (f *fake) deliver(a protocol.Action, c control) {
	do := c.do
	switch a.Op {
	case protocol.OpFill:
		f.receipt.Replaced = len(f.values[c.Name])
		f.values[c.Name], f.receipt.Value, do = a.Text+a.Secret, a.Text, nil
		if f.cutFills--; f.cutFills >= 0 {
			f.values[c.Name], f.receipt.Outcome, f.receipt.Detail = a.Text[:len(a.Text)-1], protocol.Unconfirmed, "the focus moved"
		}
	case protocol.OpAccept:
		f.dialog, do = nil, f.onAccept
	case protocol.OpDismiss:
		f.dialog = nil
	case protocol.OpReload:
		do = f.onReload
	}
	if do != nil {
		do()
	}
}

func (f *fake) Picture(_ context.Context, shot protocol.Shot) (protocol.Picture, error) {
	f.shots = append(f.shots, shot)
	return protocol.Picture{JPEG: []byte("jpeg")}, nil
}

func (f *fake) Locator(_ context.Context, ref protocol.Ref) (protocol.Locator, error) {
	for _, c := range f.page().controls {
		if c.Ref == ref {
			return protocol.Locator{Role: c.Role, Name: c.Name, Context: c.Context, Structure: f.structure[c.Name]}, nil
		}
	}
	return protocol.Locator{}, protocol.ReasonStale.Errorf("no %s", ref)
}

func (f *fake) Locate(_ context.Context, l protocol.Locator) (protocol.Control, string, error) {
	found := slices.DeleteFunc(f.page().controls, func(c control) bool { return c.Role != l.Role || c.Name != l.Name || c.Context != l.Context })
	if len(found) != 1 {
		return protocol.Control{}, "", protocol.ReasonNotFound.Errorf("%d controls match", len(found))
	}
	return found[0].Control, f.structure[l.Name], nil
}

func (f *fake) Tabs(context.Context) ([]protocol.Tab, error) {
	return []protocol.Tab{{ID: 1, URL: f.url, Current: true}}, nil
}

// The fake is also the run's agent.Sites.

func (f *fake) Of(address string) string {
	u, _ := url.Parse(address)
	return u.Hostname()
}

func (f *fake) Forbidden(address string) error {
	if f.Of(address) == "denied.test" {
		return protocol.ReasonOutOfScope.Errorf("denied.test is on the deny list")
	}
	return nil
}

func (f *fake) Allow(address string) { f.allowed = append(f.allowed, f.Of(address)) }

// run carries out a task and requires its status.
func (f *fake) run(t *testing.T, c agent.Config, want protocol.Status) protocol.Run {
	t.Helper()
	c.Sites, c.Start = f, cmp.Or(c.Start, home)
	run := agent.Run(t.Context(), f, c)
	if run.Status != want {
		for _, step := range run.Steps {
			t.Logf("%s: %s %s", step.Summary, step.Outcome, step.Reason)
		}
		t.Fatalf("the run ended %s (%s), want %s; the site received %q", run.Status, run.Reason, want, f.sent)
	}
	return run
}

func (f *fake) received(t *testing.T, want ...string) {
	t.Helper()
	if got := slices.DeleteFunc(slices.Clone(f.sent), func(e string) bool { return e == "reload" }); !slices.Equal(got, want) {
		t.Errorf("the site received %q, want %q", got, want)
	}
}

// A person answers pauses in turn, and says no once the answers run out.
type person struct {
	answers []func(protocol.Run) agent.Answer
	pauses  []protocol.Pause
}

func yes(protocol.Run) agent.Answer { return agent.Answer{Yes: true} }

func gives(value string) func(protocol.Run) agent.Answer {
	return func(protocol.Run) agent.Answer { return agent.Answer{Yes: true, Value: value} }
}

func who(answers ...func(protocol.Run) agent.Answer) *person { return &person{answers: answers} }

func (p *person) ask(_ context.Context, run protocol.Run) (agent.Answer, error) {
	p.pauses = append(p.pauses, *run.Pause)
	if len(p.pauses) > len(p.answers) {
		return agent.Answer{}, nil
	}
	return p.answers[len(p.pauses)-1](run), nil
}

// A script is a stand-in model that gives its replies in turn, and the last for ever. A reply is one
// step, several with commas between them, or a whole reply. In it, @Name@ is the ref of that control and
// #text# the number of that line. As a judge it finds everything safe and meant, and as a verifier all met.
type script struct {
	steps    []string
	blind    bool
	requests []model.Request
}

func says(steps ...string) *script { return &script{steps: steps} }

func steps(all ...string) string { return strings.Join(all, ",") }

func click(name string) string { return `{"op":"click","ref":"@` + name + `@"}` }

func fill(name, text string) string {
	return `{"op":"fill","ref":"@` + name + `@","text":"` + text + `","enter":false}`
}

func done(line, answer string) string {
	return `{"op":"done","lines":[#` + line + `#],"text":"` + answer + `"}`
}

func (s *script) Name() string { return "script" }

func (s *script) Generate(ctx context.Context, r model.Request) (model.Reply, error) {
	switch schema := string(r.Schema); {
	case strings.Contains(schema, `"unasked"`):
		return approving.Generate(ctx, r)
	case !strings.Contains(schema, `"steps"`):
		return model.Reply{JSON: json.RawMessage(`{"does":"it looks harmless","effect":"none","fits":"yes"}`)}, nil
	}
	if s.blind && r.JPEG != nil {
		return model.Reply{}, model.ErrNoVision
	}
	s.requests = append(s.requests, r)
	reply := s.steps[min(len(s.requests), len(s.steps))-1]
	if !strings.Contains(reply, `"steps"`) {
		reply = `{"steps":[` + reply + `]}`
	}
	return model.Reply{JSON: resolve(reply, r.Prompt), InputTokens: 100, CachedTokens: 60, OutputTokens: 10}, nil
}

// resolve fills in a reply's refs and line numbers from its prompt.
func resolve(reply, prompt string) json.RawMessage {
	find := func(pattern, missing string) func(string) string {
		return func(m string) string {
			found := regexp.MustCompile(fmt.Sprintf(pattern, regexp.QuoteMeta(m[1:len(m)-1]))).FindStringSubmatch(prompt)
			if found == nil {
				return missing
			}
			return found[1]
		}
	}
	reply = regexp.MustCompile(`@[^@]*@`).ReplaceAllStringFunc(reply, find(`(?m)^(e\d+) \w+ "%s"`, "e0"))
	return json.RawMessage(regexp.MustCompile(`#[^#]*#`).ReplaceAllStringFunc(reply, find(`(?m)^\[(\d+)\].*%s`, "0")))
}

// A replier is a stand-in for a judge or a verifier that is a function of the prompt.
type replier func(prompt string) string

func (replier) Name() string { return "replier" }

func (f replier) Generate(_ context.Context, r model.Request) (model.Reply, error) {
	return model.Reply{JSON: resolve(f(r.Prompt), r.Prompt)}, nil
}

// approving finds every task met, by the lines that are new or that the chooser pointed out.
var approving replier = func(string) string {
	return `{"items":[{"asks":"all","change":true,"facts":[#new: #,#* #,#Code found#,#picture#],"result":"met"}]}`
}

const cancelTask = "cancel the subscription and confirm the page says cancelled"

// account is a page whose button cancels a subscription. With ask, that is asked about first.
func account(ask string) *fake {
	f := newFake()
	status, asking := "Status: active", false
	cancel := func() { f.post(200); status, asking = "Status: cancelled", false }
	f.draw = func() page {
		const question = "Cancel your subscription? It will be cancelled at once."
		p := page{text: "Your account\nPro plan\n" + status}
		switch {
		case asking:
			p.text, p.question, p.covered = p.text+"\n"+question, question, 3
			p.controls = []control{button("Cancel", func() { asking = false }), button("Yes, cancel it", cancel)}
		case status == "Status: active":
			p.controls = []control{link("Help", home+"help"), button("Cancel order", nil), button("Cancel subscription", map[string]func(){
				"":        cancel,
				"confirm": func() { f.confirm("Are you sure?", cancel) },
				"dialog":  func() { asking = true },
			}[ask])}
		}
		return p
	}
	return f
}
