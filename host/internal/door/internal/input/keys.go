package input

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/protocol"
)

// Modifiers are the modifier keys that are held, in Chrome's bits.
type Modifiers int64

// The modifiers.
const (
	Alt Modifiers = 1 << iota
	Control
	Meta
	Shift
)

// A Key is one key of a US keyboard, with the modifiers held for it.
type Key struct {
	Modifiers Modifiers
	// Name is the value of KeyboardEvent.key.
	Name string
	code string
	// virtual is the Windows virtual key code, which pages read as keyCode.
	virtual int64
	text    string
}

var modifierKeys = []Key{
	{Control, "Control", "ControlLeft", 17, ""}, {Alt, "Alt", "AltLeft", 18, ""},
	{Shift, "Shift", "ShiftLeft", 16, ""}, {Meta, "Meta", "MetaLeft", 91, ""},
}

// The keys that filling a field needs.
var (
	Backspace = named("Backspace", 8)
	PageUp    = named("PageUp", 33)
	PageDown  = named("PageDown", 34)
	End       = named("End", 35)
	Home      = named("Home", 36)
	Left      = named("ArrowLeft", 37)
	Right     = named("ArrowRight", 39)
	Up        = named("ArrowUp", 38)
	Down      = named("ArrowDown", 40)
	// ShiftAlone is a key that types nothing and moves nothing.
	ShiftAlone = Key{Name: "Shift", code: "ShiftLeft", virtual: 16}
)

var namedKeys = []Key{
	{0, "Enter", "Enter", 13, "\r"}, named("Tab", 9), named("Escape", 27), named("Delete", 46),
	Backspace, PageUp, PageDown, End, Home, Left, Up, Right, Down,
}

// named returns a key that types nothing, and whose code is its name.
func named(name string, virtual int64) Key { return Key{Name: name, code: name, virtual: virtual} }

var aliases = map[string]string{
	"ctrl": "control", "cmd": "meta", "command": "meta", "option": "alt", "return": "enter", "esc": "escape", "del": "delete",
	"left": "arrowleft", "up": "arrowup", "right": "arrowright", "down": "arrowdown", "space": " ",
}

// punctuation holds each key's plain and shifted character.
var punctuation = []struct {
	characters, code string
	virtual          int64
}{
	{";:", "Semicolon", 186}, {"=+", "Equal", 187}, {",<", "Comma", 188}, {"-_", "Minus", 189}, {".>", "Period", 190},
	{"/?", "Slash", 191}, {"`~", "Backquote", 192}, {"[{", "BracketLeft", 219}, {`\|`, "Backslash", 220},
	{"]}", "BracketRight", 221}, {`'"`, "Quote", 222}, {" ", "Space", 32},
}

const shiftedDigits = ")!@#$%^&*("

// Character returns the key that types a character.
func Character(r rune) Key {
	k := Key{Name: string(r), text: string(r)}
	digit := strings.IndexRune(shiftedDigits, r)
	switch upper := unicode.ToUpper(r); {
	case r < utf8.RuneSelf && unicode.IsLetter(r):
		if k.code, k.virtual = "Key"+string(upper), int64(upper); r == upper {
			k.Modifiers = Shift
		}
	case r >= '0' && r <= '9':
		k.code, k.virtual = "Digit"+string(r), int64(r)
	case digit >= 0:
		k.code, k.virtual, k.Modifiers = fmt.Sprint("Digit", digit), int64('0'+digit), Shift
	}
	for _, p := range punctuation {
		if i := strings.IndexRune(p.characters, r); i >= 0 {
			k.code, k.virtual, k.Modifiers = p.code, p.virtual, Shift*Modifiers(i)
		}
	}
	return k
}

func canonical(name string) string {
	return cmp.Or(aliases[strings.ToLower(name)], strings.ToLower(name))
}

func find(keys []Key, name string) (Key, bool) {
	for _, k := range keys {
		if strings.ToLower(k.Name) == canonical(name) {
			return k, true
		}
	}
	return Key{}, false
}

// ParseModifiers reads names such as "Control".
func ParseModifiers(names []string) (m Modifiers, err error) {
	for _, name := range names {
		k, ok := find(modifierKeys, name)
		if !ok {
			return 0, protocol.ReasonInvalid.Errorf("%q is not a modifier; use Alt, Control, Meta or Shift", name)
		}
		m |= k.Modifiers
	}
	return m, nil
}

// ParseKey reads a key such as "Enter", "a" or "Control+Shift+z".
func ParseKey(text string) (Key, error) {
	name, prefix := text, ""
	if i := strings.LastIndex(strings.TrimSuffix(text, "+"), "+"); i > 0 {
		prefix, name = text[:i], text[i+1:]
	}
	held, err := ParseModifiers(strings.FieldsFunc(prefix, func(r rune) bool { return r == '+' }))
	if err != nil {
		return Key{}, err
	}
	k, ok := find(namedKeys, name)
	var number int64
	if r, size := utf8.DecodeRuneInString(name); canonical(name) == " " {
		k, ok = Character(' '), true
	} else if size == len(name) && r != utf8.RuneError && unicode.IsPrint(r) {
		// "Control+A" means the key, not a capital.
		if held&Shift != 0 {
			r = unicode.ToUpper(r)
		} else if held != 0 {
			r = unicode.ToLower(r)
		}
		k, ok = Character(r), true
	} else if _, err := fmt.Sscanf(canonical(name)+"\n", "f%d\n", &number); err == nil && number >= 1 && number <= 12 {
		k, ok = named(fmt.Sprint("F", number), 111+number), true
	}
	if !ok {
		return Key{}, protocol.ReasonInvalid.Errorf("%q is not a key; use one character or a name such as Enter, Tab, Escape or ArrowDown", text)
	}
	if k.Modifiers |= held; held&(Control|Alt|Meta) != 0 {
		k.text = ""
	}
	if k.code == "KeyV" && held&(Control|Meta) != 0 {
		return Key{}, protocol.ReasonInvalid.Errorf("errand does not paste: the clipboard is the person's; use fill")
	}
	return k, nil
}

// String returns the key in the one spelling that the judge knows.
func (k Key) String() string {
	var parts []string
	for _, m := range modifierKeys {
		if k.Modifiers&m.Modifiers != 0 && (m.Modifiers != Shift || k.text != k.Name || k.Name == " ") {
			parts = append(parts, m.Name)
		}
	}
	return strings.Join(append(parts, strings.Replace(k.Name, " ", "Space", 1)), "+")
}

// Shifted returns the key with Shift held, which makes a key that moves the caret select.
func (k Key) Shifted() Key {
	k.Modifiers |= Shift
	return k
}

// Top returns the system's shortcut for the start of a text.
func Top() Key { return shortcut(Home, Up) }

// Bottom returns the system's shortcut for the end of a text.
func Bottom() Key { return shortcut(End, Down) }

// shortcut returns one key with Control held or, on macOS, another with Command.
func shortcut(k, onMac Key) Key {
	if k.Modifiers = Control; runtime.GOOS == "darwin" {
		k = onMac
		k.Modifiers = Meta
	}
	k.text = ""
	return k
}

// SelectAll returns the system's shortcut for selecting everything.
func SelectAll() Key { return shortcut(Character('a'), Character('a')) }
