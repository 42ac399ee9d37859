package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

const maxResponse = 4 << 20

// A transport reads each response whole, up to a limit, and keeps its
// Retry-After, which genai does not pass on.
type transport struct {
	retryAfter time.Duration
}

// client follows no redirect: the key would go along to the new address.
func (t *transport) client() *http.Client {
	return &http.Client{
		Transport:     t,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return nil, unreachable(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxResponse))
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return nil, &refusal{message: fmt.Sprintf("the response is longer than %d MiB", maxResponse>>20), final: true}
	}
	if err != nil {
		return nil, unreachable(err)
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	t.retryAfter = retryAfter(resp.Header.Get("Retry-After"))
	return resp, nil
}

// retryAfter reads a number of seconds or a date.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return 0
}
