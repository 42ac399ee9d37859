// Package obstacle recognises what stands between a run and its page: sign-in
// walls, code prompts and bot checks, which need the person, and cookie
// banners, which do not.
package obstacle

import (
	"net/http"
	"slices"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/protocol"
)

// A wall is all that its page offers, so a page with more than this is none.
const (
	wallControls = 25
	wallWords    = 250
)

// Wall returns what the person must do if the page plainly is a wall, or the empty need.
func Wall(page protocol.Observation) protocol.Need {
	if page.SignIn != "" || page.HTTPStatus == http.StatusUnauthorized && len(page.Controls) == 0 && page.Dialog == nil {
		return protocol.NeedLogin
	}
	if len(page.Controls) > wallControls || len(words.Split(page.Text)) > wallWords {
		return ""
	}
	fields, buttons := OfKind(page, protocol.KindField), OfKind(page, protocol.KindButton)
	need := Suspect(page)
	digitBoxes := len(fields) >= 4 && len(fields) <= 8 && !slices.ContainsFunc(fields, worded)
	switch {
	case need == protocol.NeedLogin && len(fields) <= 3 && seq.Count(fields, isPassword) == 1 && slices.ContainsFunc(buttons, named(words.SignIns)),
		need == protocol.NeedCode && (len(fields) == 1 || digitBoxes),
		need == protocol.NeedBotCheck && len(fields) <= 1 && len(buttons) <= 4:
		return need
	}
	return ""
}

// Suspect returns what the person may have to do, on a page where a run found no way on.
func Suspect(page protocol.Observation) protocol.Need {
	text := words.Split(page.Title + "\n" + page.Text)
	for _, c := range page.Controls {
		text = append(text, words.Split(c.Name)...)
	}
	fields := OfKind(page, protocol.KindField)
	signIn := words.SignIns.In(text)
	switch {
	case page.SignIn != "", signIn && seq.Count(fields, isPassword) == 1:
		return protocol.NeedLogin
	case words.BotChecks.In(text):
		return protocol.NeedBotCheck
	case words.Codes.In(text) && slices.ContainsFunc(fields, takesCode):
		return protocol.NeedCode
	case page.HTTPStatus == http.StatusUnauthorized, words.SignIns.In(words.Split(page.Title)),
		signIn && len(page.Controls) <= 5:
		return protocol.NeedLogin
	}
	return ""
}

// CodeField returns the field that a one-time code goes into, or the first of its boxes.
func CodeField(page protocol.Observation) (protocol.Control, bool) {
	return seq.First(OfKind(page, protocol.KindField), takesCode)
}

func takesCode(field protocol.Control) bool {
	name := words.Split(field.Name)
	return words.Codes.In(name) || slices.Equal(name, words.Words{"code"}) || !worded(field)
}

// Banner returns the control that puts a cookie banner away while agreeing to the least, or nil.
func Banner(page protocol.Observation) *protocol.Control {
	if !words.Cookies.In(words.Split(page.Text)) {
		return nil
	}
	buttons := slices.DeleteFunc(OfKind(page, protocol.KindButton), func(c protocol.Control) bool {
		// A bare "Accept" or "Decline" in a row or card is about something else.
		aboutOther := c.Context != "" && !words.Cookies.In(words.Split(c.Name+" "+c.Context)) && page.Omitted.Covered == 0
		return aboutOther || c.Href != "" && c.Role == "link"
	})
	for _, fits := range []func(protocol.Control) bool{named(words.Refusals), Closes, named(words.Consents)} {
		// Banners stand last in their documents.
		if c, found := seq.Last(buttons, fits); found {
			return &c
		}
	}
	return nil
}

// AnswersBanner reports whether a control is any answer to a cookie banner that covers the page, or the least one to another.
func AnswersBanner(page protocol.Observation, c protocol.Control) bool {
	least := Banner(page)
	return least != nil && (least.Ref == c.Ref || page.Omitted.Covered > 0 && named(words.Consents)(c))
}

// Closes reports whether a control is named for putting a notice away.
func Closes(c protocol.Control) bool { return words.Closers.Is(words.Split(c.Name)) }

// OfKind returns the page's controls of one kind.
func OfKind(page protocol.Observation, k protocol.Kind) []protocol.Control {
	return seq.Filter(page.Controls, func(c protocol.Control) bool { return c.Kind == k })
}

func named(l words.List) func(protocol.Control) bool {
	return func(c protocol.Control) bool { return l.In(words.Split(c.Name)) }
}

// worded reports whether a field has a name of its own, unlike "Digit 1" or none.
func worded(c protocol.Control) bool { return c.Name != "" && !words.Numeric(c.Name) }

func isPassword(c protocol.Control) bool { return c.Is(protocol.StatePassword) }
