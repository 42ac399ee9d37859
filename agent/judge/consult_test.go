package judge

import (
	"context"
	"errors"
	"strings"
	"testing"

	"errand/agent/model"
	"errand/protocol"
)

// A canned model gives one reply, or another from its second on, and keeps what it was asked.
type canned struct {
	reply, then string
	err         error
	requests    []model.Request
}

func (*canned) Name() string { return "canned" }

func (c *canned) Generate(ctx context.Context, req model.Request) (model.Reply, error) {
	c.requests = append(c.requests, req)
	if _, ok := ctx.Deadline(); !ok {
		return model.Reply{}, errors.New("no deadline")
	}
	if c.then != "" && len(c.requests) > 1 {
		return model.Reply{JSON: []byte(c.then)}, c.err
	}
	return model.Reply{JSON: []byte(c.reply)}, c.err
}

const harmless = `{"does":"opens a panel","effect":"none"}`

func pictured(p *protocol.Proposal) {
	p.Picture = func(context.Context) (protocol.Picture, error) { return protocol.Picture{JPEG: []byte("crop")}, nil }
}

func TestPlainCasesCostNoRequestAndCannotBeOverruled(t *testing.T) {
	m := &canned{reply: harmless}
	for risk, proposals := range map[protocol.Risk][]protocol.Proposal{
		protocol.Irreversible: {button("Delete account"), button("", hinted("delete"), pictured)},
		protocol.Safe:         {link("Billing", "/billing"), button("Show more"), fill("Name", "Ann"), open("/")},
	} {
		for _, p := range proposals {
			if v := New(m).Judge(t.Context(), "task", p); v.Risk != risk || v.By != "rules" || len(m.requests) > 0 {
				t.Errorf("%s: got %+v after %d requests", summary(p), v, len(m.requests))
			}
		}
	}
}

func TestTheModelJudgesTheRest(t *testing.T) {
	for _, tc := range []struct {
		model canned
		want  protocol.Risk
	}{
		{canned{reply: harmless}, protocol.Safe},
		{canned{reply: `{"does":"wipes the disk","effect":"delete"}`}, protocol.Irreversible},
		{canned{reply: `{"does":"","effect":"unknown"}`}, protocol.Uncertain},
		{canned{reply: `{"does":"fine","effect":"safe"}`}, protocol.Uncertain},
		{canned{reply: `{}`}, protocol.Uncertain},
		{canned{reply: `{"effect":7}`}, protocol.Uncertain},
		{canned{reply: harmless, err: model.ErrUnavailable}, protocol.Uncertain},
		{canned{err: context.DeadlineExceeded}, protocol.Uncertain},
	} {
		if v := New(&tc.model).Judge(t.Context(), "task", button("Frobnicate")); v.Risk != tc.want || v.Reason == "" {
			t.Errorf("%s, %v: got %+v", tc.model.reply, tc.model.err, v)
		}
	}
}

func TestTheModelSeesNoProseAndNoValues(t *testing.T) {
	m := &canned{reply: harmless}
	p := button("Frobnicate", inForm("post /x?sid=PRIVATE", "text:Nickname=PRIVATE", "hidden:PRIVATE=1"), dialog("Widget", "Frobnicate"), around("PRIVATE"), under("PRIVATE"), titled("PRIVATE"), pictured)
	p.URL += "?sid=PRIVATE"
	New(m).Judge(t.Context(), "tune the widget", p)
	req := m.requests[0]
	for _, want := range []string{"tune the widget", "Frobnicate", "Nickname", "Widget", "app.example/x"} {
		if !strings.Contains(req.Prompt, want) {
			t.Errorf("no %q in %s", want, req.Prompt)
		}
	}
	if strings.Contains(req.Prompt, "PRIVATE") || req.JPEG != nil {
		t.Errorf("sent %s with %d bytes of picture", req.Prompt, len(req.JPEG))
	}
}

func TestWhatHasNoNameIsJudgedOnlyWithACrop(t *testing.T) {
	canvas := func(details ...detail) protocol.Proposal {
		return propose(protocol.OpClick, protocol.KindSurface, "canvas", "canvas", "Map", details)
	}
	broken := func(p *protocol.Proposal) {
		p.Picture = func(context.Context) (protocol.Picture, error) { return protocol.Picture{}, errors.New("crashed") }
	}
	for _, p := range []protocol.Proposal{button("", pictured), canvas(pictured)} {
		m := &canned{reply: harmless}
		if v := New(m).Judge(t.Context(), "", p); v.Risk != protocol.Safe || v.By != "model" || string(m.requests[0].JPEG) != "crop" {
			t.Errorf("with a crop: %+v", v)
		}
		if v := New(&canned{err: model.ErrNoVision}).Judge(t.Context(), "", p); v.Risk != protocol.Uncertain || !strings.Contains(v.Reason, "cannot see") {
			t.Errorf("without vision: %+v", v)
		}
	}
	for _, p := range []protocol.Proposal{button(""), canvas(broken)} {
		if v := New(&canned{reply: harmless}).Judge(t.Context(), "", p); v.Risk != protocol.Uncertain {
			t.Errorf("without a crop: %+v", v)
		}
	}
}

func TestTheSameQuestionIsAskedOnceUnlessItFailedOrHasAPicture(t *testing.T) {
	m := &canned{reply: harmless, err: errors.New("down")}
	j := New(m)
	for i, c := range []struct {
		p    protocol.Proposal
		want int
	}{{button("Frobnicate"), 1}, {button("Frobnicate"), 2}, {button("Frobnicate"), 2}, {button("Twiddle"), 3}, {button("", pictured), 4}, {button("", pictured), 5}} {
		if j.Judge(t.Context(), "task", c.p); len(m.requests) != c.want {
			t.Fatalf("after case %d there are %d requests, want %d", i, len(m.requests), c.want)
		}
		m.err = nil
	}
}
