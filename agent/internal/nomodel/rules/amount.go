package rules

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/money"
	"errand/internal/seq"
	"errand/protocol"
)

// amountsIn returns the sums of money in a text, whatever their currency.
func amountsIn(text string) []money.Sum { return money.In(text) }

// allowsAmounts holds a payment to the sum that the task states, or under its ceiling. Sums that cannot be compared are not allowed.
func (t task) allowsAmounts(a riskyAction) bool {
	stated, shown, limited := t.sums(), a.amounts(), t.text.Has(words.Limit)
	pays := slices.ContainsFunc(a.claims, func(c claim) bool { return c.effect == words.Pay })
	mayPay := limited && len(shown) > 0 && (a.effect == words.Submit || a.effect == words.Agree)
	if len(stated) == 0 || !pays && !mayPay {
		return true
	}
	fits := func(sum money.Sum) bool {
		return slices.ContainsFunc(stated, func(s money.Sum) bool {
			return s.Comparable(sum) && (sum.Value == s.Value || limited && sum.Value < s.Value)
		})
	}
	if limited {
		return len(shown) > 0 && seq.Count(shown, fits) == len(shown)
	}
	return slices.ContainsFunc(shown, fits)
}

// sums returns those that the task states. A number after "under" counts as one even if its currency is unknown.
func (t task) sums() []money.Sum {
	if sums := money.In(t.raw); len(sums) > 0 {
		return sums
	}
	const reach = 3 // words: "under Xy 30", "a budget of about 30"
	var sums []money.Sum
	fields := strings.Fields(t.raw)
	for i, field := range fields {
		if len(money.Possible(field)) > 0 && words.Read(strings.Join(fields[max(i-reach, 0):i], " ")).Has(words.Limit) {
			sums = append(sums, money.Possible(strings.Join(fields[i:], " "))[0])
		}
	}
	if len(sums) == 0 {
		return money.Likely(t.raw)
	}
	return sums
}

// amounts returns the sums that the act names most directly.
func (a riskyAction) amounts() []money.Sum {
	var typed, near []money.Sum
	for _, f := range a.fields() {
		if fieldWords(f).Has(words.Amount) {
			typed = append(typed, money.Possible(f.Value)...)
		}
	}
	for _, amount := range a.control.Amounts {
		sums := money.Possible(amount)
		if len(sums) == 0 { // its digits are of another script
			sums = []money.Sum{{Value: math.Inf(1)}}
		}
		near = append(near, sums...)
	}
	message := cmp.Or(a.Dialog, &protocol.Dialog{}).Message
	amounts, _ := seq.First([][]money.Sum{money.In(a.label.shown), money.Likely(message), typed, near}, func(sums []money.Sum) bool { return len(sums) > 0 })
	return amounts
}
