package config

import (
	"strings"
	"testing"

	"errand/host/internal/state/home"
	"errand/host/internal/state/vault"
)

func TestEachRoleGetsItsModelAndOnlyItsServersKey(t *testing.T) {
	t.Setenv(vault.KeychainEnv, "off")
	const a, b, c = "https://a.example", "https://b.example", "https://c.example"
	v := vault.Open(home.Dir(t.TempDir()))
	for server, key := range map[string]string{a: "key-a", b: "key-b"} {
		if _, err := v.SetKey(server, key); err != nil {
			t.Fatal(err)
		}
	}
	big := Model{Name: "big", BaseURL: a}
	for _, tc := range []struct {
		name        string
		model, role Model
		env         string // @ stands for the role
		want        string // model, address and key
	}{
		{"nothing", Model{}, Model{}, "", "none"},
		{"shared by default", big, Model{}, "", "openai/big " + a + " key-a"},
		{"the chooser's environment is shared", big, Model{}, "ERRAND_BASE_URL=" + c + " ERRAND_API_KEY=k", "openai " + c + " k"},
		{"a stored name", big, Model{Name: "small"}, "", "openai/small " + a + " key-a"},
		{"a name in the environment", big, Model{Name: "small"}, "ERRAND_@_MODEL=tiny GEMINI_API_KEY=g", "openai/tiny " + a + " key-a"},
		{"a stored name with an ambient key", Model{}, Model{Name: "lite"}, "GEMINI_API_KEY=g", "gemini/lite g"},
		{"a stored name stays with its server", big, Model{Name: "small"}, "ERRAND_BASE_URL=" + c + " ERRAND_MODEL=m", "openai/m " + c},
		{"a stored server with its key", big, Model{BaseURL: b}, "ERRAND_API_KEY=k", "openai " + b + " key-b"},
		{"a stored server without one", big, Model{BaseURL: c}, "ERRAND_API_KEY=k GEMINI_API_KEY=g", "openai " + c},
		{"a server in the environment", big, Model{BaseURL: b}, "ERRAND_@_BASE_URL=" + c + " ERRAND_API_KEY=k", "openai " + c},
		{"and its key", big, Model{}, "ERRAND_@_BASE_URL=" + c + " ERRAND_@_API_KEY=own", "openai " + c + " own"},
		{"Google's key goes to no other server", Model{}, Model{}, "GEMINI_API_KEY=g ERRAND_@_BASE_URL=" + c, "openai " + c},
		{"another provider", big, Model{}, "ERRAND_@_PROVIDER=gemini", "gemini"},
		{"a stored provider takes its ambient key", big, Model{Provider: "gemini"}, "GEMINI_API_KEY=g", "gemini g"},
		{"without a chooser", Model{}, Model{BaseURL: b}, "", "openai " + b + " key-b"},
		{"none is for every role", big, Model{BaseURL: b}, "ERRAND_PROVIDER=none GEMINI_API_KEY=g", "none"},
		{"none is not for one", big, Model{}, "ERRAND_@_PROVIDER=none", "ERRAND_@_PROVIDER " + errRoleWithoutModel.Error()},
	} {
		for _, role := range []Role{Judge, Verifier} {
			named := strings.NewReplacer("@", strings.ToUpper(string(role))).Replace
			env := map[string]string{}
			for pair := range strings.FieldsSeq(named(tc.env)) {
				name, value, _ := strings.Cut(pair, "=")
				env[name] = value
			}
			stored := Config{Model: tc.model}
			*stored.Of(role) = tc.role
			s, err := stored.Choose(role, ReadEnv(func(name string) string { return env[name] }), v)
			got := strings.Join(strings.Fields(s.String()+" "+s.BaseURL+" "+s.Key), " ")
			if err != nil {
				got = err.Error()
			}
			if got != named(tc.want) {
				t.Errorf("%s, %s: got %q, want %q", tc.name, role, got, named(tc.want))
			}
		}
	}
}

func TestARoleWithoutAServerCannotReplaceTheSharedKey(t *testing.T) {
	t.Setenv(vault.KeychainEnv, "off")
	c := Config{Model: Model{BaseURL: "https://a.example"}, Judge: Model{Name: "small"}}
	_, err := c.StoreKey(Judge, vault.Open(home.Dir(t.TempDir())), "other")
	if err == nil || !strings.Contains(err.Error(), "set judge.provider or judge.base_url") {
		t.Errorf("got %v", err)
	}
}
