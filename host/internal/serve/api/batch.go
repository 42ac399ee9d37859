package api

import (
	"errand/host/internal/door"
	"errand/protocol"
)

// A FlatAction is an action as other programs write it: the arguments of MCP's act, and an item of a batch.
type FlatAction struct {
	Op        protocol.Op    `json:"op" jsonschema:"what to do; each other argument names the ops that read it"`
	Ref       protocol.Ref   `json:"ref,omitempty" jsonschema:"the control, from an observation; optional for press, type and scroll (alone: bring it into view)"`
	CSS       string         `json:"css,omitempty" jsonschema:"in place of ref, a selector that matches one element of the main document"`
	URL       string         `json:"url,omitempty" jsonschema:"open, new_tab"`
	Text      string         `json:"text,omitempty" jsonschema:"fill: replaces the value, and never presses Enter; type: typed at the caret; wait: the text to wait for; accept: the answer to a prompt"`
	Append    bool           `json:"append,omitempty" jsonschema:"fill: add text at the very end, and keep the rest"`
	Replace   string         `json:"replace,omitempty" jsonschema:"fill: put text in place of the one occurrence of this, and keep the rest"`
	Secret    string         `json:"secret,omitempty" jsonschema:"fill: the name of a secret that the person stored, in place of text"`
	Options   []string       `json:"options,omitempty" jsonschema:"select: the options, by their text"`
	Key       string         `json:"key,omitempty" jsonschema:"press: such as Enter, Escape or Control+a"`
	Direction string         `json:"direction,omitempty" jsonschema:"scroll, wheel"`
	Pixels    int            `json:"pixels,omitempty" jsonschema:"scroll, wheel: how far; most of a screenful if left out"`
	To        protocol.Ref   `json:"to,omitempty" jsonschema:"drag: the control to drop on"`
	ToCSS     string         `json:"to_css,omitempty" jsonschema:"drag: in place of to, a selector"`
	At        *protocol.Spot `json:"at,omitempty" jsonschema:"click, hover, wheel, drag: a point in a canvas or map, as fractions of its size"`
	ToAt      *protocol.Spot `json:"to_at,omitempty" jsonschema:"drag: the point to drop at, as fractions"`
	Button    string         `json:"button,omitempty" jsonschema:"click"`
	Count     int            `json:"count,omitempty" jsonschema:"click: 2 for a double click"`
	Modifiers []string       `json:"modifiers,omitempty" jsonschema:"click: Alt, Control, Meta, Shift"`
	Files     []string       `json:"files,omitempty" jsonschema:"upload: absolute paths of files or a folder on the person's machine"`
	Gone      string         `json:"gone,omitempty" jsonschema:"wait: in place of text, a text to wait for the end of, such as Loading"`
	Seconds   float64        `json:"seconds,omitempty" jsonschema:"wait: the longest to wait"`
	Width     int            `json:"width,omitempty" jsonschema:"resize: of the viewport; leave both out for the window's own size"`
	Height    int            `json:"height,omitempty" jsonschema:"resize"`
	Tab       protocol.TabID `json:"tab,omitempty" jsonschema:"switch, close_tab; or any op, on a tab other than the current one"`
	Brief     bool           `json:"brief,omitempty" jsonschema:"return the receipt alone, without the page"`
}

// Action returns the action that it stands for.
func (f FlatAction) Action() protocol.Action {
	return protocol.Action{
		Op: f.Op, Tab: f.Tab, Target: protocol.Target{Ref: f.Ref, CSS: f.CSS}, At: f.At,
		To: protocol.Target{Ref: f.To, CSS: f.ToCSS}, ToAt: f.ToAt, URL: Address(f.URL), Text: f.Text, Secret: f.Secret,
		Options: f.Options, Key: f.Key, Files: f.Files, Button: f.Button, Count: f.Count, Modifiers: f.Modifiers,
		Direction: f.Direction, Pixels: f.Pixels, Seconds: f.Seconds, Append: f.Append, Replace: f.Replace,
		Gone: f.Gone, Width: f.Width, Height: f.Height,
	}
}

// MaxBatch is the most actions in a batch.
const MaxBatch = 100

// A Batch is what became of several actions.
type Batch struct {
	// Receipts are those of the actions that were tried. Only the last can be other than confirmed.
	Receipts []protocol.Receipt `json:"receipts"`
	// Skipped counts the actions after them.
	Skipped int `json:"skipped"`
}

// Last returns the receipt that the batch ended with.
func (b Batch) Last() protocol.Receipt { return b.Receipts[len(b.Receipts)-1] }

// TakeBatch takes actions in order, for as long as each is confirmed and act says to go on. It takes none if one is malformed.
func TakeBatch(actions []FlatAction, act func(protocol.Action) (_ protocol.Receipt, goOn bool)) (b Batch, err error) {
	if len(actions) == 0 || len(actions) > MaxBatch {
		return b, protocol.ReasonInvalid.Errorf("a batch has between 1 and %d actions, and this one has %d", MaxBatch, len(actions))
	}
	for i, flat := range actions {
		if err := door.Validate(flat.Action()); err != nil {
			return b, protocol.ReasonOf(err).Errorf("action %d: %v; no action was taken", i+1, err)
		}
	}
	for _, flat := range actions {
		receipt, goOn := act(flat.Action())
		if b.Receipts = append(b.Receipts, receipt); receipt.Outcome != protocol.Confirmed || !goOn {
			break
		}
	}
	b.Skipped = len(actions) - len(b.Receipts)
	return b, nil
}
