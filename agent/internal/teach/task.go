package teach

import (
	"cmp"
	"fmt"
	"strings"

	"errand/agent/routine"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// longestTask leaves room, within a run's limit, for longer values than the recorded ones.
const longestTask = 2000

// task words the steps as a person would have asked for them. The gate holds a replay to it, and a model mends by it.
func (d *draft) task(steps []routine.Step, expected []string) string {
	asked := seq.Filter(steps, func(s routine.Step) bool { return !s.SignIn && !s.Optional && clause(s) != "" })
	words := func() string {
		clauses := seq.Map(asked, clause)
		for _, said := range expected {
			clauses = append(clauses, "confirm the page says "+quoted(said))
		}
		return cmp.Or(strings.Join(clauses, ", "), "open "+d.Start)
	}
	// A long chore loses its first steps, since its last ones say what it is for.
	for len(words()) > longestTask && len(asked) > 1 {
		asked = asked[1:]
	}
	return words()
}

func clause(s routine.Step) string {
	switch on := called(s.Target); s.Op {
	case protocol.OpNote:
		return strings.ToLower(s.Summary[:1]) + s.Summary[1:]
	case protocol.OpOpen:
		return "open " + s.URL
	case protocol.OpBack:
		return "go back"
	case protocol.OpReload:
		return "reload"
	case protocol.OpAccept:
		if s.Text != "" {
			return "accept the prompt with " + quoted(s.Text)
		}
		return "accept the dialog"
	case protocol.OpDismiss:
		return "dismiss the dialog"
	case protocol.OpSwitch:
		return ""
	case protocol.OpPress:
		return "press " + s.Key
	case protocol.OpFill:
		return fillClause(s, on)
	case protocol.OpSelect:
		return fmt.Sprintf("select %s in %s", quoted(strings.Join(s.Options, ", ")), on)
	case protocol.OpUpload:
		return fmt.Sprintf("upload %s to %s", strings.Join(seq.Map(s.Files, quoted), " and "), on)
	case protocol.OpDrag:
		return fmt.Sprintf("drag %s to %s", on, called(s.To))
	default:
		return string(s.Op) + " " + on
	}
}

func fillClause(s routine.Step, field string) string {
	switch text := quoted(s.Text); {
	case s.Secret != "":
		return fmt.Sprintf("fill %s with the secret %s", field, s.Secret)
	case s.Append:
		return fmt.Sprintf("add %s to the end of %s", text, field)
	case s.Replace != "":
		return fmt.Sprintf("replace %s with %s in %s", quoted(s.Replace), text, field)
	default:
		return fmt.Sprintf("fill %s with %s", field, text)
	}
}

// called names a control, and its row if that is a value.
func called(t protocol.Target) string {
	switch l := t.Locator; {
	case l == nil:
		return "the page"
	case l.Name == "":
		return "the " + l.Role + " of " + quoted(l.Context)
	case strings.Contains(l.Context, "{{"):
		return quoted(l.Name) + " of " + quoted(l.Context)
	default:
		return quoted(l.Name)
	}
}

func quoted(text string) string {
	if text = texts.Clip(text, 200); strings.Contains(text, `"`) {
		return "“" + text + "”"
	}
	return `"` + text + `"`
}
