package acting

import (
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// stepper is a control from 0 to a maximum that moves by the given keys, and shows its value through an expression in v.
func stepper(role, most, keys, shown string) string {
	return `<ul><li><output id=o>20</output><div id=s role=` + role + ` tabindex=0 aria-label=Price aria-valuemin=0 aria-valuemax=` + most + ` style="width:20px;height:20px"></div></ul><script>
		const set = (v) => { s.ariaValueNow = v; s.ariaValueText = ` + shown + `; o.value = s.ariaValueText ?? v; return v }; set(20);
		s.onkeydown = (e) => { const step = {` + keys + `}[e.key]; if (step) set(Math.max(0, Math.min(` + most + `, +(+s.ariaValueNow + step).toFixed(1)))) };
		later(() => log(s.ariaValueNow))</script>`
}

func TestFillSetsASliderByItsKeys(t *testing.T) {
	rig.Also(t)
	e := rig.Reused(t)
	const arrows, words = "ArrowUp: 10, ArrowDown: -10", "['Off', 'Low', 'Medium', 'High'][v / 10]"
	for _, c := range []struct {
		name, page, text, want string
		outcome                protocol.Outcome
		reason                 protocol.Reason
	}{
		{"right to left", stepper("slider", "500", "ArrowLeft: 10, ArrowRight: -10", "null"), "120", "120", protocol.Confirmed, ""},
		{"a long range", stepper("slider", "100000", "ArrowUp: 1, ArrowDown: -1, PageUp: 100, PageDown: -100, End: 1e6", "null"), "98765", "98765", protocol.Confirmed, ""},
		{"fractions", stepper("spinbutton", "50", "ArrowUp: .1, ArrowDown: -.1", "null"), "19.3", "19.3", protocol.Confirmed, ""},
		{"as it is shown", stepper("slider", "500", arrows, "'$' + (v * 100).toLocaleString('en')"), "$5,000", "50", protocol.Confirmed, ""},
		{"a word", stepper("slider", "30", arrows, words), "low", "10", protocol.Confirmed, ""},
		{"no such word", stepper("slider", "30", arrows, words), "Loud", "20", protocol.Unconfirmed, protocol.ReasonValueDiffers},
		{"between steps", stepper("slider", "500", arrows, "null"), "57", "60", protocol.Unconfirmed, protocol.ReasonValueDiffers},
		{"out of range", stepper("slider", "500", arrows, "null"), "501", "20", protocol.Refused, protocol.ReasonUnsuitable},
		{"no number", stepper("slider", "500", arrows, "null"), "much", "20", protocol.Refused, protocol.ReasonUnsuitable},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, e).show(c.page)
			s.expect(fill(s.ref("Price"), c.text), c.outcome, c.reason)
			s.change()
			s.site.Expect(c.want)
		})
	}
}
