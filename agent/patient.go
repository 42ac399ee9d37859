package agent

import (
	"context"
	"time"

	"errand/protocol"
)

// retryGap keeps a browser that times out at once from being asked in a tight loop.
const retryGap = 100 * time.Millisecond

// A patientBrowser asks again for as long as the page is too busy to answer.
// The run's time budget ends the wait, through the context.
type patientBrowser struct {
	Browser
	clock *clock
}

// waitOut calls try until it ends in anything but a timeout, or the run is over.
func waitOut[T any](ctx context.Context, c *clock, try func() (T, error)) (T, error) {
	defer c.waitingForPage()()
	for {
		result, err := try()
		if protocol.ReasonOf(err) != protocol.ReasonTimeout {
			return result, err
		}
		select {
		case <-time.After(retryGap):
		case <-ctx.Done():
			return result, err
		}
	}
}

func (b patientBrowser) Observe(ctx context.Context, q protocol.Query) (protocol.Observation, error) {
	return waitOut(ctx, b.clock, func() (protocol.Observation, error) { return b.Browser.Observe(ctx, q) })
}

func (b patientBrowser) Read(ctx context.Context, tab protocol.TabID) (protocol.Reading, error) {
	return waitOut(ctx, b.clock, func() (protocol.Reading, error) { return b.Browser.Read(ctx, tab) })
}

func (b patientBrowser) Locator(ctx context.Context, ref protocol.Ref) (protocol.Locator, error) {
	return waitOut(ctx, b.clock, func() (protocol.Locator, error) { return b.Browser.Locator(ctx, ref) })
}

func (b patientBrowser) Locate(ctx context.Context, l protocol.Locator) (control protocol.Control, structure string, err error) {
	control, err = waitOut(ctx, b.clock, func() (found protocol.Control, err error) {
		found, structure, err = b.Browser.Locate(ctx, l)
		return found, err
	})
	return control, structure, err
}

// Act tries an action again only if it was refused, which says that the page got nothing that acts.
func (b patientBrowser) Act(ctx context.Context, action protocol.Action, gate protocol.Gate) protocol.Receipt {
	// A wait that times out has had its answer.
	if action.Op == protocol.OpWait {
		return b.Browser.Act(ctx, action, gate)
	}
	receipt, _ := waitOut(ctx, b.clock, func() (protocol.Receipt, error) { // the receipt holds the error
		receipt := b.Browser.Act(ctx, action, gate)
		if receipt.Outcome == protocol.Refused {
			return receipt, failure(receipt)
		}
		return receipt, nil
	})
	return receipt
}
