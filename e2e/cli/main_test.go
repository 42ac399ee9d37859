// Package cli tests the command line and the MCP server, as their users run them.
package cli

import (
	"testing"

	"errand/e2e/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }
