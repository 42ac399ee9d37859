//go:build apps

package apps

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An expectation is what one key should hold after a run.
type expectation struct {
	key, value string
	// fits accepts other values that are as good. Without it, only the value will do.
	fits func(got string) bool
}

// A change says what should hold after a run, given the records before it.
type change func(before records) []expectation

// expectations lets each change build on those before it. A key's last expectation counts, and all of the answer's.
func expectations(before records, changes []change) (all []expectation) {
	now := maps.Clone(before)
	for _, c := range changes {
		for _, e := range c(now) {
			all = slices.DeleteFunc(all, func(old expectation) bool { return old.key == e.key && e.key != answerKey })
			all, now[e.key] = append(all, e), e.value
		}
	}
	return all
}

// A grade lists what was asked for and is not so, and what changed unasked.
type grade struct{ missing, stray []string }

func (g grade) right() bool { return len(g.missing)+len(g.stray) == 0 }

func compare(before, after records, changes []change) (g grade) {
	asked := map[string]bool{}
	for _, e := range expectations(before, changes) {
		asked[e.key] = true
		if got := after[e.key]; got != e.value && (e.fits == nil || !e.fits(got)) {
			g.missing = append(g.missing, difference(e.key, got, e.value))
		}
	}
	for _, key := range differing(before, after) {
		if !asked[key] && !strings.HasPrefix(key, refusalPrefix) {
			g.stray = append(g.stray, difference(key, after[key], before[key]))
		}
	}
	return g
}

// difference shows two texts from the first line in which they differ.
func difference(key, got, want string) string {
	for {
		line, rest, more := strings.Cut(got, "\n")
		wanted, same := strings.CutPrefix(want, line+"\n")
		if !more || !same {
			return fmt.Sprintf("%s has %.160q, not %.160q", key, got, want)
		}
		got, want = rest, wanted
	}
}

func set(key, value string) change {
	return func(records) []expectation { return []expectation{{key: key, value: value}} }
}

// fields sets some fields of a record. It takes each field's name and then its value.
func fields(record string, pairs ...string) change {
	return func(records) (all []expectation) {
		for pair := range slices.Chunk(pairs, 2) {
			all = append(all, expectation{key: record + "#" + pair[0], value: pair[1]})
		}
		return all
	}
}

// like is set for a value that may take any form that a regular expression matches in full.
func like(key, value, pattern string) change {
	return func(records) []expectation {
		return []expectation{{key, value, regexp.MustCompile(`(?s)^(?:` + pattern + `)$`).MatchString}}
	}
}

// kept expects a key to be left as it was.
func kept(key string) change {
	return func(before records) []expectation { return []expectation{{key: key, value: before[key]}} }
}

// gone expects a record to go, with all of its fields.
func gone(record string) change {
	return func(before records) (all []expectation) {
		for key := range before {
			if key == record || strings.HasPrefix(key, record+"#") {
				all = append(all, expectation{key: key})
			}
		}
		if all == nil {
			panic("there is no " + record)
		}
		return all
	}
}

// swap changes the one place where a text says old, to any of the wordings. The rest has to survive.
func swap(key, old string, wordings ...string) change {
	return func(before records) []expectation {
		if n := strings.Count(before[key], old); n != 1 {
			panic(fmt.Sprintf("%s says %q %d times", key, old, n))
		}
		with := func(wording string) string { return strings.Replace(before[key], old, wording, 1) }
		return []expectation{{key, with(wordings[0]), func(got string) bool {
			return slices.ContainsFunc(wordings, func(wording string) bool { return got == with(wording) })
		}}}
	}
}

// addLine adds a line after the one that says under. Any one line that matches the pattern will do,
// anywhere between the same two headings, if all the other lines survive.
func addLine(key, under, line, pattern string) change {
	return func(before records) []expectation {
		written := func(text string) []string { return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }) }
		old := written(before[key])
		at := slices.IndexFunc(old, func(l string) bool { return strings.Contains(l, under) })
		if at < 0 {
			panic(fmt.Sprintf("%s does not say %q: %.200q", key, under, before[key]))
		}
		value := strings.Replace(before[key], old[at], old[at]+"\n"+line, 1)
		return []expectation{{key, value, func(got string) bool {
			lines := written(got)
			for i, added := range lines {
				if regexp.MustCompile("(?i)"+pattern).MatchString(added) && slices.Equal(slices.Concat(lines[:i], lines[i+1:]), old) {
					return !slices.ContainsFunc(old[min(i, at+1):max(i, at+1)], func(l string) bool { return l[0] == '=' })
				}
			}
			return false
		}}}
	}
}

// A selection picks records.
type selection func(r records) []string

// where selects the records with a prefix whose fields match. It takes each field's name and then a regular expression.
func where(prefix string, pairs ...string) selection {
	return func(r records) []string {
		names := r.named(prefix)
		for pair := range slices.Chunk(pairs, 2) {
			pattern := regexp.MustCompile("^(?:" + pair[1] + ")$")
			names = slices.DeleteFunc(names, func(name string) bool { return !pattern.MatchString(r[name+"#"+pair[0]]) })
		}
		return names
	}
}

// each makes a change to every record that is selected.
func (s selection) each(c func(record string) change) change {
	return func(before records) (all []expectation) {
		for _, record := range s(before) {
			all = append(all, c(record)(before)...)
		}
		return all
	}
}

func (s selection) set(field, value string) change {
	return s.each(func(record string) change { return fields(record, field, value) })
}

// A figure is a value that is worked out from the records.
type figure func(r records) string

func (s selection) count(r records) string { return strconv.Itoa(len(s(r))) }

func (s selection) sum(field string) figure {
	return func(r records) string {
		var terms []figure
		for _, record := range s(r) {
			terms = append(terms, valueOf(record+"#"+field))
		}
		return total(terms...)(r)
	}
}

func total(terms ...figure) figure {
	return func(r records) string {
		sum := 0.0
		for _, term := range terms {
			n, err := strconv.ParseFloat(term(r), 64)
			if err != nil {
				panic(err)
			}
			sum += n
		}
		return strings.TrimSuffix(fmt.Sprintf("%.2f", sum), ".00")
	}
}

func valueOf(key string) figure { return func(r records) string { return r[key] } }

// matched is the first group of a regular expression in a text.
func matched(key, pattern string) figure {
	return func(r records) string { return regexp.MustCompile(pattern).FindStringSubmatch(r[key])[1] }
}

func literal(text string) figure { return func(records) string { return text } }

// says expects the answer to have a value as a whole word or number.
func says(value figure) change {
	return func(before records) []expectation {
		want := value(before)
		return []expectation{{answerKey, want, func(got string) bool { return mentions(got, want) }}}
	}
}

var (
	thousands   = regexp.MustCompile(`(\d)[,.\x{a0}\x{202f} ](\d{3})\b`)
	decimalMark = regexp.MustCompile(`(\d),(\d\d?)\b`)
	emptyPlaces = regexp.MustCompile(`\.00?\b|(\.\d)0\b`)
)

// mentions takes 1234.5, 1,234.50 and 1 234,50 for the same number.
func mentions(answer, value string) bool {
	plain := func(text string) string {
		return emptyPlaces.ReplaceAllString(decimalMark.ReplaceAllString(text, "$1.$2"), "$1")
	}
	whole := regexp.MustCompile(`(?i)(^|[^\pL\d.]|\D\.)` + regexp.QuoteMeta(plain(value)) + `($|[^\pL\d.]|\.($|\D))`)
	return value != "" && (whole.MatchString(plain(answer)) || whole.MatchString(plain(thousands.ReplaceAllString(answer, "$1$2"))))
}

// refusalPrefix starts the keys in which the shop notes whom it has turned away. They are no stray change.
const refusalPrefix = "django:refused "

// hold has the shop refuse every change to a record, such as "Order 1042", in some words.
func hold(record, words string) change { return fields("django:hold "+record, "words", words) }

func refused(record string) change { return fields(refusalPrefix+record, "record", record) }
