package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

type failureCase struct {
	name     string
	response response
	want     error
	says     string
	requests int
}

// testFailures runs a provider's own cases, and those that any server can give.
func testFailures(t *testing.T, provider string, cases []failureCase) {
	cases = append(cases, []failureCase{
		{"a proxy's page", response{status: 502, body: "<html>\n\x1b[31mBad Gateway for " + testKey + strings.Repeat(" x", 5000)}, ErrUnavailable, "Bad Gateway for [key]", 4},
		{"a long wait", response{429, "slow down", map[string]string{"Retry-After": "3600"}}, ErrUnavailable, "try again in 1h0m0s", 1},
		{"a response that ends early", response{200, `{"c`, map[string]string{"Content-Length": "900"}}, ErrUnavailable, "unexpected EOF", 4},
		{"a response without end", response{status: 200, body: strings.Repeat(" ", maxResponse+1)}, ErrUnavailable, "longer than 4 MiB", 1},
		{"a response that is not JSON", response{status: 200, body: "<html>" + testKey}, ErrBadReply, "the response is not", 1},
		{"an empty reply", success(provider, " \n"), ErrBadReply, "empty", 1},
		{"a malformed reply", success(provider, `{"op": click}`), ErrBadReply, "not a JSON object", 1},
	}...)
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			s := serve(t, tc.response)
			c, _ := connect(t, provider, s.URL)
			req := question
			req.JPEG = []byte("jpeg")
			_, err := c.Generate(t.Context(), req)
			if !errors.Is(err, tc.want) || !strings.Contains(err.Error(), tc.says) {
				t.Fatalf("got %v, want %q with %q", err, tc.want, tc.says)
			}
			if got := len(s.requests()); got != tc.requests {
				t.Errorf("%d requests, want %d", got, tc.requests)
			}
			if text := err.Error(); len(text) > 600 || strings.ContainsAny(text, "\n\x1b") {
				t.Errorf("not one short line: %q", text)
			}
			for ; err != nil; err = errors.Unwrap(err) {
				if text := fmt.Sprintf("%v %#v", err, err); strings.Contains(text, testKey) {
					t.Errorf("the key shows: %s", text)
				}
			}
		})
	}
}

func TestAReplyComesWithItsTokens(t *testing.T) {
	eachProvider(t, func(t *testing.T, provider string) {
		c, _ := connect(t, provider, serve(t, success(provider, `{"op":"done"}`), success(provider, "no")).URL)
		for _, want := range []string{`{"op":"done"}`, ""} {
			reply, err := c.Generate(t.Context(), question)
			if string(reply.JSON) != want || reply.InputTokens != 31 || reply.OutputTokens != 7 || (err == nil) != (want != "") {
				t.Errorf("got %s, %d in, %d out, %v", reply.JSON, reply.InputTokens, reply.OutputTokens, err)
			}
		}
	})
}

func TestCachedTokensAreCountedApart(t *testing.T) {
	for _, provider := range []string{Gemini, OpenAI, anthropicName} {
		c, _ := connect(t, provider, serve(t, success(provider, `{}`)).URL)
		if reply, err := c.Generate(t.Context(), question); err != nil || reply.CachedTokens != 20 {
			t.Errorf("%s: got %+v, %v", provider, reply, err)
		}
	}
}

func TestAnOverloadedServiceGetsHalfAMinute(t *testing.T) {
	for provider, status := range map[string]int{Gemini: 503, anthropicName: 529} {
		c, waits := connect(t, provider, serve(t, response{status: status}).URL)
		_, err := c.Generate(t.Context(), question)
		var total time.Duration
		for _, wait := range *waits {
			total += wait
		}
		if !errors.Is(err, ErrUnavailable) || total < 25*time.Second || total > 40*time.Second {
			t.Errorf("%s: got %v after %v", provider, err, total)
		}
	}
}

func TestPassingFailuresAreWaitedOut(t *testing.T) {
	eachProvider(t, func(t *testing.T, provider string) {
		s := serve(t, response{status: 500}, response{429, "", map[string]string{"Retry-After": "12"}}, response{status: 503}, success(provider, `{}`))
		c, waits := connect(t, provider, s.URL)
		if _, err := c.Generate(t.Context(), question); err != nil {
			t.Fatal(err)
		}
		if w := *waits; len(w) != 3 || w[0] > time.Second || w[1] != 12*time.Second || w[2] < 2*w[0] {
			t.Errorf("waited %v", w)
		}
	})
}

func TestRetryAfterMayBeADate(t *testing.T) {
	if d := retryAfter(time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)); d < 50*time.Minute || d > time.Hour {
		t.Errorf("got %v", d)
	}
}

func TestTheKeyDoesNotFollowARedirect(t *testing.T) {
	eachProvider(t, func(t *testing.T, provider string) {
		elsewhere := serve(t, success(provider, `{}`))
		c, _ := connect(t, provider, serve(t, response{307, "", map[string]string{"Location": elsewhere.URL}}).URL)
		if _, err := c.Generate(t.Context(), question); !errors.Is(err, ErrUnavailable) || len(elsewhere.requests()) > 0 {
			t.Errorf("got %v, and %d requests elsewhere", err, len(elsewhere.requests()))
		}
	})
}

func TestAServerThatHangsUp(t *testing.T) {
	eachProvider(t, func(t *testing.T, provider string) {
		s := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
		defer s.Close()
		c, waits := connect(t, provider, s.URL+"/?token=hush")
		_, err := c.Generate(t.Context(), question)
		if !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "server is running") || strings.Contains(err.Error(), "hush") || len(*waits) != 3 {
			t.Errorf("got %v after %d waits", err, len(*waits))
		}
	})
}

// hanging starts its response and never ends it.
func hanging(t *testing.T, arrived func()) string {
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.(http.Flusher).Flush()
		arrived()
		<-r.Context().Done()
	}))
	t.Cleanup(s.Close)
	return s.URL
}

func TestAModelThatHangsIsGivenUpOn(t *testing.T) {
	eachProvider(t, func(t *testing.T, provider string) {
		c, waits := connect(t, provider, hanging(t, func() {}))
		c.timeout = 50 * time.Millisecond
		_, err := c.Generate(t.Context(), question)
		if !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "no answer in 50ms") || len(*waits) > 0 {
			t.Errorf("got %v after %d waits", err, len(*waits))
		}
	})
}

func TestCancellingEndsARequest(t *testing.T) {
	eachProvider(t, func(t *testing.T, provider string) {
		ctx, cancel := context.WithCancel(t.Context())
		c, _ := connect(t, provider, hanging(t, cancel))
		if _, err := c.Generate(ctx, question); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestCancellingEndsAWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c, _ := connect(t, OpenAI, serve(t, response{429, "", map[string]string{"Retry-After": "60"}}).URL)
	c.sleep = func(ctx context.Context, d time.Duration) error {
		cancel()
		return sleep(ctx, d)
	}
	start := time.Now()
	if _, err := c.Generate(ctx, question); !errors.Is(err, context.Canceled) || time.Since(start) > 30*time.Second {
		t.Errorf("got %v after %v", err, time.Since(start))
	}
}
