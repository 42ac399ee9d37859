package rig

import (
	"net/http"
	"testing"
	"time"
)

// Chrome sends a request again when its connection closes, which can be in the middle of the site's own closing.
func TestASiteClosesUnderAClientThatRetries(t *testing.T) {
	const patience = 20 * time.Second
	for range 200 {
		began := time.Now()
		t.Run("", func(t *testing.T) {
			site := NewSite(t)
			asked := make(chan struct{}, 1000)
			site.Handle("/", func(_ http.ResponseWriter, r *http.Request) { asked <- struct{}{}; <-r.Context().Done() })
			for range 8 {
				go func() {
					for range 3 {
						if reply, err := (&http.Client{Timeout: patience}).Get(site.A); err == nil {
							reply.Body.Close()
						}
					}
				}()
			}
			<-asked
		})
		if time.Since(began) >= patience {
			t.Fatal("the site waited for the client to give up")
		}
	}
}
