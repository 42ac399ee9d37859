package model

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"strings"
)

const azureRoot = "/openai/v1"

// A dialect is how a service departs from the chat completions that every compatible server takes.
type dialect struct {
	// root is the path for a base URL that has none, if it is not /v1.
	root string
	// keyHeader carries the key, if Authorization does not.
	keyHeader string
	// reasons says that its models are taken to reason until one objects.
	reasons bool
	// stores says that it may keep requests unless told not to.
	stores bool
	// routes says that it is OpenRouter, which passes requests on.
	routes bool
}

// chat speaks OpenAI's chat completions.
type chat struct {
	Settings
	dialect
}

func chatIn(d dialect) func(Settings) wire {
	return func(s Settings) wire { return chat{s, d} }
}

func (c chat) send(ctx context.Context, req Request, made concessions) (answer, error) {
	got, err := c.post(ctx, c.body(req, made))
	if err != nil {
		return answer{}, err
	}
	if err := c.checkAllWasRead(ctx, req, made, got); err != nil {
		return got.tokens(), err
	}
	return got.answer()
}

func (c chat) post(ctx context.Context, body object) (completion, error) {
	var got completion
	err := c.endpoint().call(ctx, body, &got)
	return got, err
}

func (c chat) endpoint() endpoint {
	e := endpoint{url: rootOf(c.BaseURL, "/chat/completions"), header: bearer(c.Key), gives: "a chat completion"}
	root := cmp.Or(c.root, "/v1")
	if isAzure(hostOf(c.BaseURL)) {
		root = azureRoot
	}
	if strings.HasPrefix(root+"/", e.url.Path+"/") {
		e.url.Path = root
	}
	e.url = e.url.JoinPath("chat/completions")
	if c.keyHeader != "" {
		e.header = map[string]string{c.keyHeader: c.Key}
	}
	return e
}

func isAzure(host string) bool {
	_, domain, _ := strings.Cut(host, ".")
	return domain == "openai.azure.com" || domain == "services.ai.azure.com" || domain == "cognitiveservices.azure.com"
}

func (c chat) body(req Request, made concessions) object {
	system, schema := systemAndSchema(req, made)
	body := object{"messages": c.messages(system, req)}
	if c.Model != "" {
		body["model"] = c.Model
	}
	if schema != nil {
		body["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "reply", "strict": isStrict(schema), "schema": schema}}
	} else if made.has(noSchema) && !made.has(noJSONMode) {
		body["response_format"] = object{"type": "json_object"}
	}
	limit := replyLimit
	// A model that reasons takes no temperature.
	if c.reasons && !made.has(noThinking) {
		body["reasoning_effort"], limit = "low", thinkingLimit
	} else if !made.has(noTemperature) {
		body["temperature"] = 0
	}
	if !made.has(noTokenLimit) {
		body[c.limitName(made)] = limit
	}
	if c.stores {
		body["store"] = false
	}
	if c.routes {
		// Otherwise it may cut the middle out of a prompt, or pass a page to a service that trains on it.
		body["plugins"] = []object{{"id": "context-compression", "enabled": false}}
		body["provider"] = object{"data_collection": "deny"}
	}
	return body
}

func (c chat) limitName(made concessions) string {
	if c.reasons != made.has(otherLimitName) {
		return "max_completion_tokens"
	}
	return "max_tokens"
}

func (c chat) messages(system string, req Request) []object {
	var content any = req.Prompt
	if len(req.JPEG) > 0 {
		content = []object{
			{"type": "text", "text": req.Prompt},
			{"type": "image_url", "image_url": object{"url": "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(req.JPEG)}},
		}
	}
	user := object{"role": "user", "content": content}
	switch {
	case system == "":
		return []object{user}
	case c.routes && strings.HasPrefix(c.Model, "anthropic/"):
		return []object{{"role": "system", "content": cached(system)}, user}
	}
	return []object{{"role": "system", "content": system}, user}
}

type completion struct {
	Fingerprint string `json:"system_fingerprint"`
	Choices     []struct {
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content any
			Refusal string
		}
	}
	Usage struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
		Details    struct {
			Cached int `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
	}
}

func (c completion) tokens() answer {
	return answer{input: c.Usage.Prompt, cached: c.Usage.Details.Cached, output: c.Usage.Completion}
}

func (c completion) answer() (answer, error) {
	a := c.tokens()
	if len(c.Choices) == 0 {
		return a, nil
	}
	choice := c.Choices[0]
	switch {
	case choice.Message.Refusal != "":
		return a, fmt.Errorf("%w: it was blocked (%s)", ErrBadReply, choice.Message.Refusal)
	case choice.FinishReason == "content_filter":
		return a, fmt.Errorf("%w: it was blocked (content_filter)", ErrBadReply)
	case choice.FinishReason == "length":
		return a, errCutShort
	case choice.FinishReason == "error":
		return a, fmt.Errorf("%w: it stopped early (error)", ErrBadReply)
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
			if part, ok := part.(object); ok && part["type"] == "text" {
				text.WriteString(textOf(part["text"]))
			}
		}
	}
	return text.String()
}
