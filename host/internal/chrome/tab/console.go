package tab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"errand/internal/seq"
	"errand/internal/texts"
)

// A message is a call of the console or an uncaught exception.
type message struct {
	Entry
	context runtime.ExecutionContextID
	time    time.Time
}

// A logged is a value as Chrome describes it, or a property in the preview of one.
type logged struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Subtype     string `json:"subtype"`
	Value       any    `json:"value"`
	Description string `json:"description"`
	Preview     *struct {
		Overflow   bool     `json:"overflow"`
		Properties []logged `json:"properties"`
	} `json:"preview"`
}

type codePlace struct {
	URL  string `json:"url"`
	Line int    `json:"lineNumber"`
}

// origin is where a message came from.
type origin struct {
	codePlace
	Context runtime.ExecutionContextID `json:"executionContextId"`
	Stack   struct {
		Frames []codePlace `json:"callFrames"`
	} `json:"stackTrace"`
}

// decodeMessage words an event of the console from the event alone, so that the page is asked nothing.
func decodeMessage(method string, params json.RawMessage) (m message, ok bool) {
	var e struct {
		origin
		Millis  float64  `json:"timestamp"`
		Type    string   `json:"type"`
		Args    []logged `json:"args"`
		Details struct {
			origin
			Text      string  `json:"text"`
			Exception *logged `json:"exception"`
		} `json:"exceptionDetails"`
	}
	if decode(params, &e) != nil {
		return m, false
	}
	from := e.origin
	m.Level, m.Text = cmp.Or(map[string]string{"error": LevelError, "assert": LevelError, "warning": LevelWarning}[e.Type], LevelLog), format(e.Args)
	if method == runtime.ExceptionThrown.Method {
		from, m.Level, m.Text = e.Details.origin, LevelError, e.Details.Text
		if thrown := e.Details.Exception; thrown != nil && !strings.Contains(m.Text, thrown.String()) {
			m.Text += " " + thrown.String()
		}
	}
	at := from.codePlace
	if len(from.Stack.Frames) > 0 {
		at = from.Stack.Frames[0]
	}
	if script, _, _ := strings.Cut(at.URL, "?"); script != "" {
		m.Source = fmt.Sprintf("%s:%d", texts.Cut(script, longestEntry), at.Line+1)
	}
	m.Text, m.context, m.time = texts.Cut(m.Text, longestEntry), from.Context, time.UnixMicro(int64(e.Millis*1000))
	return m, m.Text != "" && e.Type != "endGroup" && e.Type != "clear"
}

var placeholder = texts.Pattern(`%[sdifoOc]`)

// format joins the arguments of a call, of which the first may have places for the others.
func format(args []logged) string {
	words := seq.Map(args, logged.String)
	if len(args) == 0 || args[0].Type != "string" {
		return strings.Join(words, " ")
	}
	rest := words[1:]
	first := placeholder().ReplaceAllStringFunc(words[0], func(place string) (word string) {
		if len(rest) == 0 {
			return place
		}
		if word, rest = rest[0], rest[1:]; place == "%c" {
			return "" // a style
		}
		return word
	})
	return strings.Join(append([]string{first}, rest...), " ")
}

func (v logged) String() string {
	switch {
	case v.Subtype == "error":
		text, _, _ := strings.Cut(v.Description, "\n    at ")
		return text
	case v.Preview != nil && (v.Subtype == "" || v.Subtype == "array"):
		return v.preview()
	case v.Description == "" && v.Value != nil:
		return fmt.Sprint(v.Value)
	}
	return cmp.Or(v.Description, v.Subtype, v.Type)
}

func (v logged) preview() string {
	var parts []string
	for _, p := range v.Preview.Properties {
		value, _ := p.Value.(string)
		switch {
		case strings.Contains(value, "…"):
			value = "…" // Chrome cuts the middle out of a long text, and a secret in it could no longer be found
		case p.Type == "string":
			value = `"` + value + `"`
		}
		if value = cmp.Or(value, p.Type); v.Subtype != "array" {
			value = p.Name + ": " + value
		}
		parts = append(parts, value)
	}
	if v.Preview.Overflow {
		parts = append(parts, "…")
	}
	if v.Subtype == "array" {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
