package tab

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/chromedp/cdproto/cdp"

	"errand/protocol"
)

// methodEach has the extension send one command for each of several parameters, and answer them all in one message.
const methodEach = "Relay.each"

type eachParams[P any] struct {
	Method string `json:"method"`
	Each   []P    `json:"each"`
}

type eachAnswer struct {
	Result json.RawMessage `json:"result"`
	Error  *protocol.Error `json:"error"`
}

// SendEach is Send for one command with each of several parameters. They cross the relay as one message each way,
// which saves the larger part of its work. If there are any, one of the functions must be called.
func SendEach[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params []P) []func() (R, error) {
	if len(params) == 0 {
		return nil
	}
	answers := sync.OnceValues(decoded[[]eachAnswer](s.send(ctx, methodEach, eachParams[P]{command.Method, params})))
	waits := make([]func() (R, error), len(params))
	for i := range waits {
		waits[i] = decoded[R](func() ([]byte, error) {
			all, err := answers()
			switch {
			case err != nil:
				return nil, err
			case all[i].Error == nil:
				return all[i].Result, nil
			case all[i].Error.Reason == "":
				return nil, explain(command.Method, errors.New(all[i].Error.Detail))
			}
			return nil, all[i].Error
		})
	}
	return waits
}
