package compat

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/host/internal/front/mcp"
)

// tools maps each MCP tool's name to the schema of its arguments.
type tools map[string]*jsonschema.Schema

func toolFacts(t *testing.T) facts { return listTools(t).describe() }

// listTools asks errand's MCP server, as a client does.
func listTools(t *testing.T) tools {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() { serverOut.CloseWithError(mcp.Serve(t.Context(), serverIn, serverOut, mcp.Options{})) }()
	client := sdk.NewClient(&sdk.Implementation{Name: "compat"}, nil)
	session, err := client.Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	all := tools{}
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		all[tool.Name] = new(jsonschema.Schema)
		data, err := json.Marshal(tool.InputSchema)
		if err := errors.Join(err, json.Unmarshal(data, all[tool.Name])); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func (all tools) describe() (f facts) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		f.addSchema("mcp "+name, all[name])
	}
	return f
}

func (f *facts) addSchema(subject string, s *jsonschema.Schema) {
	for _, name := range append(s.Types, s.Type) {
		if name != "" {
			f.add(subject, "%s", name)
		}
	}
	if len(s.Enum) > 0 {
		f.add(subject, "requires a listed value")
	}
	for _, value := range s.Enum {
		f.add(subject, "value %v", value)
	}
	for _, name := range s.Required {
		f.add(subject, "requires %s", name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		f.addSchema(subject+"."+name, s.Properties[name])
	}
	if s.Items != nil {
		f.addSchema(subject+"[]", s.Items)
	}
}

func TestAChangedToolIsNoticed(t *testing.T) {
	released := toolFacts(t)
	for want, change := range map[string]func(tools){
		"": func(all tools) {
			all["new"] = &jsonschema.Schema{Type: "object", Required: []string{"argument"}}
			all["act"].Required = nil
		},
		"mcp tabs: object":           func(all tools) { delete(all, "tabs") },
		"mcp act.ref: string":        func(all tools) { delete(all["act"].Properties, "ref") },
		"mcp act.at.x: number":       func(all tools) { all["act"].Properties["at"].Properties["x"].Type = "string" },
		"mcp act.op: value open":     func(all tools) { all["act"].Properties["op"].Enum[0] = "go" },
		"mcp act.key: requires a li": func(all tools) { all["act"].Properties["key"].Enum = []any{"Enter"} },
		"mcp read: requires tab":     func(all tools) { all["read"].Required = []string{"tab"} },
	} {
		all := listTools(t)
		change(all)
		expectBreak(t, released, all.describe(), want)
	}
}
