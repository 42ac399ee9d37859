package rules

import (
	"cmp"
	"slices"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/protocol"
)

// A harmless name, on a control or on a request, is only what someone chose to call it.
// The rules here weigh it against the request's own values and what the page says beside the control.

// reconsider takes another look at a request that a rule has passed.
func (q request) reconsider(r Ruling) Ruling {
	if _, query := q.byQuery(); r.Risk != protocol.Safe || q.Own || query || q.Usual && !q.sets() {
		return r
	}
	_, report := q.byReport()
	_, upkeep := q.byChannel()
	n, reason := q.notice, q.ruling.Reason
	switch {
	case report || upkeep && q.Method == protocol.MethodMessage:
		// These go with any action, and tell of effects that they do not have.
		return r.readBesideIf(n.warns || n.charges || n.speaks && !q.Foreign && (!q.Beacon || !among("reports", q.names...)))
	case q.backsOut() || q.scene.aboutCookies() || among("consents", q.last()) && !n.warns:
	case q.flagsEffect(), q.carriesEffect() && !q.filters():
		return q.unexplained("and one of its values names a lasting effect")
	case n.binds && (!q.looks() || n.charges):
		return q.unexplained("beside a warning")
	case n.warns && q.sets() && len(amountsIn(q.scene.control.Around)) > 0 && reason != onlyShows:
		return q.unexplained("beside a warning and a price")
	case n.charges && !r.Final && !q.looks() && reason != changesCart && reason != onlyShows:
		return q.unexplained("beside a sentence about a sum of money")
	case q.carriesEffect(), q.sets() && !r.Alters && !q.filters() && q.Method != protocol.MethodMessage:
		return doubted(r)
	}
	return r.readBesideIf(n.speaks && (!q.types() || n.charges))
}

// flagsEffect reports whether it switches on a payment or a loss, as capture_payment=true and permanent=true do.
func (q request) flagsEffect() bool {
	return slices.ContainsFunc(q.constants(), func(c constant) bool {
		return c.value == "true" && (words.ReadCode(c.name).Has(words.Warning) || !onlyReads(q.last()) && among(string(words.Pay), c.name) && !among("settings", q.names...))
	})
}

// carriesEffect reports whether one of its values orders an effect, as status=publish and then=erase do.
func (q request) carriesEffect() bool {
	return !q.scene.amongKept() && slices.ContainsFunc(q.constants(), func(c constant) bool {
		if value := effectOf(c.value); destroys(value.class) && value.kind == words.Sure {
			return !q.isTrivial()
		}
		// In a look-up, a state is what to look for.
		return among("states", c.name) && c.commits() && !onlyReads(q.last())
	})
}

// filters reports whether its values may only say what to show.
func (q request) filters() bool {
	return q.mayRead() && (q.looks() || q.ruling.Reason == onlyShows || seq.Count(q.payload, func(name string) bool { return is("read fields", name) }) > 0)
}

// backsOut reports whether the control leaves a dialog or a form, whose warning is about another button.
func (c cause) backsOut() bool {
	tone := c.scene.label.tone
	return (tone == words.Abort || tone == words.Decline) && len(c.scene.form.buttons) > 1
}

// readBesideIf has a model read the text beside the control before a final ruling stands.
func (r Ruling) readBesideIf(worthIt bool) Ruling {
	if worthIt && r.Final {
		r.Final, r.Cleared = false, true
	}
	return r
}

// reconsiderPress takes another look at a press that the rules have passed, if it stands beside a warning or a charge.
// It may then act by a request that no rule suspects or that is not held, such as a plain link or a picture.
func reconsiderPress(r Ruling, p protocol.Proposal) Ruling {
	clicks := (p.Action.Op == protocol.OpClick || p.Action.Op == protocol.OpDownload) && p.Action.Button != "right"
	control := cmp.Or(p.Trigger, p.Subject)
	if r.Risk != protocol.Safe || control == nil || control.Kind != protocol.KindButton || !clicks && parseChord(p.Action.Key).key != "enter" {
		return r
	}
	s := newScene(p, control)
	c, n, l := cause{scene: s}, s.notice(), s.label
	leadsToPage := s.destination() != "" && readAddress(s.destination(), false).parameters == 0
	explained := l.isHarmless() || l.isPlain() || l.isBlank() || s.onlyOpens() || s.holdsContent() || control.Landmark != "" || s.posts() || leadsToPage
	switch {
	case c.backsOut():
		return r
	case n.binds && !explained:
		return uncertain("%s stands beside a warning", quote(l.shown))
	}
	return r.readBesideIf(n.binds || n.charges)
}
