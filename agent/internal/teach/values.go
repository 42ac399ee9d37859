package teach

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errand/internal/lesson"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	longestValue = 2000 // bytes, as in any routine
	// shortestTelling is the shortest value, in characters, that a later control can go by. "2" is as likely a page of a list.
	shortestTelling = 3
)

// A value is a text that could be another at each replay.
type value struct {
	lesson.Value
	// name is its parameter's, or empty if it stays as it is. from is the first step that has it, or nil for all.
	name string
	from *step
}

func (v *value) blank() string { return "{{" + v.name + "}}" }

// offerValues finds what the person typed, picked or uploaded, and the rows that they went to.
func (d *draft) offerValues() {
	masker := d.masker()
	list := "" // what the list is called that the last steps have opened
	for _, s := range d.kept() {
		text, key, usual := s.given(list)
		if c := s.Control; c != nil && s.Op == protocol.OpClick && (c.Kind == protocol.KindList || c.Kind == protocol.KindField) {
			list = s.name()
		} else if s.Op != protocol.OpFill {
			list = ""
		}
		if text = strings.TrimSpace(text); text == "" || len(text) > longestValue || masker.Text(text) != text || s.signIn || s.optional || s.stuck != "" {
			continue
		}
		earlier, known := seq.Last(d.values, func(v *value) bool { return v.Text == text })
		if picked := s.Op == protocol.OpClick || s.Op == protocol.OpCheck || s.Op == protocol.OpDownload; known && (picked || earlier.Key == key) {
			s.value = earlier
			continue
		}
		key = unused(key, func(key string) bool {
			return slices.ContainsFunc(d.values, func(v *value) bool { return v.Key == key })
		})
		s.value = &value{Value: lesson.Value{Key: key, Text: text, Usual: usual}, from: s}
		if d.values = append(d.values, s.value); usual {
			s.value.name = key
		}
	}
}

// given returns the text that a step gives the page, a key for it, and whether such a text usually varies.
func (s *step) given(list string) (text, key string, usual bool) {
	switch c := s.Control; {
	case s.Op == protocol.OpFill:
		return s.Text, keyFor(cmp.Or(s.name(), list), "value"), true
	case s.Op == protocol.OpAccept:
		return s.Text, keyFor(s.Dialog, "answer"), true
	case s.Op == protocol.OpSelect && len(s.Options) == 1:
		return s.Options[0], keyFor(s.name(), "option"), true
	case s.Op == protocol.OpUpload && len(s.Files) == 1:
		return s.Files[0], "file", true
	case c == nil || s.Op != protocol.OpClick && s.Op != protocol.OpCheck && s.Op != protocol.OpDownload:
	case c.Locator.Role == "option" || c.Locator.Role == "radio":
		return c.Locator.Name, keyFor(list, "option"), true
	case c.InRow && len(c.Twins) > 1 && c.Locator.Context != "":
		return piecesOf(c.Locator.Context)[0], "row", false
	case c.InRow && c.Locator.Role == "link":
		return c.Locator.Name, "row", false
	}
	return "", "", false
}

// keyFor joins the first words of a label that can be written in plain letters, or returns the fallback.
func keyFor(label, fallback string) string {
	plain := func(word string) string {
		return strings.Map(func(r rune) rune {
			if r >= utf8.RuneSelf {
				return -1
			}
			return r
		}, norm.NFKD.String(word))
	}
	words := seq.Map(seq.Filter(texts.Tokens(strings.ToLower(label)), texts.IsWord), plain)
	words = seq.Filter(words, func(word string) bool { return isKey(word) && len(word) <= 16 })
	return cmp.Or(strings.Join(words[:min(len(words), 3)], "-"), fallback)
}

func isKey(name string) bool {
	return name != "" && len(name) <= 64 && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
}

// unused returns a name, with a number after it if it is taken.
func unused(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	return free
}

// choose names the values that the person wants as parameters.
func (d *draft) choose(c lesson.Choices) error {
	invalid := protocol.ReasonInvalid.Errorf
	for _, key := range slices.Sorted(maps.Keys(c.Keys)) {
		if !slices.ContainsFunc(d.values, func(v *value) bool { return v.Key == key }) {
			keys := seq.Map(d.values, func(v *value) string { return v.Key })
			return invalid("the recording has no value called %.40q; it has: %s", key, cmp.Or(strings.Join(keys, ", "), "none"))
		}
	}
	for _, v := range d.values {
		if name, chosen := c.Keys[v.Key]; chosen {
			v.name = name
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Set)) {
		if err := d.set(name, c.Set[name]); err != nil {
			return err
		}
	}
	defaults := d.defaults()
	for _, v := range d.named(nil) {
		if !isKey(v.name) {
			return invalid("%.80q cannot be a value's name: use up to 64 small letters, digits, - and _", v.name)
		}
		if defaults[v.name] != v.Text {
			return invalid("%.80q and %.80q cannot both be called %s", v.Text, defaults[v.name], v.name)
		}
	}
	return nil
}

// set makes a parameter of some words: a value that was offered, or a part of a control's name or row.
func (d *draft) set(name, words string) error {
	offered := seq.Filter(d.values, func(v *value) bool { return v.Text == words })
	for _, v := range offered {
		v.name = name
	}
	if len(offered) > 0 {
		return nil
	}
	has := func(s *step) bool {
		return s.Control != nil && wordAt(s.Control.Locator.Name+"\n"+s.Control.Locator.Context, words) >= 0
	}
	if utf8.RuneCountInString(words) < shortestTelling || !slices.ContainsFunc(d.kept(), has) {
		return protocol.ReasonInvalid.Errorf("%.80q was not typed and names nothing that was clicked, so it cannot be a value", words)
	}
	d.values = append(d.values, &value{Value: lesson.Value{Text: words}, name: name})
	return nil
}

func (d *draft) defaults() map[string]string {
	defaults := map[string]string{}
	for _, v := range d.named(nil) {
		defaults[v.name] = v.Text
	}
	return defaults
}

// named returns the parameters that a step can hold, or all for nil: the longest first, and of equal ones the latest.
func (d *draft) named(at *step) []*value {
	values := seq.Filter(d.values, func(v *value) bool { return v.name != "" && (at == nil || v.from == nil || v.from.ID <= at.ID) })
	slices.Reverse(values)
	slices.SortStableFunc(values, func(a, b *value) int { return len(b.Text) - len(a.Text) })
	return values
}

// blanked returns a text with a blank for each of the values that stands in it as whole words.
func blanked(text string, values []*value, spell func(string) string) string {
	for i, v := range values {
		if spelt := spell(v.Text); wordAt(text, spelt) >= 0 {
			at := wordAt(text, spelt)
			return blanked(text[:at], values[i+1:], spell) + v.blank() + blanked(text[at+len(spelt):], values[i:], spell)
		}
	}
	return text
}

func asShown(text string) string { return strings.Join(strings.Fields(text), " ") }

// wordAt returns where a phrase first stands in a text as whole words, or -1.
func wordAt(text, phrase string) int {
	inWord := func(r rune, _ int) bool { return texts.IsWord(string(r)) && !texts.IsUnspaced(string(r)) }
	for from := 0; phrase != ""; from++ {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		if from += i; !inWord(utf8.DecodeLastRuneInString(text[:from])) && !inWord(utf8.DecodeRuneInString(text[from+len(phrase):])) {
			return from
		}
	}
	return -1
}

// telling returns the parameters that a step's control or address can go by.
func (d *draft) telling(s *step) []*value {
	return seq.Filter(d.named(s), func(v *value) bool {
		own := v == s.value
		if s.Op == protocol.OpFill || s.Op == protocol.OpSelect {
			return !own && utf8.RuneCountInString(v.Text) >= shortestTelling
		}
		return own || utf8.RuneCountInString(v.Text) >= shortestTelling
	})
}

func (d *draft) blankLabel(s *step, label string) string {
	return blanked(label, d.telling(s), asShown)
}

// blankName leaves a field or a button that is called just what was typed. Else a note that says "Save" would choose the button to press.
func (d *draft) blankName(s *step, c *lesson.Control) string {
	name := c.Locator.Name
	same := slices.ContainsFunc(d.telling(s), func(v *value) bool { return asShown(v.Text) == name })
	if c.Kind == protocol.KindField || c.Kind == protocol.KindList || same && c.Locator.Role == "button" {
		return name
	}
	return d.blankLabel(s, name)
}

// blankAddress leaves the host alone, so that no value can send a replay to another site.
func (d *draft) blankAddress(s *step, address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return address
	}
	rest, _ := strings.CutPrefix(address, u.Scheme+"://"+u.Host)
	return address[:len(address)-len(rest)] + blanked(rest, d.telling(s), url.QueryEscape)
}
