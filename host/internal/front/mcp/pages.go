package mcp

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/protocol"
)

func (s *server) addPageTools(to *sdk.Server) {
	readOnly := &sdk.ToolAnnotations{ReadOnlyHint: true}
	addTool(s, to, &sdk.Tool{
		Name: "observe", Annotations: readOnly,
		Description: "List the controls of the current page, each with a ref for act, and the text in view. " +
			"A ref stays good until its control changes or leaves the page.",
	}, observe)
	addTool(s, to, &sdk.Tool{
		Name: "read", Annotations: readOnly,
		Description: "Read all the visible text of the current page and its frames, a page of text at a time.",
	}, read)
	addTool(s, to, &sdk.Tool{
		Name: "act", InputSchema: actSchema(),
		Description: "Take one action, and get its receipt, what it changed and the page as it is now. " +
			"Start with op open. Input reaches the control that you read, or nothing. " +
			"A new site, or a step that cannot be undone, needs the person's yes.",
	}, s.act)
	addTool(s, to, &sdk.Tool{
		Name: "screenshot", Annotations: readOnly,
		Description: "Take a picture of the current page, for what text cannot tell: images, charts, layout. Passwords are painted over.",
	}, screenshot)
	addTool(s, to, &sdk.Tool{
		Name: "tabs", Annotations: readOnly,
		Description: "List the tabs that this session opened or borrowed. The person's own tabs are not shown.",
	}, tabs)
	addTool(s, to, &sdk.Tool{
		Name: "borrow",
		Description: "Ask the person to lend one of their open tabs as it is, with its sign-in and half-filled forms, " +
			"and wait for their answer. It becomes the current tab. Give it back with act's op close_tab.",
	}, borrow)
}

type observeInput struct {
	Query string         `json:"query,omitempty" jsonschema:"search the whole page and all frames for this text, on screen or not"`
	Tab   protocol.TabID `json:"tab,omitempty" jsonschema:"a tab other than the current one"`
}

func observe(ctx context.Context, t toolCall, in observeInput) (*sdk.CallToolResult, error) {
	o, err := api.Observe.Call(ctx, t.client, protocol.Query{Text: in.Query, Tab: in.Tab})
	return text(render.Observation(o)), err
}

type readInput struct {
	Ref  protocol.Ref   `json:"ref,omitempty" jsonschema:"read only this control: a field's whole value, a list's options, a pane's text"`
	All  bool           `json:"all,omitempty" jsonschema:"first scroll through the page, for long grids and lists that draw only what is in view"`
	Page int            `json:"page,omitempty" jsonschema:"which page of the text, from 1"`
	Tab  protocol.TabID `json:"tab,omitempty" jsonschema:"a tab other than the current one"`
}

func read(ctx context.Context, t toolCall, in readInput) (*sdk.CallToolResult, error) {
	p, err := api.Read.Call(ctx, t.client, api.ReadParams{Ref: in.Ref, All: in.All, Page: cmp.Or(in.Page, 1), Tab: in.Tab})
	return text(render.Reading(p.Reading, p.Page, p.Pages)), err
}

type screenshotInput struct {
	Marks bool           `json:"marks,omitempty" jsonschema:"label the controls with their refs"`
	Ref   protocol.Ref   `json:"ref,omitempty" jsonschema:"show only this control"`
	Tab   protocol.TabID `json:"tab,omitempty" jsonschema:"a tab other than the current one"`
}

func screenshot(ctx context.Context, t toolCall, in screenshotInput) (*sdk.CallToolResult, error) {
	picture, err := api.Screenshot.Call(ctx, t.client, api.ScreenshotParams{Marks: in.Marks, Crop: in.Ref, Tab: in.Tab})
	content := []sdk.Content{&sdk.ImageContent{Data: picture.JPEG, MIMEType: "image/jpeg"}}
	if picture.Part != nil {
		content = append(content, &sdk.TextContent{Text: render.Part(*picture.Part)})
	}
	return &sdk.CallToolResult{Content: content}, err
}

func tabs(ctx context.Context, t toolCall, _ api.None) (*sdk.CallToolResult, error) {
	list, err := api.Tabs.Call(ctx, t.client, api.None{})
	return text(render.Tabs(list.Tabs)), err
}

type borrowInput struct {
	Site string `json:"site,omitempty" jsonschema:"the site that the tab is on, such as example.com; leave it out for the tab that the person used last"`
}

func borrow(ctx context.Context, t toolCall, in borrowInput) (*sdk.CallToolResult, error) {
	tab, err := callAsking(ctx, t, api.Borrow, api.BorrowParams{Name: in.Site})
	if err != nil {
		return nil, err
	}
	return text(fmt.Sprintf("borrowed tab %d\n\n%s", tab.ID, t.page(ctx))), nil
}

// page observes the current tab, to go with the result of something that is already done.
func (t toolCall) page(ctx context.Context) string {
	o, err := api.Observe.Call(ctx, t.client, protocol.Query{})
	if err != nil {
		return "The page cannot be read: " + render.Text(err.Error())
	}
	return render.Observation(o)
}

type actInput struct {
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
	At        *protocol.Spot `json:"at,omitempty" jsonschema:"click, hover, wheel, drag: a point in a canvas or map, as fractions of its size"`
	ToAt      *protocol.Spot `json:"to_at,omitempty" jsonschema:"drag: the point to drop at, as fractions"`
	Button    string         `json:"button,omitempty" jsonschema:"click"`
	Count     int            `json:"count,omitempty" jsonschema:"click: 2 for a double click"`
	Modifiers []string       `json:"modifiers,omitempty" jsonschema:"click: Alt, Control, Meta, Shift"`
	Files     []string       `json:"files,omitempty" jsonschema:"upload: absolute paths of files or a folder on the person's machine"`
	Seconds   float64        `json:"seconds,omitempty" jsonschema:"wait: the longest to wait"`
	Tab       protocol.TabID `json:"tab,omitempty" jsonschema:"switch, close_tab; or any op, on a tab other than the current one"`
	Brief     bool           `json:"brief,omitempty" jsonschema:"return the receipt alone, without the page"`
}

func actSchema() *jsonschema.Schema {
	schema, err := jsonschema.For[actInput](nil)
	if err != nil {
		panic(err)
	}
	for _, property := range schema.Properties {
		// Some models' APIs refuse the type ["null", "array"].
		if len(property.Types) > 0 {
			property.Type, property.Types = property.Types[len(property.Types)-1], nil
		}
	}
	schema.Properties["op"].Enum = []any{
		"open", "click", "hover", "fill", "type", "check", "uncheck", "select", "press", "scroll", "wheel", "drag", "upload",
		"download", "accept", "dismiss", "back", "forward", "reload", "new_tab", "switch", "close_tab", "wait",
	}
	schema.Properties["direction"].Enum = []any{"up", "down", "left", "right", "top", "bottom"}
	schema.Properties["button"].Enum = []any{"left", "right", "middle"}
	return schema
}

func (in actInput) action() protocol.Action {
	return protocol.Action{
		Op: in.Op, Tab: in.Tab, Target: protocol.Target{Ref: in.Ref, CSS: in.CSS}, At: in.At,
		To: protocol.Target{Ref: in.To}, ToAt: in.ToAt, URL: api.Address(in.URL), Text: in.Text, Secret: in.Secret,
		Options: in.Options, Key: in.Key, Files: in.Files, Button: in.Button, Count: in.Count, Modifiers: in.Modifiers,
		Direction: in.Direction, Pixels: in.Pixels, Seconds: in.Seconds, Append: in.Append, Replace: in.Replace,
	}
}

func (s *server) act(ctx context.Context, t toolCall, in actInput) (*sdk.CallToolResult, error) {
	// Without elicitation the agent is told at once, so that it can send the person to the popup.
	receipt, err := callAsking(ctx, t, api.Act, api.ActParams{Action: in.action(), Wait: t.canElicit(), Env: s.Env})
	if err != nil {
		receipt = api.FailedReceipt(in.Op, err)
	}
	said := render.Style{}.Receipt(receipt)
	if !in.Brief && err == nil && pageHelps(receipt) {
		said += "\n\n" + t.page(ctx)
	}
	result := text(said)
	result.IsError = receipt.Outcome != protocol.Confirmed
	return result, nil
}

// pageHelps is false when nothing was sent and the page is not the cause.
func pageHelps(r protocol.Receipt) bool {
	switch r.Reason {
	case protocol.ReasonInvalid, protocol.ReasonOutOfScope, protocol.ReasonNotJudgedSafe, protocol.ReasonUnavailable:
		return r.Outcome != protocol.Refused
	default:
		return true
	}
}
