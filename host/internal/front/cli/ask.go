package cli

import (
	"bufio"
	"context"
	"fmt"
	"strings"
	"sync"

	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/protocol"
)

// An asker puts a pause to the person. It returns false if the context ends
// first, as it does when they answer somewhere else.
type asker func(context.Context, protocol.Pause) (runs.Reply, bool)

// terminalAsker returns nil when nobody is at a terminal, or the caller is another agent.
func (a *app) terminalAsker() asker {
	if !a.interactive() || a.caller != api.Local {
		return nil
	}
	lines := make(chan string)
	read := sync.OnceFunc(func() {
		go func() {
			defer close(lines)
			for in := bufio.NewScanner(a.stdin); in.Scan(); {
				lines <- strings.TrimSpace(in.Text())
			}
		}()
	})
	return func(ctx context.Context, pause protocol.Pause) (runs.Reply, bool) {
		discardTypeahead(lines)
		read()
		fmt.Fprint(a.stderr, promptFor(pause.Need))
		select {
		case line, open := <-lines:
			if !open {
				return runs.Reply{Verb: runs.Deny}, true
			}
			return replyTo(pause.Need, line), true
		case <-ctx.Done():
			a.note("")
			return runs.Reply{}, false
		}
	}
}

// discardTypeahead drops what was typed for an earlier question.
func discardTypeahead(lines <-chan string) {
	for open := true; open; {
		select {
		case _, open = <-lines:
		default:
			return
		}
	}
}

func promptFor(need protocol.Need) string {
	switch {
	case runs.VerbFor(need) == runs.Approve:
		return "Approve? [y/N] "
	case need == protocol.NeedValue:
		return "Value: "
	case need == protocol.NeedCode:
		return "Type the code here, or in the tab and then press Enter: "
	default:
		return "Do that in the tab, then press Enter. "
	}
}

func replyTo(need protocol.Need, line string) runs.Reply {
	switch {
	case need == protocol.NeedValue || need == protocol.NeedCode:
		return runs.Reply{Verb: runs.Resume, Value: line}
	case runs.VerbFor(need) == runs.Resume:
		return runs.Reply{Verb: runs.Resume}
	case strings.EqualFold(line, "y") || strings.EqualFold(line, "yes"):
		return runs.Reply{Verb: runs.Approve}
	default:
		return runs.Reply{Verb: runs.Deny}
	}
}
