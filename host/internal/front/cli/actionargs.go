package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"errand/protocol"
)

// arguments hands out a command's arguments one by one, and keeps the first mistake.
type arguments struct {
	rest []string
	err  error
}

func (a *arguments) fail(format string, args ...any) {
	if a.err == nil {
		a.err = fmt.Errorf(format, args...)
	}
}

func (a *arguments) more() bool { return len(a.rest) > 0 }

func (a *arguments) optional() (word string) {
	if a.more() {
		word, a.rest = a.rest[0], a.rest[1:]
	}
	return word
}

func (a *arguments) word(name string) string {
	if !a.more() {
		a.fail("%s is missing", name)
	}
	return a.optional()
}

func (a *arguments) words(name string) []string {
	words := []string{a.word(name)}
	for a.more() {
		words = append(words, a.optional())
	}
	return words
}

// target takes a ref, unless a selector already stands in for it.
func (a *arguments) target(t *protocol.Target, name string) {
	if t.CSS != "" {
		return
	}
	word := a.word(name)
	if !isRef(word) {
		a.fail("%q is not a ref such as e12; `errand observe` lists the refs, and --css takes a selector", word)
	}
	t.Ref = refOf(word)
}

func (a *arguments) tab() protocol.TabID {
	word := a.word("TAB")
	id, err := strconv.Atoi(word)
	if err != nil || id <= 0 {
		a.fail("%q is not a tab's id; `errand tabs` lists them", word)
	}
	return protocol.TabID(id)
}

func (a *arguments) pixels(name string) int {
	word := a.word(name)
	n, err := strconv.Atoi(word)
	if err != nil || n <= 0 {
		a.fail("%s is a number of pixels, such as 800, not %q", name, word)
	}
	return n
}

func (a *arguments) files() []string {
	files, err := absoluteFiles(a.words("FILE"))
	if err != nil {
		a.fail("%w", err)
	}
	return files
}

func (a *arguments) end() error {
	if a.more() {
		a.fail("%q is one argument too many; put quotes around text with spaces", a.rest[0])
	}
	return a.err
}

// absoluteFiles resolves names here, because the host has another working folder.
func absoluteFiles(names []string) ([]string, error) {
	var files []string
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			return nil, fmt.Errorf("cannot use the file %q: %w", name, errors.Unwrap(err))
		}
		if !info.Mode().IsRegular() && !info.IsDir() {
			return nil, fmt.Errorf("%q is not a file or a folder", name)
		}
		path, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		files = append(files, path)
	}
	return files, nil
}

// refOf also takes "@e12", as other browser tools write a ref.
func refOf(word string) protocol.Ref { return protocol.Ref(strings.TrimPrefix(word, "@")) }

func isRef(word string) bool {
	digits, ok := strings.CutPrefix(string(refOf(word)), "e")
	return ok && digits != "" && strings.Trim(digits, "0123456789") == ""
}

// An actionFlag declares flags that set fields of an action.
type actionFlag func(*pflag.FlagSet, *protocol.Action)

func cssFlag(flags *pflag.FlagSet, act *protocol.Action) {
	flags.StringVar(&act.Target.CSS, "css", "", "a `selector` in place of REF; it must match one element of the main document")
}

func atFlag(flags *pflag.FlagSet, act *protocol.Action) {
	flags.Func("at", "the point `x,y` in the control, as fractions of its width and height", spotInto(&act.At))
}

func dropFlags(flags *pflag.FlagSet, act *protocol.Action) {
	flags.StringVar(&act.To.CSS, "to-css", "", "a `selector` in place of TO_REF")
	flags.Func("to-at", "the point `x,y` to drop at, as fractions", spotInto(&act.ToAt))
}

func clickFlags(flags *pflag.FlagSet, act *protocol.Action) {
	flags.StringVar(&act.Button, "button", "", "the mouse button's `name`: left, right or middle")
	flags.StringSliceVar(&act.Modifiers, "modifiers", nil, "`keys` to hold: Alt, Control, Meta, Shift")
	flags.BoolFunc("double", "click twice", func(value string) error {
		double, err := strconv.ParseBool(value)
		if double {
			act.Count = 2
		}
		return err
	})
}

func secretFlag(flags *pflag.FlagSet, act *protocol.Action) {
	flags.StringVar(&act.Secret, "secret", "", "type the stored secret with this `name` in place of TEXT")
}

func editFlags(flags *pflag.FlagSet, act *protocol.Action) {
	flags.BoolVar(&act.Append, "append", false, "add TEXT at the very end, and keep the rest")
	flags.Func("replace", "put TEXT in place of the one occurrence of `old`, and keep the rest", func(old string) error {
		// An empty one would mean the whole field, which is what the flag is there to avoid.
		if act.Replace = old; old == "" {
			return errors.New("give the text to replace")
		}
		return nil
	})
}

func pixelsFlag(flags *pflag.FlagSet, act *protocol.Action) {
	flags.IntVar(&act.Pixels, "pixels", 0, "go `n` CSS pixels, not most of a screenful")
}

func secondsFlag(flags *pflag.FlagSet, act *protocol.Action) {
	flags.Float64Var(&act.Seconds, "seconds", 0, "give up after `n` seconds")
}

func goneFlag(flags *pflag.FlagSet, act *protocol.Action) {
	flags.Func("gone", "wait until the page no longer shows this `text`", func(text string) error {
		if act.Gone = text; text == "" {
			return errors.New("give the text to wait for the end of")
		}
		return nil
	})
}

func spotInto(spot **protocol.Spot) func(string) error {
	return func(value string) error {
		left, right, _ := strings.Cut(value, ",")
		x, errX := strconv.ParseFloat(strings.TrimSpace(left), 64)
		y, errY := strconv.ParseFloat(strings.TrimSpace(right), 64)
		if inside := x >= 0 && x <= 1 && y >= 0 && y <= 1; errX != nil || errY != nil || !inside {
			return errors.New("give two fractions from 0 to 1, such as 0.25,0.5")
		}
		*spot = &protocol.Spot{X: x, Y: y}
		return nil
	}
}
