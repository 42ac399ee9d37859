package tab

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// mostUnreleased is how many answers a page may hold on to for the debugger.
const mostUnreleased = 8

// A serialized value is in the debugger's deep form, which gives nodes their numbers.
type serialized struct {
	Value json.RawMessage `json:"value"`
}

type serializedNode struct {
	Backend    cdp.BackendNodeID `json:"backendNodeId"`
	ShadowRoot *struct {
		Value struct {
			Backend cdp.BackendNodeID `json:"backendNodeId"`
			Mode    string            `json:"mode"`
		} `json:"value"`
	} `json:"shadowRoot"`
}

// CallForNodes is Call for a function that hands nodes over, which are Known from then on. It returns
// how many there were, and those of their closed shadow roots that the script has yet to be let into.
func (d *Document) CallForNodes(ctx context.Context, result any, name string, args ...any) (count int, closed []cdp.BackendNodeID, err error) {
	if wasInStep := d.inStep.Swap(true); !wasInStep {
		d.Post(ctx, "forgetSurvey")
	}
	count, closed, err = d.receiveNodes(ctx, result, name, args)
	// The script still runs a function whose answer came too late, or could not be taken in.
	if err != nil {
		d.Resurvey()
	}
	return count, closed, err
}

// Resurvey has the script hand its nodes over anew at the next reading. It is for
// a caller that was given nodes and could not finish looking into them.
func (d *Document) Resurvey() { d.inStep.Store(false) }

func (d *Document) receiveNodes(ctx context.Context, result any, name string, args []any) (count int, closed []cdp.BackendNodeID, err error) {
	params, err := d.invocation(name, args)
	if err != nil {
		return 0, nil, err
	}
	params.ObjectGroup = d.Frame.World.Unique
	defer func() {
		// A handle on nodes keeps them alive. One on a mere answer can wait for others.
		if count > 0 || err != nil || d.unreleased.Add(1) == mostUnreleased {
			d.unreleased.Store(0)
			Post(ctx, d.Session(), runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: params.ObjectGroup})
		}
	}()
	params.SerializationOptions = &runtime.SerializationOptions{
		Serialization: runtime.SerializationOptionsSerializationDeep, AdditionalParameters: []byte(`{"maxNodeDepth":0}`),
	}
	object, err := d.returned(ctx, params, Send(ctx, d.Session(), runtime.CallFunctionOn, params))
	if err != nil {
		return 0, nil, err
	}
	items := []serialized{{Value: json.RawMessage(object.DeepSerializedValue.Value)}}
	if object.Type != runtime.RemoteObjectTypeString {
		items = nil
		if err := decode(object.DeepSerializedValue.Value, &items); err != nil {
			return 0, nil, err
		}
	}
	a, err := d.unwrap(items[0].Value, result)
	if err != nil {
		return 0, nil, err
	}
	d.forget(a.Gone)
	for i, item := range items[1:] {
		var node serializedNode
		if err := decode(item.Value, &node); err != nil {
			return 0, nil, err
		}
		d.learn(a.Sent[i], node.Backend)
		if root := node.ShadowRoot; root != nil && root.Value.Mode == "closed" {
			if _, known := d.IDOf(root.Value.Backend); !known {
				closed = append(closed, root.Value.Backend)
			}
		}
	}
	return len(a.Sent) + len(a.Held), closed, d.takeHeld(ctx, a.Held, params.ObjectGroup)
}

// takeHeld numbers, one by one, the elements that cannot be serialized.
func (d *Document) takeHeld(ctx context.Context, ids []int, group string) error {
	if len(ids) == 0 {
		return nil
	}
	held, err := Call(ctx, d.Session(), runtime.Evaluate, runtime.EvaluateParams{
		Expression: "errand.takeHeld()", UniqueContextID: d.Frame.World.Unique, ObjectGroup: group,
	})
	if err != nil {
		return err
	}
	list, err := Call(ctx, d.Session(), runtime.GetProperties, runtime.GetPropertiesParams{ObjectID: held.Result.ObjectID, OwnProperties: new(true)})
	if err != nil {
		return err
	}
	var (
		asked  []int
		params []dom.DescribeNodeParams
	)
	for _, item := range list.Result {
		if i, err := strconv.Atoi(item.Name); err == nil && i < len(ids) {
			asked, params = append(asked, ids[i]), append(params, dom.DescribeNodeParams{ObjectID: item.Value.ObjectID, Depth: new(int64(0))})
		}
	}
	for i, wait := range SendEach(ctx, d.Session(), dom.DescribeNode, params) {
		described, failed := wait()
		if err = cmp.Or(err, failed); failed == nil {
			d.learn(asked[i], described.Node.BackendNodeID)
		}
	}
	return err
}

func (d *Document) learn(id int, backend cdp.BackendNodeID) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ids[backend], d.backends[id] = id, backend
}

func (d *Document) forget(ids []int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, id := range ids {
		delete(d.ids, d.backends[id])
		delete(d.backends, id)
	}
}
