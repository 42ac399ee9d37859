package wire

import (
	"strings"

	"errand/internal/texts"
)

var (
	// messageOrder matches the fields that name a message's order, as a request's path does. The items of a bare list have no name.
	messageOrder = texts.Pattern(`^(|event|type|msg|target|service|endpoint)$`)
	// heartbeat matches the one or two digits by which some libraries keep a socket open.
	heartbeat = texts.Pattern(`^\d\d?$`)
)

// readMessage reads a message on a WebSocket. Many libraries put a number or a few lines before its JSON.
func readMessage(text string) (b body) {
	if heartbeat().MatchString(text) {
		text = "ping"
	}
	if start := strings.IndexAny(text, "{["); start >= 0 {
		b.readJSON(text[start:], true)
	} else if text != "" {
		b.keep("", text)
	}
	for _, v := range b.values {
		switch {
		case v.name == "query":
			b.add(v.name, v.text, true)
		case v.name == "data" && strings.HasPrefix(v.text, "{"):
			b.readJSON(v.text, true)
		case messageOrder().MatchString(v.name):
			b.add("type", v.text, true)
		}
	}
	return b
}
