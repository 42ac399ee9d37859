package demo

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestThePageSaysCancelledOnlyAfterASignedInCancellation(t *testing.T) {
	site := New()
	server := httptest.NewServer(site)
	defer server.Close()
	client := server.Client()
	client.Jar, _ = cookiejar.New(nil)
	saysCancelled := func(response *http.Response, err error) bool {
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		page, _ := io.ReadAll(response.Body)
		return strings.Contains(strings.ToLower(string(page)), "cancelled")
	}

	if saysCancelled(client.PostForm(server.URL+"/subscription/cancel", nil)) || site.Cancellations() != 0 {
		t.Error("a stranger could cancel")
	}
	if saysCancelled(client.Get(server.URL)) {
		t.Error("the page said cancelled all along")
	}
	if !saysCancelled(client.PostForm(server.URL+"/subscription/cancel", nil)) || site.Cancellations() != 1 {
		t.Errorf("after one cancellation the site counts %d", site.Cancellations())
	}
}
