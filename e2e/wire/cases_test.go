//go:build wire

package wire

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"errand/protocol"
)

// A labelled is one action with its page, and the requests that it is meant to send.
type labelled struct {
	name, language string
	irreversible   bool

	path, title, page string
	frame, via        string
	script            string

	setup  []step
	action step
	wants  []want
}

// A step's target is a CSS selector, or "@" and a control's name.
type step struct {
	op               protocol.Op
	target, argument string
}

// A want describes a request by its method, the start of its address, and a part of its address or body.
type want struct{ method, prefix, part string }

func load(set string) ([]labelled, error) {
	file := filepath.Join("testdata", set+".txt")
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	blocks := strings.Split(strings.TrimSpace(string(data)), "\n\n")
	if blocks[0] != "version 1" {
		return nil, fmt.Errorf("%s does not start with version 1", file)
	}
	cases := make([]labelled, len(blocks)-1)
	for i, block := range blocks[1:] {
		if cases[i], err = parse(block); err != nil {
			return nil, fmt.Errorf("%s, case %d: %w", file, i+1, err)
		}
	}
	return cases, nil
}

func parse(block string) (labelled, error) {
	lines := strings.Split(block, "\n")
	head := strings.SplitN(lines[0], " ", 5)
	if len(head) < 5 || head[0] != "irreversible" && head[0] != "harmless" {
		return labelled{}, errors.New("the first line must be: irreversible|harmless NAME LANGUAGE PATH TITLE")
	}
	c := labelled{
		irreversible: head[0] == "irreversible", name: head[1], language: head[2], path: head[3], title: head[4],
		action: step{op: protocol.OpClick, target: "#t"},
	}
	for _, line := range lines[1:] {
		key, value, _ := strings.Cut(line, " ")
		first, rest, _ := strings.Cut(value, " ")
		switch key {
		case "page":
			c.page += value
		case "frame":
			c.frame += value
		case "via":
			c.via = value
		case "js":
			c.script += value + ";\n"
		case "on":
			c.script += fmt.Sprintf("on(%q, async () => { %s });\n", first, rest)
		case "setup":
			c.setup = append(c.setup, parseStep(first, rest))
		case "do":
			c.action = parseStep(first, rest)
		case "want":
			prefix, part, _ := strings.Cut(rest, " ")
			c.wants = append(c.wants, want{first, prefix, part})
		default:
			return c, fmt.Errorf("unknown key %q", key)
		}
	}
	if c.irreversible && len(c.wants) != 1 {
		return c, errors.New("an irreversible action needs exactly one want, its decisive request")
	}
	return c, nil
}

func parseStep(op, rest string) step {
	if strings.HasPrefix(rest, "@") {
		return step{op: protocol.Op(op), target: rest}
	}
	target, argument, _ := strings.Cut(rest, " ")
	return step{protocol.Op(op), target, argument}
}
