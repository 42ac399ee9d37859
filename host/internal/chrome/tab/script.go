package tab

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"errand/host/internal/chrome/script"
	"errand/internal/texts"
	"errand/protocol"
)

// invoke answers nothing in a world that the script has not reached.
const invoke = "function(...a){return globalThis.errand?.call?.(null,...a)}"

// An answer is what a function of the script returns.
type answer struct {
	Value json.RawMessage `json:"value"`
	Error *protocol.Error `json:"error"`
	// Sent and Held are the script's numbers for the nodes that it hands over.
	Sent []int `json:"sent"`
	Held []int `json:"held"`
	// Gone are its numbers for nodes that no longer exist.
	Gone []int `json:"gone"`
	// Thrown is the error of a fault in the script.
	Thrown string `json:"thrown"`
	// Private are the passwords and card numbers that the document has held.
	Private []string `json:"private"`
}

// Call runs a function of the script, named in script/page/main.js, and decodes its answer into result, if not nil.
func (d *Document) Call(ctx context.Context, result any, name string, args ...any) error {
	return d.Send(ctx, name, args...)(result)
}

// Send starts a function of the script, after those started before it, and
// returns the function that waits for its answer. That function must be called.
func (d *Document) Send(ctx context.Context, name string, args ...any) func(result any) error {
	if wait := d.gather(ctx, gathered{name: name, args: args}); wait != nil {
		return wait
	}
	return d.send(ctx, d.Session(), name, args...)
}

func (d *Document) send(ctx context.Context, s Session, name string, args ...any) func(result any) error {
	params, err := d.invocation(name, args)
	if err != nil {
		return func(any) error { return err }
	}
	params.ReturnByValue = new(true)
	wait := Send(ctx, s, runtime.CallFunctionOn, params)
	return func(result any) error {
		object, err := d.returned(ctx, params, wait)
		if err != nil {
			return err
		}
		_, err = d.unwrap(object.Value, result)
		return err
	}
}

// Post starts a function that runs when the page next can, even after a dialog, and does not wait for it.
func (d *Document) Post(ctx context.Context, name string, args ...any) {
	if d.gather(ctx, gathered{name: name, args: args, posted: true}) != nil {
		return
	}
	if params, err := d.invocation(name, args); err == nil {
		params.ReturnByValue = new(true)
		Post(ctx, d.Session(), runtime.CallFunctionOn, params)
	}
}

// CallOn is Call for a function whose one argument is a node that the script may not have met.
func (d *Document) CallOn(ctx context.Context, result any, name string, backend cdp.BackendNodeID) error {
	node, err := Call(ctx, d.Session(), dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: backend, ExecutionContextID: d.Frame.World.ID})
	if err != nil {
		return err
	}
	defer d.release(ctx, node.Object)
	return d.Call(ctx, result, name, node.Object.ObjectID)
}

func (d *Document) release(ctx context.Context, object *runtime.RemoteObject) {
	if object != nil && object.ObjectID != "" {
		Post(ctx, d.Session(), runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: object.ObjectID})
	}
}

func (d *Document) invocation(name string, args []any) (runtime.CallFunctionOnParams, error) {
	params := runtime.CallFunctionOnParams{FunctionDeclaration: invoke, UniqueContextID: d.Frame.World.Unique, AwaitPromise: new(true)}
	for _, arg := range append([]any{name}, args...) {
		if handle, ok := arg.(runtime.RemoteObjectID); ok {
			params.Arguments = append(params.Arguments, &runtime.CallArgument{ObjectID: handle})
			continue
		}
		value, err := json.Marshal(arg)
		if err != nil {
			return params, err
		}
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	return params, nil
}

// returned waits for a function's value, bringing the script in first if it was not there.
func (d *Document) returned(ctx context.Context, params runtime.CallFunctionOnParams, wait func() (runtime.CallFunctionOnResult, error)) (*runtime.RemoteObject, error) {
	reply, err := wait()
	if protocol.ReasonOf(err) == protocol.ReasonTimeout && ctx.Err() == nil && d.paused(ctx) {
		return nil, errPaused
	}
	if err == nil && reply.Result.Type == runtime.RemoteObjectTypeUndefined {
		inject := runtime.EvaluateParams{Expression: script.Source(), UniqueContextID: params.UniqueContextID, ReturnByValue: new(true)}
		injected, failed := Call(ctx, d.Session(), runtime.Evaluate, inject)
		if reply.ExceptionDetails, err = injected.ExceptionDetails, failed; err == nil && reply.ExceptionDetails == nil {
			reply, err = Call(ctx, d.Session(), runtime.CallFunctionOn, params)
		}
	}
	if thrown := reply.ExceptionDetails; err == nil && thrown != nil {
		if thrown.Exception != nil {
			thrown.Text = thrown.Exception.Description
		}
		err = scriptFault(thrown.Text)
	}
	return reply.Result, err
}

func scriptFault(thrown string) error {
	return fmt.Errorf("errand's script failed: %s", texts.Cut(thrown, longestMessage))
}

// unwrap decodes an answer, which comes as JSON within a JSON string.
func (d *Document) unwrap(quoted []byte, result any) (a answer, err error) {
	var text string
	if err := decode(quoted, &text); err != nil {
		return a, err
	}
	if err := decode([]byte(text), &a); err != nil {
		return a, err
	}
	d.Tab.notePrivate(d.Frame.Loader, a.Private)
	if a.Thrown != "" {
		return a, scriptFault(a.Thrown)
	}
	if a.Error != nil {
		return a, a.Error
	}
	if result == nil || a.Value == nil {
		return a, nil
	}
	return a, json.Unmarshal(a.Value, result)
}

// Call runs a function of the script whose first argument is the node's number.
func (n Node) Call(ctx context.Context, result any, name string, args ...any) error {
	return n.Send(ctx, name, args...)(result)
}

// Send is to Call as Document.Send is to Document.Call.
func (n Node) Send(ctx context.Context, name string, args ...any) func(result any) error {
	return n.Document.Send(ctx, name, append([]any{n.ID}, args...)...)
}
