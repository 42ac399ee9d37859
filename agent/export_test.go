package agent

import (
	"errand/agent/internal/choice"
	"errand/internal/hosted"
)

// WithWaits returns c with other lengths for the loop's waits.
func (c Config) WithWaits(waits choice.Waits) Config {
	c.waits = waits
	return c
}

// WithHost returns c with the options that errand's own browser would bring.
func (c Config) WithHost(o hosted.Options) Config {
	c.host = o
	return c
}
