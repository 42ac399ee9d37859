package model

import (
	"slices"
	"strings"
	"time"
)

// The providers that have no exported name.
const (
	anthropicName = "anthropic"
	openRouter    = "openrouter"
	azure         = "azure"
	ollamaName    = "ollama"
	lmStudio      = "lmstudio"
)

const (
	geminiModel = "gemini-3.8-flash"
	geminiURL   = "https://generativelanguage.googleapis.com"
	openAIModel = "gpt-6.1-terra"
	openAIURL   = "https://api.openai.com/v1"

	// A local model may have to load and read its prompt on a CPU, and Anthropic
	// may take three minutes to compile a schema.
	longTimeout = 5 * time.Minute
	// replyLimit is the most tokens in a reply, and thinkingLimit the same where thinking counts too.
	replyLimit    = 4096
	thinkingLimit = 16384
)

// A provider is all that errand knows of one service.
type provider struct {
	name string
	// url and model are the defaults.
	url, model string
	// hosted says that it needs a key, and that it is worth waiting for when it is overloaded.
	hosted bool
	// keyPrefixes begin the keys that no other service issues.
	keyPrefixes []string
	timeout     time.Duration
	// moreContext is the advice when a prompt does not fit.
	moreContext string
	wire        func(Settings) wire
}

func providers() []provider {
	const largerModel = "set model.name to a model with a longer context, or lower the controls setting"
	return []provider{
		{
			name: Gemini, url: geminiURL, model: geminiModel, hosted: true, keyPrefixes: []string{"AIza", "AQ."},
			timeout: 90 * time.Second, moreContext: largerModel, wire: func(s Settings) wire { return gemini{s} },
		},
		{
			name: anthropicName, url: "https://api.anthropic.com", model: "claude-sonnet-5-6", hosted: true, keyPrefixes: []string{"sk-ant-"},
			timeout: longTimeout, moreContext: largerModel, wire: func(s Settings) wire { return anthropic{s} },
		},
		{
			name: OpenAI, url: openAIURL, model: openAIModel, hosted: true,
			timeout: longTimeout, moreContext: largerModel, wire: chatIn(dialect{reasons: true, stores: true}),
		},
		{
			name: openRouter, url: "https://openrouter.ai/api/v1", model: "google/" + geminiModel, hosted: true, keyPrefixes: []string{"sk-or-"},
			timeout: longTimeout, moreContext: largerModel, wire: chatIn(dialect{root: "/api/v1", reasons: true, routes: true}),
		},
		{
			name: azure, model: openAIModel, hosted: true,
			timeout: longTimeout, moreContext: largerModel, wire: chatIn(dialect{root: azureRoot, reasons: true, keyHeader: "api-key"}),
		},
		{
			name: ollamaName, url: "http://localhost:11434",
			timeout: longTimeout, moreContext: largerModel, wire: func(s Settings) wire { return ollama{s} },
		},
		{
			name: lmStudio, url: "http://localhost:1234/v1",
			timeout: longTimeout, moreContext: "load the model in LM Studio with a Context Length of 16384", wire: chatIn(dialect{}),
		},
	}
}

// compatible is any server but OpenAI's that the openai provider is pointed at.
func compatible() provider {
	return provider{
		name: OpenAI, timeout: longTimeout, wire: chatIn(dialect{}),
		moreContext: "for Ollama set model.provider to ollama; give any other server a context of 16384 tokens, as with llama-server --ctx-size",
	}
}

// Providers lists the values that Settings.Provider takes.
func Providers() []string {
	var names []string
	for _, p := range providers() {
		names = append(names, p.name)
	}
	return append(names, None)
}

// service returns the provider that the settings name.
func (s Settings) service() (provider, bool) {
	name := s.provider()
	if name == OpenAI && s.BaseURL != "" && hostOf(s.BaseURL) != hostOf(openAIURL) {
		return compatible(), true
	}
	for _, p := range providers() {
		if p.name == name {
			return p, true
		}
	}
	return provider{}, false
}

// issuer returns the provider that a key is from, if its form tells.
func issuer(key string) string {
	for _, p := range providers() {
		if slices.ContainsFunc(p.keyPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
			return p.name
		}
	}
	return ""
}
