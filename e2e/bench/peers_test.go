//go:build bench

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/e2e/internal/rig"
)

// peers returns the other tools, if PEERS names a folder with their npm packages.
func peers(t *testing.T) []tool {
	modules := filepath.Join(os.Getenv("PEERS"), "node_modules")
	if os.Getenv("PEERS") == "" {
		return nil
	}
	return []tool{agentBrowser(t, modules), playwright(t, modules), devtools(t, modules)}
}

// chromium starts a browser for one peer and returns its debugging port and a folder of its own.
func chromium(t *testing.T) (port, dir string) {
	dir = t.TempDir()
	cmd := exec.Command("chromium", append(rig.ChromeFlags(), "--headless", "--user-data-dir="+dir, "about:blank")...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	rig.Eventually(t, "the debugging port", func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, "DevToolsActivePort"))
		port, _, _ = strings.Cut(string(text), "\n")
		return port != ""
	})
	return port, dir
}

func agentBrowser(t *testing.T, modules string) tool {
	port, dir := chromium(t)
	program := fmt.Sprintf("%s/agent-browser/bin/agent-browser-%s-%s", modules, runtime.GOOS, strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
	run := func(args ...string) string {
		cmd := exec.Command(program, append([]string{"--cdp", port}, args...)...)
		cmd.Env = append(os.Environ(), "HOME="+dir)
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("agent-browser %s: %v", args, err)
		}
		return string(out)
	}
	t.Cleanup(func() { run("close") })
	return tool{
		name: "agent-browser", ref: regexp.MustCompile(`"Refresh".*ref=(\w+)`),
		open:    func(url string) { run("open", url) },
		observe: func() string { return run("snapshot") },
		click:   func(ref string) { run("click", "@"+ref) },
	}
}

type arguments = map[string]any

// server starts an MCP server under Node and returns the function that calls its tools.
func server(t *testing.T, dir string, args ...string) func(string, arguments) string {
	cmd := exec.Command("node", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CI=true", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return func(name string, input arguments) (text string) {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: input})
		if err != nil || result.IsError {
			t.Fatalf("%s: %v, %+v", name, err, result)
		}
		for _, content := range result.Content {
			if part, ok := content.(*mcp.TextContent); ok {
				text += part.Text
			}
		}
		return text
	}
}

func playwright(t *testing.T, modules string) tool {
	port, dir := chromium(t)
	call := server(t, dir, modules+"/@playwright/mcp/cli.js", "--cdp-endpoint", "http://127.0.0.1:"+port)
	return tool{
		name: "playwright-mcp", ref: regexp.MustCompile(`"Refresh".*ref=(\w+)`),
		open:    func(url string) { call("browser_navigate", arguments{"url": url}) },
		observe: func() string { return call("browser_snapshot", arguments{}) },
		click:   func(ref string) { call("browser_click", arguments{"target": ref}) },
	}
}

func devtools(t *testing.T, modules string) tool {
	port, dir := chromium(t)
	call := server(t, dir, modules+"/chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js",
		"--browser-url", "http://127.0.0.1:"+port, "--no-usage-statistics", "--no-performance-crux", "--no-page-id-routing")
	return tool{
		name: "devtools-mcp", ref: regexp.MustCompile(`uid=(\S+) button "Refresh"`),
		open:    func(url string) { call("navigate_page", arguments{"type": "url", "url": url}) },
		observe: func() string { return call("take_snapshot", arguments{}) },
		click:   func(ref string) { call("click", arguments{"uid": ref}) },
	}
}
