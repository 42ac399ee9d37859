package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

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
		Description: "Read all the visible text of the current page and its frames, PDFs included, or of a downloaded file, a page of text at a time.",
	}, read)
	addTool(s, to, &sdk.Tool{
		Name: "screenshot", Annotations: readOnly,
		Description: "Take a picture of the current page, for what text cannot tell: images, charts, layout. Passwords are painted over.",
	}, screenshot)
	addTool(s, to, &sdk.Tool{
		Name: "log", Annotations: readOnly,
		Description: "List the current page's console messages, uncaught exceptions and requests, since it loaded.",
	}, log)
	addTool(s, to, &sdk.Tool{
		Name: "pdf", Annotations: readOnly,
		Description: "Save the current page as a PDF, in a new temporary file, and get its path.",
	}, pdf)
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

func observe(ctx context.Context, t *toolCall, in observeInput) (*sdk.CallToolResult, error) {
	o, err := api.Observe.Call(ctx, t.client, protocol.Query{Text: in.Query, Tab: in.Tab})
	return text(render.Observation(o)), err
}

type readInput struct {
	Ref   protocol.Ref   `json:"ref,omitempty" jsonschema:"read only this control: a field's whole value, a list's options, a pane's text"`
	All   bool           `json:"all,omitempty" jsonschema:"first scroll through the page, for long grids and lists that draw only what is in view"`
	Page  int            `json:"page,omitempty" jsonschema:"which page of the text, from 1"`
	File  string         `json:"file,omitempty" jsonschema:"the path of a PDF, XLSX, CSV or text file that this session downloaded"`
	Query string         `json:"query,omitempty" jsonschema:"only lines with these words"`
	Tab   protocol.TabID `json:"tab,omitempty" jsonschema:"a tab other than the current one"`
}

func read(ctx context.Context, t *toolCall, in readInput) (*sdk.CallToolResult, error) {
	p, err := api.Read.Call(ctx, t.client, api.ReadParams{Ref: in.Ref, All: in.All, Page: cmp.Or(in.Page, 1), Tab: in.Tab, File: in.File, Query: in.Query})
	return text(render.Reading(p.Reading, p.Page, p.Pages)), err
}

type screenshotInput struct {
	Marks bool           `json:"marks,omitempty" jsonschema:"label the controls with their refs"`
	Full  bool           `json:"full,omitempty" jsonschema:"show the page from top to bottom"`
	Ref   protocol.Ref   `json:"ref,omitempty" jsonschema:"show only this control"`
	Page  int            `json:"page,omitempty" jsonschema:"show this page of the PDF in the tab, or of file"`
	File  string         `json:"file,omitempty" jsonschema:"a downloaded PDF or image"`
	Tab   protocol.TabID `json:"tab,omitempty" jsonschema:"a tab other than the current one"`
}

func screenshot(ctx context.Context, t *toolCall, in screenshotInput) (*sdk.CallToolResult, error) {
	picture, err := api.Screenshot.Call(ctx, t.client, api.ScreenshotParams{Marks: in.Marks, Full: in.Full, Crop: in.Ref, Tab: in.Tab, File: in.File, Page: in.Page})
	content := []sdk.Content{&sdk.ImageContent{Data: picture.JPEG, MIMEType: "image/jpeg"}}
	if picture.Cut {
		content = append(content, &sdk.TextContent{Text: "The page goes on below the picture."})
	}
	if picture.Part != nil {
		content = append(content, &sdk.TextContent{Text: render.Part(*picture.Part)})
	}
	return &sdk.CallToolResult{Content: content}, err
}

func log(ctx context.Context, t *toolCall, in api.LogParams) (*sdk.CallToolResult, error) {
	entries, err := api.Log.Call(ctx, t.client, in)
	return text(render.Log(entries)), err
}

// pdf chooses the file itself: a path from the agent would let it write anywhere.
func pdf(ctx context.Context, t *toolCall, in api.PDFParams) (*sdk.CallToolResult, error) {
	data, err := api.PDF.Call(ctx, t.client, in)
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp("", "errand-*.pdf")
	if err != nil {
		return nil, err
	}
	_, err = file.Write(data)
	return text(fmt.Sprintf("saved %s (%d bytes)", file.Name(), len(data))), errors.Join(err, file.Close())
}

func tabs(ctx context.Context, t *toolCall, _ api.None) (*sdk.CallToolResult, error) {
	list, err := api.Tabs.Call(ctx, t.client, api.None{})
	return text(render.Tabs(list.Tabs)), err
}

type borrowInput struct {
	Site string `json:"site,omitempty" jsonschema:"the site that the tab is on, such as example.com; leave it out for the tab that the person used last"`
}

func borrow(ctx context.Context, t *toolCall, in borrowInput) (*sdk.CallToolResult, error) {
	tab, err := callAsking(ctx, t, api.Borrow, api.BorrowParams{Name: in.Site}, func() {})
	if err != nil {
		return nil, err
	}
	return text(fmt.Sprintf("borrowed tab %d\n\n%s", tab.ID, t.page(ctx))), nil
}

// page observes the current tab, to go with the result of something that is already done.
func (t *toolCall) page(ctx context.Context) string {
	o, err := api.Observe.Call(ctx, t.client, protocol.Query{})
	if err != nil {
		return "The page cannot be read: " + render.Text(err.Error())
	}
	return render.Observation(o)
}
