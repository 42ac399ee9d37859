package tab

import (
	"context"
	"net/url"

	"github.com/chromedp/cdproto/fetch"

	"errand/internal/texts"
	"errand/protocol"
)

// errNeedsCredentials is how Chrome ends a page that asks for HTTP sign-in. It then shows its prompt over an empty page.
const errNeedsCredentials = "net::ERR_INVALID_AUTH_CREDENTIALS"

// onAuthRequired notes a request for which the browser has no credentials, and leaves
// the prompt to the browser, where the person can answer it with or without errand there.
func (t *Tab) onAuthRequired(session string, e fetch.EventAuthRequired) {
	for _, r := range t.requests {
		if r.Status == 0 && r.URL == texts.Cut(e.Request.URL, longestURL) {
			r.challenged = true
		}
	}
	go Post(context.Background(), t.session(session), fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{
		RequestID: e.RequestID, AuthChallengeResponse: &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseDefault},
	})
}

// signIn returns the origin for which the browser shows its sign-in prompt, if it does. The lock is held.
func (t *Tab) signIn() string {
	if main, _ := t.tree.Get(t.tree.Main()); t.challenged != "" && main.Loader == t.challenged {
		return originOf(main.URL)
	}
	for _, r := range t.requests {
		if r.challenged && r.Status == 0 && r != t.arriving {
			return originOf(r.URL)
		}
	}
	return ""
}

// NeedsLogin returns the error that says so if the browser shows its sign-in prompt, and otherwise nil.
func (s State) NeedsLogin() error {
	if s.SignIn == "" {
		return nil
	}
	return protocol.ReasonNeedsLogin.Errorf("%s asks for a user name and password (HTTP 401); sign in at the browser's prompt in that tab, then go on", s.SignIn)
}

func originOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "the site"
	}
	return u.Scheme + "://" + u.Host
}
