package site

import (
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"errand/internal/texts"
)

// mention matches an address with its scheme, or a word that may be a host with
// whatever makes it part of an e-mail address or a path.
var mention = texts.Pattern(`(?i)https?://[^\s"'<>(),;，。、]+|[\w@/\\.+:-]+(?:\?[!-~]*)?`)

// fileTypes are top-level domains that mostly end the names of files.
var fileTypes = []string{"md", "mov", "py", "rs", "sh", "zip"}

// Named returns the sites that a task names, by address or by host. The domain
// of an e-mail address is not one of them.
func Named(task string) []string {
	var sites []string
	for _, word := range mention().FindAllString(task, -1) {
		word = strings.TrimRight(word, ".:!?")
		if !strings.Contains(word, "://") && !isHost(word) {
			continue
		}
		if s := Parse(word); s != "" && !slices.Contains(sites, s) {
			sites = append(sites, s)
		}
	}
	return sites
}

func isHost(word string) bool {
	authority, _, _ := strings.Cut(word, "/")
	at, ok := locate("http://" + word)
	if !ok || strings.Contains(authority, "@") {
		return false
	}
	if at.identifiedByPort() {
		return at.portIsNamed // 1.2.3.4 alone is as likely a version
	}
	ending := at.host[strings.LastIndexByte(at.host, '.')+1:]
	_, known := publicsuffix.PublicSuffix(ending)
	return known && ending != at.host && !slices.Contains(fileTypes, ending)
}
