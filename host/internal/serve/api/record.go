package api

import (
	"errand/host/internal/serve/recording"
	"errand/protocol"
)

// The methods of the browser's one recording. They are the person's alone.
var (
	RecordStart = Method[recording.Params, None]{Name: "record.start"}
	// RecordFollow streams the recording's states, and returns when it has stopped.
	RecordFollow  = Method[None, recording.State]{Name: "record.follow"}
	RecordPoint   = Method[RecordPointing, None]{Name: "record.point"}
	RecordRemove  = Method[RecordStep, None]{Name: "record.remove"}
	RecordStop    = Method[None, None]{Name: "record.stop"}
	RecordDiscard = Method[None, None]{Name: "record.discard"}
	RecordSave    = Method[recording.Saving, recording.Saved]{Name: "record.save"}
)

// RecordPointing says what the person will point at: "proof", "value", or nothing after all.
type RecordPointing struct {
	At protocol.Op `json:"at"`
}

// A RecordStep names a step of the recording.
type RecordStep struct {
	ID int `json:"id"`
}
