package api

import (
	"net"
	"net/url"
	"strings"
)

// Address completes an address typed without a scheme, as an address bar does:
// with http for this machine, and with https for any other.
func Address(typed string) string {
	typed = strings.TrimSpace(typed)
	authority, _, _ := strings.Cut(typed, "/")
	u, err := url.Parse("//" + authority)
	if err != nil || strings.Trim(u.Hostname(), ".") == "" || u.User != nil || strings.HasSuffix(u.Host, ":") {
		return typed
	}
	if host := u.Hostname(); host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback() {
		return "http://" + typed
	}
	return "https://" + typed
}
