package popup

import (
	"regexp"
	"sync"

	"errand/protocol"
)

type rewording struct {
	pattern *regexp.Regexp
	to      string
}

// rewordings turn errand's own advice for a terminal into advice for the popup. They apply in order.
var rewordings = sync.OnceValue(func() (all []rewording) {
	for _, r := range [][2]string{
		{` \(ERRAND_\w+\)`, ""},
		{`,? in (\w+_KEY(, )?)+ or \x60errand config\x60`, " in Settings"},
		{`with \x60errand config set model\.key\x60(, or judge\.key or verifier\.key)?`, "in the field for the key"},
		{`run \x60errand config set model\.key\x60 again`, "give the key again in Settings"},
		{`run \x60errand secret delete [^\x60]*\x60`, "delete it in Settings"},
		{`[:;] see \x60errand secret list\x60`, "; Settings lists the secrets"},
		{`; \x60errand (runs|routine list|schedule list)\x60 [^;]*$`, ""},
		{`or add --set (\S+)=…`, "or give $1 for every row under More choices"},
		{`; allow more with --max-\w+`, ""},
		{`, or lower the controls setting`, ""},
		{`write the full path of (.*) in the task, or give it with --file`, "attach $1 to the task"},
		{`\bmodel\.base_url\b`, "the base URL"},
		{`\bmodel\.name\b`, "the model's name"},
		{`\bmodel\.provider\b`, "the provider"},
	} {
		all = append(all, rewording{regexp.MustCompile(r[0]), r[1]})
	}
	return all
})

// plain returns one of errand's messages without the variables, flags and names of settings that mean nothing in the popup.
func plain(message string) string {
	for _, r := range rewordings() {
		message = r.pattern.ReplaceAllString(message, r.to)
	}
	return message
}

func plainError(err error) error {
	if err == nil {
		return nil
	}
	return protocol.ReasonOf(err).Errorf("%s", plain(err.Error()))
}
