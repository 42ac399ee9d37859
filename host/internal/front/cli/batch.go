package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
	"errand/protocol"
)

func (a *app) batchCommand() *cobra.Command {
	var authorize bool
	cmd := &cobra.Command{
		Use:   "batch FILE",
		Short: "Take several actions, and stop at the first that is not confirmed",
		Long: `Take several actions, and stop at the first that is not confirmed. The exit code is that action's.

FILE, or stdin for -, is a JSON array. Each action has "op", and the fields of MCP's act:
  [{"op": "fill", "ref": "e4", "text": "Lima"}, {"op": "press", "key": "Enter"}, {"op": "wait", "gone": "Loading"}]`,
		Example: examples("batch actions.json", "batch - --authorize"),
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			actions, err := a.readBatch(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			batch, err := api.TakeBatch(actions, func(action protocol.Action) (protocol.Receipt, bool) {
				return a.act(cmd.Context(), api.ActParams{Action: action, Authorize: authorize}), true
			})
			if err != nil {
				return err
			}
			if err := a.print(batch, style(a.stdout).Batch(batch.Receipts, batch.Skipped)); err != nil {
				return err
			}
			return exitForReceipt(batch.Last())
		},
	}
	cmd.Flags().BoolVar(&authorize, "authorize", false, "send each action even if it is not judged safe")
	return forAnyone(cmd)
}

func (a *app) readBatch(ctx context.Context, name string) ([]api.FlatAction, error) {
	source := a.stdin
	if name == "-" {
		name = "stdin"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return nil, protocol.ReasonInvalid.Errorf("cannot read %s: %v", name, errors.Unwrap(err))
		}
		defer file.Close()
		source = file
	}
	data, err := readUntilDone(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(source, api.MaxRequest+1)) })
	if protocol.ReasonOf(err) == protocol.ReasonCancelled {
		return nil, err
	}
	actions, malformed := parseBatch(data)
	if err := cmp.Or(err, malformed); err != nil {
		return nil, protocol.ReasonInvalid.Errorf("%s: %v", name, err)
	}
	return actions, nil
}

func parseBatch(data []byte) ([]api.FlatAction, error) {
	if len(data) > api.MaxRequest {
		return nil, fmt.Errorf("a batch is at most %d MiB", api.MaxRequest>>20)
	}
	data, err := config.JSON(data)
	if err != nil {
		return nil, err
	}
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		return nil, errors.New(`a batch is a JSON array of actions, such as [{"op": "click", "ref": "e12"}]`)
	}
	actions := make([]api.FlatAction, len(items))
	for i, item := range items {
		if err := parseAction(item, &actions[i]); err != nil {
			return nil, fmt.Errorf("action %d: %w", i+1, err)
		}
	}
	return actions, nil
}

func parseAction(item []byte, action *api.FlatAction) error {
	decoder := json.NewDecoder(bytes.NewReader(item))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(action)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	if err != nil {
		return err
	}
	action.Ref, action.To = refOf(string(action.Ref)), refOf(string(action.To))
	action.Files, err = absoluteFiles(action.Files)
	return err
}
