package agent

import "errand/agent/internal/choice"

// WithWaits returns c with other lengths for the loop's waits.
func (c Config) WithWaits(waits choice.Waits) Config {
	c.waits = waits
	return c
}
