package model

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// Some of the Providers.
const (
	Gemini = "gemini"
	OpenAI = "openai" // OpenAI or, with a BaseURL, any server that speaks its chat completions
	None   = "none"   // no model, whatever keys are set
)

const maxSetting = 4096

// Settings choose a model. The zero Settings choose none.
type Settings struct {
	// Provider is one of Providers. Left empty, it is OpenAI with a BaseURL,
	// or else the provider that the key's form shows it to be from.
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	BaseURL  string `json:"base_url,omitempty"`
	Key      string `json:"key,omitempty"`
	// Ambient says that only a key which other programs read too chose the provider.
	Ambient bool `json:"ambient,omitempty"`
}

// FromEnv reads ERRAND_PROVIDER, ERRAND_MODEL, ERRAND_BASE_URL and
// ERRAND_API_KEY. Google's own variables count only where the provider is
// Gemini or is left open, so that their key reaches no other server.
func FromEnv(getenv func(string) string) Settings {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	s := Settings{
		Provider: strings.ToLower(get("ERRAND_PROVIDER")),
		Model:    get("ERRAND_MODEL"),
		BaseURL:  get("ERRAND_BASE_URL"),
		Key:      get("ERRAND_API_KEY"),
	}
	googleKey := cmp.Or(get("GEMINI_API_KEY"), get("GOOGLE_API_KEY"))
	if s.Provider == "" && s.BaseURL == "" && s.Key == "" && googleKey != "" {
		s.Provider, s.Ambient = Gemini, true
	}
	if s.Provider == Gemini {
		s.Key = cmp.Or(s.Key, googleKey)
		s.BaseURL = cmp.Or(s.BaseURL, get("GOOGLE_GEMINI_BASE_URL"))
	}
	return s
}

// Over lays the settings of the environment over stored ones. A stored key goes
// only to the server that it was stored for, and an ambient key does not
// displace a server that the person chose.
func (s Settings) Over(stored Settings) Settings {
	switch {
	case s.Ambient && stored.server() != "" && stored.server() != s.server():
		s = Settings{Model: s.Model}
	case s.Provider == "" && s.BaseURL == "" && !stored.isAnothers(s.Key): // the environment names no server
	case s.BaseURL == "" && s.Key == "" && s.Provider == stored.provider(): // it only repeats the stored provider
	case stored.server() == "" && stored.Key == "": // no server and no key is stored
	case s.server() != stored.server():
		return s
	}
	return Settings{
		Provider: cmp.Or(s.Provider, stored.Provider),
		Model:    cmp.Or(s.Model, stored.Model),
		BaseURL:  cmp.Or(s.BaseURL, stored.BaseURL),
		Key:      cmp.Or(s.Key, stored.Key),
	}
}

// isAnothers reports whether a key is plainly from another provider than the settings'. A gateway may take any.
func (s Settings) isAnothers(key string) bool {
	return issuer(key) != "" && issuer(key) != s.provider() && s.BaseURL == "" && s.Provider != None
}

// String describes the settings without the key.
func (s Settings) String() string {
	return strings.TrimSuffix(cmp.Or(s.provider(), None)+"/"+s.Model, "/")
}

// GoString keeps the key out of %#v.
func (s Settings) GoString() string { return "model.Settings(" + s.String() + ")" }

func (s Settings) provider() string {
	switch {
	case s.Provider != "":
		return s.Provider
	case s.BaseURL != "":
		return OpenAI
	}
	return issuer(s.Key)
}

func (s Settings) keyVariables() string {
	if s.provider() == Gemini {
		return "GEMINI_API_KEY, ERRAND_API_KEY"
	}
	return "ERRAND_API_KEY"
}

// server identifies where requests would go. It is empty if that is left open.
func (s Settings) server() string {
	if s.provider() == "" {
		return ""
	}
	return s.provider() + " " + strings.TrimRight(s.BaseURL, "/")
}

// complete checks the settings and fills in the defaults. Its errors quote no
// value, since a key may have been pasted into any of them.
func (s Settings) complete() (Settings, error) {
	s.Key = strings.TrimSpace(s.Key)
	if max(len(s.Model), len(s.BaseURL), len(s.Key)) > maxSetting {
		return s, fmt.Errorf("a model setting is longer than %d bytes", maxSetting)
	}
	if strings.ContainsFunc(s.Key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return s, errors.New("the model's key holds a space or a character that no key has: paste it again")
	}
	switch s.Provider = s.provider(); s.Provider {
	case "":
		if s.Key != "" {
			return s, errors.New("a model key is set, but not whose it is: set the provider (ERRAND_PROVIDER) to one of " + strings.Join(Providers(), ", "))
		}
		if s.Model != "" {
			return s, errors.New("a model is named, but no server for it: set the provider (ERRAND_PROVIDER), or a base URL (ERRAND_BASE_URL)")
		}
		return Settings{Provider: None}, nil
	case None:
		return Settings{Provider: None}, nil
	}
	p, known := s.service()
	s.Model, s.BaseURL = cmp.Or(s.Model, p.model), cmp.Or(s.BaseURL, p.url)
	switch {
	case !known:
		return s, errors.New("the model's provider must be one of " + strings.Join(Providers(), ", "))
	case s.BaseURL == "":
		return s, fmt.Errorf("%s needs your resource's endpoint as its base URL (ERRAND_BASE_URL), such as https://NAME.openai.azure.com", p.name)
	case p.name == OpenAI && p.hosted && s.Key == "":
		return s, errors.New("the openai provider needs a base URL (ERRAND_BASE_URL), or a key for OpenAI itself")
	case p.hosted && s.Key == "":
		return s, fmt.Errorf("there is no key for %s: give one in %s or `errand config`", p.name, s.keyVariables())
	}
	return s, s.checkBaseURL()
}

func (s Settings) checkBaseURL() error {
	u, err := url.Parse(s.BaseURL)
	switch {
	case err != nil, u.Hostname() == "", u.Scheme != "http" && u.Scheme != "https":
		return errors.New("the model's base URL must be an http or https address, such as http://localhost:11434/v1")
	case u.User != nil:
		return errors.New("the model's base URL holds a user name or password: give it as the key (ERRAND_API_KEY)")
	case s.Key != "" && u.Scheme == "http" && !isLocal(u.Hostname()):
		return errors.New("the model's key would cross the internet unencrypted: use an https base URL")
	}
	return nil
}

// isLocal reports whether a host is this machine or on a private network.
func isLocal(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		shared := netip.MustParsePrefix("100.64.0.0/10") // as VPNs hand out
		return ip.IsLoopback() || ip.IsPrivate() || ip.IsUnspecified() || shared.Contains(ip)
	}
	switch dot := strings.LastIndexByte(host, '.'); host[dot+1:] {
	case host, "localhost", "local", "lan", "internal":
		return true
	}
	return false
}
