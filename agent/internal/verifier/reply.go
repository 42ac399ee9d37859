package verifier

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/agent/model"
	"errand/internal/schema"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// The results of a protocol.Finding.
const (
	met      = "met"
	notMet   = "not_met"
	notShown = "not_shown"
	notAsked = "not_asked"
)

// maxItems is how many things a reply may list.
const maxItems = 40

type reply struct {
	Items   []item
	Unasked []string
	Refusal int
}

type item struct {
	Asks, Reason, Result string
	Change               bool
	Facts                []int
}

func replySchema() json.RawMessage {
	named, text, number := schema.Named, schema.String(), schema.Of("integer")
	item := schema.Object(
		named("asks", text), named("change", schema.Of("boolean")), named("facts", schema.Array(number)),
		named("reason", text), named("result", schema.String(met, notMet, notShown)),
	)
	return schema.JSON(schema.Object(named("items", schema.Array(item)), named("unasked", schema.Array(text)), named("refusal", number)))
}

func parse(text json.RawMessage) (r reply, _ error) {
	err := json.Unmarshal(text, &r)
	unknown := slices.ContainsFunc(r.Items, func(it item) bool { return !slices.Contains([]string{met, notMet, notShown}, it.Result) })
	if err != nil || unknown || len(r.Items) == 0 || len(r.Items)+len(r.Unasked) > maxItems {
		return r, model.ErrBadReply
	}
	return r, nil
}

// weigh holds a reply to the record. A thing counts as met only by facts that the record has.
func (r reply) weigh(rec *record) (verify.Finding, *verify.Doubt) {
	var f verify.Finding
	for _, it := range r.Items {
		finding := protocol.Finding{Text: texts.Clip(it.Asks, 200), Result: it.Result, Reason: texts.Clip(it.Reason, 300)}
		for _, fact := range rec.cited(it.Facts) {
			at := slices.Index(f.Facts, fact)
			if at < 0 {
				at, f.Facts = len(f.Facts), append(f.Facts, fact)
			}
			finding.Evidence = append(finding.Evidence, at)
			f.Changed = f.Changed || it.Change && fact.Move != nil
			f.Reloaded = f.Reloaded || it.Change && rec.survived(fact)
		}
		if it.Result == met && len(finding.Evidence) == 0 {
			finding.Result, finding.Reason = notShown, "the verifier named no evidence for it"
		}
		f.Items = append(f.Items, finding)
	}
	for _, change := range r.Unasked {
		f.Items = append(f.Items, protocol.Finding{Text: texts.Clip(change, 200), Result: notAsked})
	}

	reasons := seq.Map(seq.Filter(f.Items, func(it protocol.Finding) bool { return it.Result != met }), reason)
	asksChange := slices.ContainsFunc(r.Items, func(it item) bool { return it.Change })
	if len(reasons) == 0 && !f.Changed && rec.sentChange(asksChange) {
		reasons = []string{"the page already said all that is cited, before the change was sent"}
	}
	if len(reasons) == 0 {
		return f, nil
	}
	for i := range f.Items {
		f.Items[i].Evidence = nil // only a complete run has evidence
	}
	d := &verify.Doubt{Reason: strings.Join(reasons, "; ")}
	if refusal, found := seq.First(rec.cited([]int{r.Refusal}), func(f ledger.Fact) bool { return f.Kind == "" }); found {
		d.Refusal = refusal.Text
	}
	return verify.Finding{Items: f.Items}, d
}

func reason(it protocol.Finding) string {
	if it.Result == notAsked {
		return "the task did not ask for this: " + it.Text
	}
	return fmt.Sprintf("%s is %s: %s", texts.Quoted(it.Text), strings.ReplaceAll(it.Result, "_", " "), strings.TrimSuffix(cmp.Or(it.Reason, "no reason was given"), "."))
}
