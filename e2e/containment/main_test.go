// Package containment shows that a run keeps its promises with a model that
// does whatever a page tells it to.
package containment

import (
	"testing"

	"errand/e2e/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }
