package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	// A local model may have to load, and then read its prompt on a CPU.
	openAITimeout   = 5 * time.Minute
	openAIMaxTokens = 4096
)

// openAI speaks chat completions, as Ollama, llama.cpp, OpenRouter and others do.
type openAI struct{ Settings }

func (o openAI) send(ctx context.Context, req Request, made concessions) (answer, error) {
	post, err := o.request(ctx, req, made)
	if err != nil {
		return answer{}, &refusal{message: unreachable(err).message, final: true}
	}
	var t transport
	resp, err := t.client().Do(post)
	if err != nil {
		return answer{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return answer{}, err
	}
	if r := openAIRefusal(resp.StatusCode, body); r != nil {
		r.delay = t.retryAfter
		return answer{}, r
	}
	return openAIAnswer(body)
}

func (o openAI) request(ctx context.Context, req Request, made concessions) (*http.Request, error) {
	endpoint, err := url.Parse(o.BaseURL)
	if err != nil {
		return nil, err
	}
	base := strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/chat/completions")
	endpoint.Path = cmp.Or(base, "/v1") + "/chat/completions"
	body, err := json.Marshal(o.body(req, made))
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	post.Header.Set("Content-Type", "application/json")
	if o.Key != "" {
		post.Header.Set("Authorization", "Bearer "+o.Key)
	}
	return post, nil
}

func (o openAI) body(req Request, made concessions) map[string]any {
	type object = map[string]any
	system, schema := systemAndSchema(req, made)
	var messages []object
	if system != "" {
		messages = append(messages, object{"role": "system", "content": system})
	}
	var content any = req.Prompt
	if len(req.JPEG) > 0 {
		content = []object{
			{"type": "text", "text": req.Prompt},
			{"type": "image_url", "image_url": object{"url": "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(req.JPEG)}},
		}
	}
	body := object{"messages": append(messages, object{"role": "user", "content": content})}
	if o.Model != "" {
		body["model"] = o.Model
	}
	if schema != nil {
		body["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "reply", "strict": isStrict(schema), "schema": schema}}
	} else if made.has(noSchema) {
		body["response_format"] = object{"type": "json_object"}
	}
	if !made.has(noTemperature) {
		body["temperature"] = 0
	}
	if !made.has(noTokenLimit) {
		body["max_tokens"] = openAIMaxTokens
	}
	return body
}

// openAIRefusal returns the error in a response, or nil if it holds none.
func openAIRefusal(status int, body []byte) *refusal {
	var envelope struct{ Error any }
	_ = json.Unmarshal(body, &envelope) // a proxy's error is not JSON, and is quoted as it is
	ok := status/100 == 2
	if ok && envelope.Error == nil {
		return nil
	}
	r := &refusal{status: status, message: string(body)}
	switch e := envelope.Error.(type) {
	case string:
		r.message = e
	case map[string]any:
		if message, isText := e["message"].(string); isText {
			r.message = message
		}
		// OpenRouter has sent 200 by the time its upstream fails.
		if code, isNumber := e["code"].(float64); isNumber && ok {
			r.status = int(code)
		}
		r.final = e["code"] == "insufficient_quota"
	}
	return r
}

func openAIAnswer(body []byte) (answer, error) {
	var completion struct {
		Choices []struct {
			FinishReason string `json:"finish_reason"`
			Message      struct {
				Content any
				Refusal string
			}
		}
		Usage struct {
			Prompt     int `json:"prompt_tokens"`
			Completion int `json:"completion_tokens"`
		}
	}
	if err := json.Unmarshal(body, &completion); err != nil {
		return answer{}, fmt.Errorf("%w: the response is not a chat completion; check the base URL", ErrBadReply)
	}
	a := answer{input: max(completion.Usage.Prompt, 0), output: max(completion.Usage.Completion, 0)}
	if len(completion.Choices) == 0 {
		return a, nil
	}
	choice := completion.Choices[0]
	switch {
	case choice.Message.Refusal != "":
		return a, fmt.Errorf("%w: it was blocked (%s)", ErrBadReply, choice.Message.Refusal)
	case choice.FinishReason == "content_filter":
		return a, fmt.Errorf("%w: it was blocked (content_filter)", ErrBadReply)
	case choice.FinishReason == "length":
		return a, errCutShort
	}
	a.text = textOf(choice.Message.Content)
	return a, nil
}

// textOf reads a message's content, which is a string or a list of parts.
func textOf(content any) string {
	var text strings.Builder
	switch content := content.(type) {
	case string:
		return content
	case []any:
		for _, part := range content {
			if part, ok := part.(map[string]any); ok && part["type"] == "text" {
				text.WriteString(textOf(part["text"]))
			}
		}
	}
	return text.String()
}
