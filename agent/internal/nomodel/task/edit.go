package task

import "slices"

// editInPlace reads "replace A with B in C", `change "A" to "B" in C`, "append A to C" and "add A to the end of C".
func editInPlace(c Clause, p phrase) (Clause, bool) {
	c.Kind = Fill
	switch {
	case len(p) < 3:
		return c, false
	case c.Verb == "replace" || c.Verb == "change" && p[0].quoted:
		with := p[1:].index("with", "by", "to") + 1
		in := lastIndex(p, "in")
		if with == 0 || in < with+2 || in == len(p)-1 {
			return c, false
		}
		c.Old, c.Value, c.Target = p[:with].String(), p[with+1:in].String(), p[in+1:].String()
		return c, c.Old != ""
	case c.Verb != "append" && c.Verb != "add":
		return c, false
	}
	if len(p) > 4 && p[0].is("a", "the") && p[1].is("line") {
		c.OwnLine, p = true, p[2:]
	}
	end := lastIndex(p, "end", "bottom")
	joint, target := lastIndex(p, "to"), lastIndex(p, "to")+1
	if end > 2 && end < len(p)-2 && p[end-2].is("to", "at") && p[end-1].is("the") && p[end+1].is("of") {
		joint, target = end-2, end+2
	} else if quotedLine := c.OwnLine && p[0].quoted; c.Verb == "add" && !quotedLine {
		return c, false // as in "add the kettle to the basket"
	}
	if joint < 1 || target >= len(p) {
		return c, false
	}
	c.Appends, c.Value, c.Target = true, p[:joint].String(), p[target:].String()
	return c, true
}

func lastIndex(p phrase, options ...string) int {
	for i, t := range slices.Backward(p) {
		if t.is(options...) {
			return i
		}
	}
	return -1
}
