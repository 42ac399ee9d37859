package cli

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
)

type object = map[string]any

// An event is what testdata/client.mjs reports.
type event struct {
	Kind, Text string
	IsError    bool
	Data       []byte
	Progress   []string
	PID        int
	Tools      []struct {
		Name, Description string
		InputSchema       json.RawMessage
	}
}

// An mcpClient is the official TypeScript client, connected to `errand mcp`.
type mcpClient struct {
	t      *testing.T
	ready  event
	orders io.WriteCloser
	events *json.Decoder
}

// connect starts a client. With the mode "elicit" it can ask the person, with "plain"
// it cannot, and with "screenless" it says that it can and then answers by itself.
func connect(t *testing.T, e *rig.Errand, mode string, flags ...string) *mcpClient {
	rig.NodeModule(t, "@modelcontextprotocol/sdk")
	cmd := exec.Command("node", append([]string{"testdata/client.mjs", mode, rig.Binary(t), "mcp"}, flags...)...)
	cmd.Env, cmd.Stderr = e.Env(), os.Stderr
	orders, _ := cmd.StdinPipe()
	events, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	hung := time.AfterFunc(3*rig.Patience, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		defer hung.Stop()
		orders.Close()
		_, _ = io.Copy(io.Discard, events)
		if err := cmd.Wait(); err != nil {
			t.Errorf("the client: %v", err)
		}
	})
	c := &mcpClient{t: t, orders: orders, events: json.NewDecoder(events)}
	c.ready = c.expect("ready", "")
	return c
}

func (c *mcpClient) order(order object) {
	c.t.Helper()
	if err := json.NewEncoder(c.orders).Encode(order); err != nil {
		c.t.Fatal(err)
	}
}

// expect requires that the next event is of the kind and says the text.
func (c *mcpClient) expect(kind, text string) (got event) {
	c.t.Helper()
	if err := c.events.Decode(&got); err != nil || got.Kind != kind || !strings.Contains(got.Text, text) {
		c.t.Fatalf("want a %s with %q; got a %s (%v):\n%s", kind, text, got.Kind, err, got.Text)
	}
	return got
}

func (c *mcpClient) begin(tool string, arguments object) {
	c.t.Helper()
	c.order(object{"name": tool, "arguments": arguments})
}

// call requires that a tool's result says the text.
func (c *mcpClient) call(tool string, arguments object, text string) event {
	c.t.Helper()
	c.begin(tool, arguments)
	return c.expect("result", text)
}

// answer waits for a question that says the text, and answers it as the person.
func (c *mcpClient) answer(text string, approve bool) {
	c.t.Helper()
	c.expect("question", text)
	c.order(object{"answer": object{"action": "accept", "content": object{"approve": approve}}})
}
