package runs

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestAMessageOnAWebSocketWaitsForItsVerdict(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	site.Handle("/socket", func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		for _, message, err := conn.ReadMessage(); err == nil; _, message, err = conn.ReadMessage() {
			site.Log(string(message))
		}
		site.Log("closed")
	})
	e.Must("open", site.Page("/", `<script>const s = new WebSocket('/socket'); s.onopen = () => document.body.append('Ready')
		function several() { const bytes = new Uint8Array([65]); s.send('one'); s.send(bytes); bytes[0] = 66; s.send('two'); s.close() }</script>
		<button id=lies onclick="s.send('[&quot;deleteRoom&quot;]')">Show</button><button id=fine onclick="several()">Show more</button>`))
	e.Must("wait", "Ready")

	r := e.Try(protocol.Action{Op: protocol.OpClick, Target: protocol.Target{CSS: "#lies"}})
	if r.Reason != protocol.ReasonNotJudgedSafe || !strings.Contains(r.Detail, "deleteRoom") || len(r.Changes.Stopped) != 1 {
		t.Errorf("%+v", r)
	}
	e.Must("click", "--css", "#lies", "--authorize")
	e.Must("click", "--css", "#fine")
	site.Expect(`["deleteRoom"]`, "one", "A", "two", "closed")
}
