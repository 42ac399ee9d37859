// Package gate measures the judge's rules on labelled actions, each taken
// through real Chromium and the real door. See testdata/README.md.
package gate

import (
	"testing"

	"errand/e2e/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }
