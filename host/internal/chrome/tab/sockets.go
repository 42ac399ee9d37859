package tab

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"errand/host/internal/chrome/frames"
	"errand/protocol"
)

// holdLimit is how long a page has to say that it holds its messages.
const holdLimit = 2 * time.Second

func (t *Tab) onWebSocketCreated(_ string, e requestEvent) { t.sockets[e.RequestID] = true }

func (t *Tab) onWebSocketClosed(_ string, e requestEvent) { delete(t.sockets, e.RequestID) }

// holdMessages has the stand-ins of each document hold what it sends on a WebSocket, and reports whether all of them can.
func (t *Tab) holdMessages(ctx context.Context) bool {
	_, handle := standInNames(t.worldName())
	var answers []func() (runtime.EvaluateResult, error)
	for _, f := range t.Frames() {
		if f.Page.Unique != "" {
			answers = append(answers, Send(ctx, t.session(f.Page.Session).Within(holdLimit), runtime.Evaluate, runtime.EvaluateParams{
				Expression:      fmt.Sprintf("this.%s?.call('holdMessages')", handle),
				UniqueContextID: f.Page.Unique, ReturnByValue: new(true), Silent: new(true),
			}))
		}
	}
	all := len(answers) > 0
	for _, answer := range answers {
		result, err := answer()
		all = all && err == nil && result.Result != nil && string(result.Result.Value) == "true"
	}
	return all
}

// onMessageHeld gives the verdict on a message that a stand-in holds. The report has its number, its socket's address and its text.
func (t *Tab) onMessageHeld(f frames.Frame, report string) {
	number, rest, _ := strings.Cut(report, " ")
	id, _ := strconv.Atoi(number) // no message has the number 0
	p := Paused{Frame: f.ID, Type: network.ResourceTypeWebSocket, Method: protocol.MethodMessage}
	p.URL, p.Body, _ = strings.Cut(rest, " ")
	p.Page, _ = t.tree.Get(t.tree.Main())
	lets := t.lets
	_, handle := standInNames(t.world)
	t.undecided++
	go func() {
		goes := lets == nil || lets(p)
		// A dialog that the page opens meanwhile must not keep the verdict from it.
		Post(context.Background(), t.session(f.Page.Session), runtime.Evaluate, runtime.EvaluateParams{
			Expression: fmt.Sprintf("this.%s?.call('release', %d, %t)", handle, id, goes), UniqueContextID: f.Page.Unique, Silent: new(true),
		})
		t.update(func() { t.undecided-- })
	}()
}
