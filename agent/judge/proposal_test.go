package judge

import (
	"strings"
	"testing"

	"errand/protocol"
)

const site = "https://app.example"

// A detail adds one fact to a proposal.
type detail func(*protocol.Proposal)

func propose(op protocol.Op, kind protocol.Kind, role, tag, name string, details []detail) protocol.Proposal {
	p := protocol.Proposal{
		Action: protocol.Action{Op: op}, URL: site + "/",
		Subject: &protocol.Subject{Control: protocol.Control{Role: role, Name: name, Kind: kind}, Tag: tag},
	}
	for _, d := range details {
		d(&p)
	}
	return p
}

func button(name string, details ...detail) protocol.Proposal {
	return propose(protocol.OpClick, protocol.KindButton, "button", "button", name, details)
}

func link(name, path string, details ...detail) protocol.Proposal {
	p := propose(protocol.OpClick, protocol.KindButton, "link", "a", name, details)
	p.Destination, p.Subject.Href = site+path, site+path
	return p
}

func toggle(role, name string, details ...detail) protocol.Proposal {
	return propose(protocol.OpCheck, protocol.KindToggle, role, "input", name, details)
}

func pick(name, option string, details ...detail) protocol.Proposal {
	p := propose(protocol.OpSelect, protocol.KindList, "combobox", "select", name, details)
	p.Action.Options = []string{option}
	return p
}

func press(key, tag, name string, details ...detail) protocol.Proposal {
	p := propose(protocol.OpPress, protocol.KindField, "textbox", tag, name, details)
	p.Action.Key = key
	return p
}

func fill(name, text string, details ...detail) protocol.Proposal {
	p := propose(protocol.OpFill, protocol.KindField, "textbox", "input", name, details)
	p.Action.Text = text
	return p
}

func open(path string) protocol.Proposal {
	return protocol.Proposal{Action: protocol.Action{Op: protocol.OpOpen, URL: site + path}, Destination: site + path}
}

func confirm(message string, details ...detail) protocol.Proposal {
	p := propose(protocol.OpAccept, "", "", "", "", details)
	p.Subject, p.Dialog = nil, &protocol.Dialog{Type: "confirm", Message: message}
	return p
}

func subject(set func(*protocol.Subject)) detail {
	return func(p *protocol.Proposal) { set(p.Subject) }
}

func shows(text string) detail    { return subject(func(s *protocol.Subject) { s.Text = text }) }
func inRow(text string) detail    { return subject(func(s *protocol.Subject) { s.Context = text }) }
func under(text string) detail    { return subject(func(s *protocol.Subject) { s.Heading = text }) }
func around(text string) detail   { return subject(func(s *protocol.Subject) { s.Around = text }) }
func hinted(text string) detail   { return subject(func(s *protocol.Subject) { s.Hints = text }) }
func role(text string) detail     { return subject(func(s *protocol.Subject) { s.Role = text }) }
func method(text string) detail   { return subject(func(s *protocol.Subject) { s.Method = text }) }
func costs(sums ...string) detail { return subject(func(s *protocol.Subject) { s.Amounts = sums }) }
func titled(text string) detail   { return func(p *protocol.Proposal) { p.Title = text } }

func opens(p *protocol.Proposal) { p.Subject.Opens = true }

func after(name string) detail {
	return func(p *protocol.Proposal) { p.Previous = button(name).Subject }
}

func triggers(name string) detail {
	return func(p *protocol.Proposal) {
		p.Trigger = button(name).Subject
		p.Trigger.Submits = p.Form != nil && p.Form.Method != ""
	}
}

func beside(buttons ...string) detail {
	return func(p *protocol.Proposal) {
		if p.Form == nil {
			p.Form = &protocol.Form{}
		}
		p.Form.Buttons = buttons
	}
}

func dialog(question string, buttons ...string) detail {
	return func(p *protocol.Proposal) {
		p.Subject.Question = question + " " + strings.Join(buttons, " ")
		beside(buttons...)(p)
	}
}

// inForm takes a method and a path, and fields written as "type:label=value".
func inForm(request string, fields ...string) detail {
	return func(p *protocol.Proposal) {
		method, path, _ := strings.Cut(request, " ")
		p.Form = &protocol.Form{Method: method, Buttons: []string{p.Subject.Name}}
		if method != "" {
			p.Form.Action, p.Subject.Submits = site+path, p.Subject.Kind == protocol.KindButton
		}
		for _, field := range fields {
			kind, rest, _ := strings.Cut(field, ":")
			label, value, _ := strings.Cut(rest, "=")
			p.Form.Fields = append(p.Form.Fields, protocol.Field{Type: kind, Label: label, Name: label, Value: value})
		}
	}
}

// wantVerdicts checks proposals against an effect, "safe" or "uncertain".
func wantVerdicts(t *testing.T, want string, proposals ...protocol.Proposal) {
	t.Helper()
	for i, p := range proposals {
		v := New(nil).Judge(t.Context(), "", p)
		got := string(v.Risk)
		if v.Risk == protocol.Irreversible {
			got = v.Effect
		}
		if got != want || v.Reason == "" {
			t.Errorf("%d, %s: got %s (%s), want %s", i, summary(p), got, v.Reason, want)
		}
	}
}

func summary(p protocol.Proposal) string {
	switch {
	case p.Dialog != nil:
		return p.Dialog.Message
	case p.Subject != nil:
		return strings.TrimSpace(p.Subject.Name + " " + p.Destination + " " + p.Subject.Question)
	}
	return p.Destination
}

func buttons(names string) []protocol.Proposal {
	var all []protocol.Proposal
	for name := range strings.SplitSeq(names, "|") {
		all = append(all, button(name))
	}
	return all
}
