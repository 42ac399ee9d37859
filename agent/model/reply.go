package model

import (
	"encoding/json"
	"fmt"
	"strings"
)

var errCutShort = &failure{ErrBadReply, "the model's reply cannot be used: it was cut short"}

// parseReply finds the one JSON object in a model's text. A server that does not
// enforce the schema lets thoughts, code fences and remarks through around it.
func parseReply(text string) (json.RawMessage, error) {
	text = strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD"))
	// Inside an object, the tag is a page's text that the model quoted.
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "```") {
		if _, after, ok := strings.Cut(text, "</think>"); ok {
			text = strings.TrimSpace(after)
		} else if strings.HasPrefix(text, "<think>") {
			return nil, errCutShort
		}
	}
	if text == "" {
		return nil, fmt.Errorf("%w: it is empty", ErrBadReply)
	}
	start := strings.IndexByte(text, '{')
	var object json.RawMessage
	if start < 0 || json.NewDecoder(strings.NewReader(text[start:])).Decode(&object) != nil {
		return nil, fmt.Errorf("%w: it is not a JSON object", ErrBadReply)
	}
	if strings.Contains(text[start+len(object):], "{") {
		return nil, fmt.Errorf("%w: it holds more than one JSON object", ErrBadReply)
	}
	return object, nil
}
