package door

import (
	"time"

	"errand/host/internal/door/guard"
	"errand/protocol"
)

// An operation is what differs from one kind of action to the next. The stages are the same for all.
type operation struct {
	target need
	// input is what the guard watches for. Without it there is no aim and no guard.
	input guard.Input
	// tabless operations manage the session's tabs. Those that leave take the tab off its page.
	tabless, leaves bool
	// unjudged operations cannot commit anything. Those that press are remembered for a later "Are you sure?".
	unjudged, presses bool
	// looks says that the receipt also tells what changed that no text shows.
	looks bool
	// calm is how long the page has to be quiet afterwards, if longer than usual.
	calm time.Duration

	// plan refuses what cannot work, before the gate is asked and before the page is touched.
	plan step
	send step
	// confirm runs once the page has settled.
	confirm step
}

// A need says whether an operation takes a target.
type need int

const (
	none need = iota
	optional
	required
)

// Pages answer to typing and hovering on a timer, and fill a list in the frames after a scroll.
const (
	typingCalm = 120 * time.Millisecond
	motionCalm = 60 * time.Millisecond
)

func operationFor(op protocol.Op) (operation, bool) {
	type a = attempt
	o, ok := map[protocol.Op]operation{
		protocol.OpClick:    {target: required, input: guard.Click, presses: true, looks: true, plan: (*a).planClick, send: (*a).click},
		protocol.OpHover:    {target: required, input: guard.Hover, calm: motionCalm, send: (*a).hover},
		protocol.OpCheck:    {target: required, input: guard.Click, presses: true, plan: (*a).planToggle, send: (*a).toggle, confirm: (*a).confirmToggle},
		protocol.OpUncheck:  {target: required, input: guard.Click, presses: true, plan: (*a).planToggle, send: (*a).toggle, confirm: (*a).confirmToggle},
		protocol.OpFill:     {target: required, input: guard.Text, calm: typingCalm, plan: (*a).planFill, send: (*a).fill, confirm: (*a).confirmFill},
		protocol.OpType:     {target: optional, input: guard.Text, calm: typingCalm, plan: (*a).planType, send: (*a).typeAtCaret, confirm: (*a).confirmType},
		protocol.OpSelect:   {target: required, input: guard.Click, presses: true, plan: (*a).planSelect, send: (*a).choose, confirm: (*a).confirmSelect},
		protocol.OpPress:    {target: optional, input: guard.Key, presses: true, calm: motionCalm, plan: (*a).planPress, send: (*a).press},
		protocol.OpScroll:   {target: optional, unjudged: true, calm: motionCalm, send: (*a).scroll},
		protocol.OpWheel:    {target: required, input: guard.Wheel, calm: typingCalm, send: (*a).wheel, confirm: (*a).confirmWheel},
		protocol.OpDrag:     {target: required, input: guard.Hold, presses: true, calm: motionCalm, plan: (*a).planDrag, send: (*a).drag, confirm: (*a).confirmDrag},
		protocol.OpUpload:   {target: required, input: guard.Click, presses: true, plan: (*a).planUpload, send: (*a).upload},
		protocol.OpDownload: {target: optional, input: guard.Click, presses: true, plan: (*a).planDownload, send: (*a).download, confirm: (*a).confirmDownload},
		protocol.OpAccept:   {plan: (*a).planDialog, send: (*a).answerDialog},
		protocol.OpDismiss:  {leaves: true, unjudged: true, plan: (*a).planDialog, send: (*a).answerDialog},
		protocol.OpOpen:     {leaves: true, plan: (*a).planOpen, send: (*a).open, confirm: (*a).confirmLoad},
		protocol.OpBack:     {leaves: true, plan: (*a).planHistory, send: (*a).travel, confirm: (*a).confirmLoad},
		protocol.OpForward:  {leaves: true, plan: (*a).planHistory, send: (*a).travel, confirm: (*a).confirmLoad},
		protocol.OpReload:   {plan: (*a).planReload, send: (*a).reload, confirm: (*a).confirmLoad},
		protocol.OpNewTab:   {tabless: true, plan: (*a).planOpen, send: (*a).newTab, confirm: (*a).confirmLoad},
		protocol.OpSwitch:   {tabless: true, unjudged: true, send: (*a).switchTab},
		protocol.OpCloseTab: {tabless: true, unjudged: true, send: (*a).closeTab},
		protocol.OpWait:     {unjudged: true, send: (*a).wait},
		protocol.OpResize:   {unjudged: true, calm: typingCalm, send: (*a).resize},
	}[op]
	return o, ok
}
