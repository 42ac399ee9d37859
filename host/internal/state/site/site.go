// Package site says which site an address belongs to. A site is what consent
// is given for: a registrable domain such as example.co.uk, whatever the scheme
// and port, or else an IP address or localhost together with its port.
package site

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// Of returns the site of an http or https address, and "" for anything else.
func Of(address string) string {
	at, ok := locate(address)
	if !ok {
		return ""
	}
	if at.identifiedByPort() {
		return net.JoinHostPort(at.host, at.port)
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(at.host); err == nil {
		return domain
	}
	return at.host // an intranet name, or a public suffix that serves pages itself
}

// Parse returns the site that a person means by an address, a host or a site, or "".
func Parse(text string) string { return Of(withScheme(text)) }

func withScheme(text string) string {
	if text = strings.TrimSpace(text); strings.Contains(text, "://") {
		return text
	}
	return "http://" + text
}

// A location is the host and port that a browser would connect to.
type location struct {
	host, port  string
	portIsNamed bool
}

// identifiedByPort reports whether unrelated servers share the host, told apart by port.
func (l location) identifiedByPort() bool {
	return isIP(l.host) || l.host == "localhost" || strings.HasSuffix(l.host, ".localhost")
}

func locate(address string) (location, bool) {
	// Browsers let through paths and queries that url.Parse does not, and end the host at a backslash.
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
		rest = rest[:end]
	}
	defaultPort := map[string]string{"http": "80", "https": "443"}[strings.ToLower(scheme)]
	u, err := url.Parse("http://" + rest)
	if defaultPort == "" || err != nil {
		return location{}, false
	}
	host, ok := canonical(u.Hostname())
	port := strings.TrimLeft(u.Port(), "0")
	return location{host: host, port: cmp.Or(port, defaultPort), portIsNamed: port != ""}, ok
}

func canonical(host string) (string, bool) {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().String(), ip.Zone() == ""
	}
	host, err := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII(host)
	host = strings.TrimSuffix(host, ".")
	if err != nil || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" || strings.Contains("."+host+".", "..") {
		return "", false
	}
	// A browser reads 2130706433 and 0x7f.1 as IP addresses, which would slip past a deny list.
	last := host[strings.LastIndexByte(host, '.')+1:]
	return host, strings.Trim(last, "0123456789") != "" && !strings.HasPrefix(last, "0x")
}

func isIP(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}
