package permit

import (
	"fmt"
	"slices"

	"errand/agent/internal/ledger"
	"errand/internal/texts"
	"errand/protocol"
)

// overwritten lists the texts that the run has typed over on a page, since it last sent anything irreversible.
func (p *Policy) overwritten(url string) (lines []string) {
	var seen []protocol.Ref
	for _, s := range p.inputs() {
		ref := s.Action.Target.Ref
		switch {
		case s.Judged.Intent != "" && !s.Judged.Answers && s.Op != protocol.OpFill && len(s.Receipt.Changes.Requests) > 0:
			lines, seen = nil, nil
		case s.Op != protocol.OpFill || s.Of == nil || s.Of.Page.URL != url || slices.Contains(seen, ref):
		default:
			seen = append(seen, ref) // a second fill replaces only the run's own text
			if line := overwrites(s); line != "" {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func overwrites(s ledger.Sent) string {
	field := s.Of.Control(s.Action.Target.Ref)
	was := field.Value
	if s.Action.Replace != "" {
		was = s.Action.Replace
	}
	if s.Receipt.Replaced == 0 || was == s.Action.Text || field.Is(protocol.StatePassword) {
		return ""
	}
	return fmt.Sprintf("Overwrites %d characters of %s: %s", s.Receipt.Replaced, texts.Quoted(field.Name), texts.Quoted(was))
}
