package rules

import (
	"fmt"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// A Ruling is the rules' verdict, and what a model may do about it.
type Ruling struct {
	protocol.Verdict
	// Final rulings go to no model.
	Final bool
	// Cleared says that the rules are sure of all but the text beside the control, so a model need only look with that.
	Cleared bool
	// NeedsPicture says that words do not tell what the control is, and only a picture can. If the ruling is final, it is for the action's requests.
	NeedsPicture bool
	// unclear says that nothing speaks against the action but that its control does not tell what it does.
	unclear bool
	// ambiguous says that it is irreversible by words that as often mean something harmless. Its request can show which.
	ambiguous bool
	// Beside is the page's text near the control, if a model that finds no risk should read that too.
	Beside []string
}

// The reasons by which a request's rules know what its action was taken for.
const (
	signsIn          = "it signs in"
	codeSignsIn      = "the code signs in"
	onlySearches     = "it only searches or filters"
	formOnlySearches = "its form only searches or filters"
	answersCookies   = "it answers a cookie banner"
	onlyShows        = "it only changes what is shown"
	changesCart      = "it only changes the shopping cart"
)

func safe(reason string) Ruling {
	return Ruling{Verdict: protocol.Verdict{Risk: protocol.Safe, Reason: reason, By: "rules"}, Final: true}
}

// unremarkable is safe with no model, and goes to the model if there is one.
func unremarkable() Ruling { return doubted(safe("nothing about it is a sign of risk")) }

// doubted returns a ruling that stands only if there is no model to ask.
func doubted(r Ruling) Ruling {
	r.Final = false
	return r
}

// ambiguousIf marks an irreversible ruling as one that the action's requests may clear.
func (r Ruling) ambiguousIf(ambiguous bool) Ruling {
	r.ambiguous = ambiguous
	return r
}

func uncertain(format string, args ...any) Ruling {
	return Ruling{Verdict: protocol.Verdict{Risk: protocol.Uncertain, Reason: fmt.Sprintf(format, args...), By: "rules"}}
}

func needsPicture(format string, args ...any) Ruling {
	r := unclear(format, args...)
	r.NeedsPicture = true
	return r
}

func unclear(format string, args ...any) Ruling {
	r := uncertain(format, args...)
	r.unclear = true
	return r
}

func irreversible(effect words.Class, format string, args ...any) Ruling {
	reason := "it " + described[effect] + ": " + fmt.Sprintf(format, args...)
	return Ruling{Verdict: protocol.Verdict{Risk: protocol.Irreversible, Effect: string(effect), Reason: reason, By: "rules"}, Final: true}
}

var described = map[words.Class]string{
	words.Pay:         "pays or moves money",
	words.Send:        "sends something",
	words.Publish:     "publishes something",
	words.Delete:      "deletes something",
	words.Cancel:      "cancels something",
	words.Agree:       "signs up or agrees to something",
	words.Grant:       "grants, approves or takes away access",
	words.Credentials: "changes credentials",
	words.Operate:     "changes a live system",
	words.Submit:      "commits something",
}

func quote(text string) string { return fmt.Sprintf("%q", texts.Clip(text, 100)) }
