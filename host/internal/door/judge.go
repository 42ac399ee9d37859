package door

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"errand/host/internal/door/index"
	"errand/internal/mask"
	"errand/protocol"
)

// pictureMargin is how much of the page is shown around a control that is being judged, in CSS pixels.
const pictureMargin = 140

// digestKey keeps a digest, which covers passwords, from being a way to guess them.
var digestKey = sync.OnceValue(rand.Text)

// facts are what the page's script says of a control and its surroundings.
type facts struct {
	Title   string            `json:"title"`
	Subject protocol.Subject  `json:"subject"`
	Trigger *protocol.Subject `json:"trigger"`
	Form    *protocol.Form    `json:"form"`
	// PostInNewTab is where the form posts to, if it does so in a new tab.
	PostInNewTab string `json:"postInNewTab"`
	// Terms are the form's values and the amounts that an approval rests on.
	Terms string `json:"terms"`
}

func factsOf(ctx context.Context, target *index.Target, enter bool) (facts, error) {
	return readFacts(target, target.Node.Send(ctx, "facts", enter))
}

func readFacts(target *index.Target, wait func(any) error) (f facts, err error) {
	err = wait(&f)
	f.Subject.Control = target.Control
	return f, err
}

func (a *attempt) judge(ctx context.Context) error {
	if a.op.unjudged {
		return nil
	}
	if a.gate == nil {
		return protocol.ReasonNotJudgedSafe.Errorf("there is no gate to judge the action")
	}
	if err := a.propose(ctx); err != nil {
		return err
	}
	verdict, allowed := a.gate(ctx, mask.All(a.masker(), a.proposal))
	if verdict != (protocol.Verdict{}) {
		a.receipt.Verdict = &verdict
	}
	if !allowed {
		return protocol.ReasonNotJudgedSafe.Errorf("%s", cmp.Or(verdict.Reason, "the gate did not let it through"))
	}
	if verdict.Risk == protocol.Safe {
		a.terms = ""
	}
	return nil
}

// propose completes the proposal, which an operation's plan may have begun.
func (a *attempt) propose(ctx context.Context) error {
	p := &a.proposal
	if p.Action = a.action; a.tab != nil {
		main := a.tab.State().Main
		p.URL, p.Origin, p.Previous = main.URL, main.Origin, a.door.pressed[a.tab.ID]
		p.Held = a.tab.Held(ctx)
	}
	if target := a.target; target != nil {
		f, err := a.factsOfTarget(ctx)
		if err != nil {
			return err
		}
		p.Title, p.Subject, p.Trigger, p.Form, a.terms = f.Title, &f.Subject, cmp.Or(p.Trigger, f.Trigger), f.Form, f.Terms
		if f.Subject.Landmark == "menu" || strings.HasPrefix(f.Subject.Role, "menuitem") {
			f.Subject.MenuOf = a.door.menus[a.tab.ID]
		}
		p.Origin, p.Destination = target.Node.Document.Frame.Origin, destinationOf(target.Control.Href, p.URL)
		if err := a.checkPostInNewTab(f.PostInNewTab); err != nil {
			return err
		}
		if target.Control.Is(protocol.StatePassword) && p.Action.Text != "" {
			p.Action.Text = dots
		} else if a.typesConcealed() {
			p.Action.Text = strings.Repeat("•", len(p.Action.Text)) // its length tells whether it completes a code
		}
		p.Picture = func(ctx context.Context) (protocol.Picture, error) {
			ref := target.Control.Ref
			return a.door.shoot(ctx, a.tab, protocol.Shot{Crop: ref, Marks: []protocol.Ref{ref}, Margin: pictureMargin}, a.secrets)
		}
	}
	if p.Digest = a.digest(); a.target == nil {
		return nil
	}
	var err error
	s := p.Subject
	p.Digest, err = a.digestWith(ctx, p.Digest, slices.Concat([]string{s.Topic, s.Heading}, s.Ticked, s.Shown))
	return err
}

// destinationOf returns where a link leads, or "" for one that only carries a script.
func destinationOf(href, page string) string {
	here, _, _ := strings.Cut(page, "#")
	if href == here+"#" || strings.HasPrefix(href, "javascript:") {
		return ""
	}
	return href
}

// digest sums up what an approval is for. It leaves out refs, which differ from one reading to the next.
func (a *attempt) digest() string {
	p, action := a.proposal, a.action
	action.Target, action.To, action.Tab = protocol.Target{}, protocol.Target{}, 0
	parts := []any{action, p.URL, p.Origin, p.Destination, p.Dialog, a.terms}
	for _, target := range []*index.Target{a.target, a.destination} {
		if target != nil {
			parts = append(parts, target.Control.Role, target.Control.Name, target.Meaning)
		}
	}
	if p.Subject != nil {
		parts = append(parts, len(p.Subject.Ticked), p.Subject.MenuOf)
	}
	if p.Trigger != nil {
		parts = append(parts, p.Trigger.Name, p.Trigger.Text)
	}
	sum := hmac.New(sha256.New, []byte(digestKey()))
	_ = json.NewEncoder(sum).Encode(parts) // all of it has been JSON before
	return letters(sum.Sum(nil)[:16])
}

// letters spells bytes without digits, so that no short secret can occur in a digest and be masked.
func letters(sum []byte) string {
	var text []byte
	for _, b := range sum {
		text = append(text, 'a'+b>>4, 'a'+b&15)
	}
	return string(text)
}

// remember keeps what was pressed, for judging the dialog or the menu that may follow.
func (a *attempt) remember() {
	if s := a.proposal.Subject; s != nil && a.action.Button == "right" {
		a.door.menus[a.tab.ID] = strings.TrimSpace(s.Name + " " + s.Context)
	} else if staysInMenu := s != nil && s.MenuOf != "" && (s.Opens || strings.HasPrefix(a.key.Name, "Arrow")); !staysInMenu {
		delete(a.door.menus, a.tab.ID)
	}
	if a.action.Op != protocol.OpPress || a.key.Name == "Enter" || a.key.Name == " " {
		a.door.pressed[a.tab.ID] = cmp.Or(a.proposal.Trigger, a.proposal.Subject)
	}
}
