package routine

import (
	"cmp"
	"maps"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// maxValue is the most bytes in one value.
const maxValue = 2000

// Keys returns the names of the routine's blanks, sorted.
func (r Routine) Keys() []string { return slices.Sorted(maps.Keys(r.Values)) }

// Fill returns the routine with its blanks filled from values, and otherwise from its defaults.
func (r Routine) Fill(values map[string]string) (Routine, error) {
	for key, value := range values {
		if _, known := r.Values[key]; !known {
			return r, protocol.ReasonInvalid.Errorf("routine %s has no value called %.40q; it has: %s", r.Name, key, cmp.Or(strings.Join(r.Keys(), ", "), "none"))
		}
		if strings.TrimSpace(value) == "" {
			return r, protocol.ReasonInvalid.Errorf("the value of %s is empty", key)
		}
		if len(value) > maxValue {
			return r, protocol.ReasonInvalid.Errorf("the value of %s is longer than the limit of %d bytes", key, maxValue)
		}
	}
	var plain, escaped []string
	for key, value := range r.with(values) {
		plain, escaped = append(plain, "{{"+key+"}}", value), append(escaped, "{{"+key+"}}", url.QueryEscape(value))
	}
	filled := r.rewrite(strings.NewReplacer(plain...).Replace, strings.NewReplacer(escaped...).Replace)
	filled.Task = strings.NewReplacer(plain...).Replace(r.quotingTask(values))
	return filled, nil
}

// taskPart matches a quotation in a task, or else a blank that stands as a word of its own.
var taskPart = texts.Pattern(`"[^"]*"|“[^”]*”|(^|\s)\{\{([\w-]+)\}\}`)

// quotingTask returns the task with quotation marks around each blank that is set to several
// words. A chooser could otherwise take a value such as "Lee, open shop" for a part of what to do.
func (r Routine) quotingTask(values map[string]string) string {
	task := r.Task
	for _, at := range slices.Backward(taskPart().FindAllStringSubmatchIndex(task, -1)) {
		if at[4] < 0 || strings.IndexAny(task[at[1]:]+" ", " \n,;.?") > 0 {
			continue
		}
		key := task[at[4]:at[5]]
		if value := values[key]; value != r.Values[key] && len(strings.Fields(value)) > 1 {
			marks := [2]string{"“", "”"}
			if strings.Contains(value, "”") {
				marks = [2]string{`"`, `"`}
			}
			task = task[:at[3]] + marks[0] + "{{" + key + "}}" + marks[1] + task[at[1]:]
		}
	}
	return task
}

func (r Routine) with(values map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, r.Values)
	maps.Copy(all, values)
	return all
}

// Template returns the routine under a name of the person's, with a blank for
// each of values, and for each value that the task gave for a field or list.
func (r Routine) Template(name string, values map[string]string) (Routine, error) {
	all := r.with(nil)
	r, err := r.Fill(nil)
	if err != nil {
		return r, err
	}
	for key, value := range values {
		if err := checkName("a value's name", key); err != nil {
			return r, err
		}
		if value == "" || blanker(map[string]string{key: value})(r.Task) == r.Task {
			return r, protocol.ReasonInvalid.Errorf("the task does not say %.80q, so it cannot be a value: %s", value, r.Task)
		}
		maps.DeleteFunc(all, func(_, old string) bool { return old == value })
		all[key] = value
	}
	for _, step := range r.Steps {
		value := cmp.Or(step.Text, strings.Join(step.Options, ", "), strings.Join(step.Files, ", "))
		if step.Target.Locator == nil || value == "" || slices.Contains(slices.Collect(maps.Values(all)), value) {
			continue
		}
		// Fields such as "Line 1" and "Line 2" have the same name here.
		stem := slug(step.Target.Locator.Name, 3, "value")
		key := stem
		for n := 2; all[key] != ""; n++ {
			key = stem + "-" + strconv.Itoa(n)
		}
		if blanker(map[string]string{key: value})(r.Task) != r.Task {
			all[key] = value
		}
	}
	r.Name, r.Named, r.Values = name, true, all
	return r.blank(all), checkName("a routine's name", name)
}

// Mended returns r with the steps of a run that replayed it with the values.
func (r Routine) Mended(run Routine, values map[string]string) Routine {
	all := r.with(values)
	filled, err := r.Fill(values)
	// Of two values that were the same today, a new step could have either.
	if err != nil || len(slices.Compact(slices.Sorted(maps.Values(all)))) < len(all) {
		return r
	}
	mended := run.blank(all)
	// A step that is as it was keeps its blanks. Today's value may be a word that the page has anyway.
	for i, step := range run.Steps {
		if old := slices.IndexFunc(filled.Steps, func(s Step) bool { return reflect.DeepEqual(s.Action, step.Action) }); old >= 0 && !step.Target.IsZero() {
			mended.Steps[i].Action, mended.Steps[i].Summary = r.Steps[old].Action, r.Steps[old].Summary
		}
	}
	r.Steps, r.Proof, r.Answer, r.Saved = mended.Steps, mended.Proof, mended.Answer, mended.Saved
	return r
}

func (r Routine) blank(values map[string]string) Routine {
	start := r.Start
	r = r.rewrite(blanker(values), func(address string) string {
		// A value such as "1" must not be found in the host.
		if u, err := url.Parse(address); err == nil && u.Host != "" {
			origin := u.Scheme + "://" + u.Host
			if rest, ok := strings.CutPrefix(address, origin); ok {
				return origin + blanker(values)(rest)
			}
		}
		return address
	})
	r.Start = start
	return r
}

// blanker returns the function that turns each value, where it stands as a whole word, into its blank.
func blanker(values map[string]string) func(string) string {
	keys := slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Or(len(values[b])-len(values[a]), strings.Compare(a, b)) })
	patterns := seq.Map(keys, func(key string) string { return regexp.QuoteMeta(values[key]) })
	pattern, err := regexp.Compile(strings.Join(patterns, "|"))
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return func(text string) string {
		if err != nil || len(keys) == 0 {
			return text
		}
		for _, at := range slices.Backward(pattern.FindAllStringIndex(text, -1)) {
			if !inWord(utf8.DecodeLastRuneInString(text[:at[0]])) && !inWord(utf8.DecodeRuneInString(text[at[1]:])) {
				key := keys[slices.IndexFunc(keys, func(key string) bool { return values[key] == text[at[0]:at[1]] })]
				text = text[:at[0]] + "{{" + key + "}}" + text[at[1]:]
			}
		}
		return text
	}
}

// rewrite returns a copy of the routine with every text and every address passed through a function.
func (r Routine) rewrite(text, address func(string) string) Routine {
	r.Task, r.Answer, r.Start, r.Steps = text(r.Task), text(r.Answer), address(r.Start), slices.Clone(r.Steps)
	r.Files = seq.Map(r.Files, text)
	r.Proof.Facts = seq.Map(r.Proof.Facts, func(f Fact) Fact {
		f.Text = text(f.Text)
		return f
	})
	for i := range r.Steps {
		s := &r.Steps[i]
		s.Summary, s.Text, s.Replace, s.URL, s.Leads = text(s.Summary), text(s.Text), text(s.Replace), address(s.URL), address(s.Leads)
		s.Options, s.Quotes, s.Files = seq.Map(s.Options, text), seq.Map(s.Quotes, text), seq.Map(s.Files, text)
		s.Layout = seq.Map(s.Layout, func(p Pattern) Pattern { return Pattern{Above: text(p.Above), Lines: seq.Map(p.Lines, text)} })
		s.Value = s.Value.rewrite(text)
		for _, target := range []*protocol.Target{&s.Target, &s.To} {
			if target.Locator != nil {
				l := *target.Locator
				l.Name, l.Context = text(l.Name), text(l.Context)
				target.Locator = &l
			}
		}
	}
	return r
}
