package model

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachKeyStaysWithItsServer(t *testing.T) {
	const local, router = "http://localhost:11434/v1", "https://router.example/v1"
	storedRouter := Settings{Provider: OpenAI, BaseURL: router, Model: "big", Key: "stored"}
	storedGemini := Settings{Provider: Gemini, Model: "pro", Key: "stored"}
	for _, tc := range []struct {
		name, env string
		stored    Settings
		want      string // provider, model, address and key
	}{
		{"nothing", "", Settings{}, "none"},
		{"Gemini by default", "GEMINI_API_KEY=g GOOGLE_API_KEY=other", Settings{}, "gemini " + geminiModel + " " + geminiURL + " g"},
		{"Google's other variable", "GOOGLE_API_KEY=g ERRAND_MODEL=pro", Settings{}, "gemini pro " + geminiURL + " g"},
		{"a proxy for Gemini", "GEMINI_API_KEY=g GOOGLE_GEMINI_BASE_URL=" + router, Settings{}, "gemini " + geminiModel + " " + router + " g"},
		{"a local server gets no Google key", "GEMINI_API_KEY=g ERRAND_BASE_URL=" + local, storedGemini, "openai  " + local},
		{"none wins", "GEMINI_API_KEY=g ERRAND_PROVIDER=None", storedRouter, "none"},
		{"stored none wins over an ambient key", "GEMINI_API_KEY=g", Settings{Provider: None}, "none"},
		{"a stored server wins over an ambient key", "GEMINI_API_KEY=g", storedRouter, "openai big " + router + " stored"},
		{"an ambient key with a stored model", "GEMINI_API_KEY=g", storedGemini, "gemini pro " + geminiURL + " g"},
		{"an ambient key with only a model stored", "GEMINI_API_KEY=g", Settings{Model: "pro"}, "gemini pro " + geminiURL + " g"},
		{"a named provider wins", "GEMINI_API_KEY=g ERRAND_PROVIDER=gemini", storedRouter, "gemini " + geminiModel + " " + geminiURL + " g"},
		{"another address gets no stored key", "ERRAND_BASE_URL=" + local, storedRouter, "openai  " + local},
		{"the same address does", "ERRAND_BASE_URL=" + router, storedRouter, "openai big " + router + " stored"},
		{"only the model", "ERRAND_MODEL=small", storedRouter, "openai small " + router + " stored"},
		{"only the key", "ERRAND_API_KEY=k GEMINI_API_KEY=g", storedRouter, "openai big " + router + " k"},
		{"OpenAI itself", "ERRAND_PROVIDER=openai ERRAND_MODEL=m ERRAND_API_KEY=k", storedRouter, "openai m " + openAIURL + " k"},
		{"OpenAI with only a key", "ERRAND_PROVIDER=openai ERRAND_API_KEY=k", Settings{}, "openai " + openAIModel + " " + openAIURL + " k"},
		{"Anthropic", "ERRAND_PROVIDER=anthropic ERRAND_API_KEY=k", storedRouter, "anthropic claude-sonnet-5-6 https://api.anthropic.com k"},
		{"a key that shows its issuer", "ERRAND_API_KEY=sk-or-k", Settings{}, "openrouter google/" + geminiModel + " https://openrouter.ai/api/v1 sk-or-k"},
		{"goes to no other provider", "ERRAND_API_KEY=sk-ant-k", storedGemini, "anthropic claude-sonnet-5-6 https://api.anthropic.com sk-ant-k"},
		{"but may go to a gateway", "ERRAND_API_KEY=sk-ant-k", storedRouter, "openai big " + router + " sk-ant-k"},
		{"and does not undo none", "ERRAND_API_KEY=sk-ant-k", Settings{Provider: None}, "none"},
		{"Ollama", "ERRAND_PROVIDER=ollama GEMINI_API_KEY=g", storedRouter, "ollama  http://localhost:11434"},
		{"LM Studio", "ERRAND_PROVIDER=lmstudio", storedGemini, "lmstudio  http://localhost:1234/v1"},
		{"a stored key of Google's", "", Settings{Key: "AIzaXY\n"}, "gemini " + geminiModel + " " + geminiURL + " AIzaXY"},
	} {
		env := map[string]string{}
		for pair := range strings.FieldsSeq(tc.env) {
			name, value, _ := strings.Cut(pair, "=")
			env[name] = value
		}
		s, err := FromEnv(func(name string) string { return env[name] }).Over(tc.stored).complete()
		if got := strings.TrimSpace(strings.Join([]string{s.Provider, s.Model, s.BaseURL, s.Key}, " ")); err != nil || got != tc.want {
			t.Errorf("%s: got %q, %v; want %q", tc.name, got, err, tc.want)
		}
	}
}

func TestBadSettingsAreRefusedWithoutShowingTheKey(t *testing.T) {
	for says, s := range map[string]Settings{
		"not whose it is":     {Key: testKey},
		"no server for it":    {Model: testKey},
		"no key for":          {Provider: Gemini},
		"needs a base URL":    {Provider: OpenAI, Model: testKey},
		"resource's endpoint": {Provider: azure, Key: testKey},
		"must be one of":      {Provider: testKey},
		"http or https":       {BaseURL: "localhost:11434/" + testKey},
		"user name":           {BaseURL: "https://me:pw@router.example"},
		"unencrypted":         {BaseURL: "http://router.example", Key: testKey},
		"paste it again":      {Provider: Gemini, Key: testKey + "\nX: y"},
		"longer than":         {Provider: Gemini, Key: strings.Repeat(testKey, 1000)},
	} {
		m, err := New(s)
		if m != nil || err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), testKey) {
			t.Errorf("%s: got %v", says, err)
		}
	}
}

func TestNoSettingsChooseNoModel(t *testing.T) {
	if m, err := New(Settings{}); m != nil || err != nil {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestSettingsPrintWithoutTheKey(t *testing.T) {
	s := Settings{Provider: Gemini, Model: "pro", Key: testKey}
	if got := fmt.Sprintf("%v %+v %#v", s, &s, s); got != "gemini/pro gemini/pro model.Settings(gemini/pro)" {
		t.Error(got)
	}
}
