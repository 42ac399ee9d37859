package model

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

type object = map[string]any

// An endpoint is one address of a server, with the headers that it wants.
type endpoint struct {
	url    *url.URL
	header map[string]string
	// gives names its response, for the error when something else comes.
	gives string
}

// call posts a body, or gets if there is none, and decodes the response. It fails with
// a *refusal when the server answers with an error.
func (e endpoint) call(ctx context.Context, body object, response any) error {
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		var err error
		if data, err = json.Marshal(body); err != nil {
			return &refusal{message: err.Error(), final: true}
		}
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, e.url.String(), bytes.NewReader(data))
	if err != nil {
		return &refusal{message: unreachable(err).message, final: true}
	}
	req.Header.Set("Content-Type", "application/json")
	for name, value := range e.header {
		req.Header.Set(name, value)
	}
	var t transport
	resp, err := t.client().Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if data, err = io.ReadAll(resp.Body); err != nil {
		return err
	}
	if r := refusalIn(resp.StatusCode, data); r != nil {
		r.delay = t.retryAfter
		return r
	}
	if json.Unmarshal(data, response) != nil {
		return fmt.Errorf("%w: the response is not %s; check the base URL", ErrBadReply, e.gives)
	}
	return nil
}

// refusalIn returns the error in a response, or nil if it holds none.
func refusalIn(status int, body []byte) *refusal {
	var envelope struct {
		Error   any
		Choices []struct{ Error any }
	}
	_ = json.Unmarshal(body, &envelope) // a proxy's error is not JSON, and is quoted as it is
	// OpenRouter has sent 200 by the time its upstream fails, and may have begun a choice.
	if envelope.Error == nil && len(envelope.Choices) > 0 {
		envelope.Error = envelope.Choices[0].Error
	}
	ok := status/100 == 2
	if ok && envelope.Error == nil {
		return nil
	}
	r := &refusal{status: status, message: string(body)}
	switch e := envelope.Error.(type) {
	case string:
		r.message = e
	case object:
		if message, isText := e["message"].(string); isText {
			r.message = message
		}
		if metadata, _ := e["metadata"].(object); metadata["raw"] != nil {
			r.message += ": " + upstreamCause(metadata["raw"])
		}
		if code, isNumber := e["code"].(float64); isNumber && ok {
			r.status = int(code)
		}
		r.final = e["code"] == "insufficient_quota"
	}
	return r
}

// upstreamCause reads the error that OpenRouter got, which is text, JSON, or JSON as text.
func upstreamCause(raw any) string {
	text, isText := raw.(string)
	if !isText {
		text = string(encode(raw))
	}
	return refusalIn(http.StatusBadGateway, []byte(text)).message
}

// rootOf parses a checked base URL, and takes the given endings off its path in turn.
func rootOf(base string, endings ...string) *url.URL {
	u, err := url.Parse(base)
	if err != nil {
		return &url.URL{}
	}
	u.Path = strings.TrimRight(u.Path, "/")
	for _, ending := range endings {
		u.Path = strings.TrimSuffix(u.Path, ending)
	}
	return u
}

func hostOf(base string) string { return strings.ToLower(rootOf(base).Host) }

func bearer(key string) map[string]string {
	if key == "" {
		return nil
	}
	return map[string]string{"Authorization": "Bearer " + key}
}
