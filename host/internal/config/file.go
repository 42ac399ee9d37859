package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 returns text, which may be UTF-16 with a byte order mark, as UTF-8 with none.
// What cannot be read becomes U+FFFD.
func UTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text
}

// A parser walks the file token by token, to know the line of each mistake.
type parser struct {
	text   []byte
	tokens *json.Decoder
	seen   map[string]bool
	config Config
}

// parse reads a config file. Its errors begin with the line.
func parse(data []byte) (Config, error) {
	text := []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(UTF8(data))))
	if len(bytes.TrimSpace(text)) == 0 {
		return Config{}, nil
	}
	p := &parser{text: text, tokens: json.NewDecoder(bytes.NewReader(text)), seen: map[string]bool{}}
	p.tokens.UseNumber()
	if i := bytes.IndexAny(text, "\x00\ufffd"); i >= 0 {
		return Config{}, p.at(i, "a character cannot be read: save the file as UTF-8")
	}
	var head struct{ Version any }
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &head)); ok {
		return Config{}, p.syntaxError(syntax)
	}
	// The version comes first, wherever it stands: a newer file has settings that this errand does not know.
	if v, _ := strconv.ParseFloat(fmt.Sprint(head.Version), 64); v > version {
		return Config{}, p.at(bytes.Index(text, []byte(`"version"`)),
			fmt.Sprintf("version %v is for a newer errand, and this one reads version %d: update errand", head.Version, version))
	}
	if err := p.value(""); err != nil {
		return Config{}, p.at(int(p.tokens.InputOffset()), err.Error())
	}
	return p.config, nil
}

func (p *parser) at(offset int, problem string) error {
	return fmt.Errorf("line %d: %s", 1+bytes.Count(p.text[:max(offset, 0)], []byte("\n")), problem)
}

// syntaxError puts the usual slips of a hand-edited file in plain words.
func (p *parser) syntaxError(err *json.SyntaxError) error {
	i := max(int(err.Offset)-1, 0)
	before := bytes.TrimRight(p.text[:i], " \t\n")
	r, _ := utf8.DecodeRune(p.text[i:])
	switch problem := err.Error(); {
	case strings.Contains(problem, "unexpected end"):
		return p.at(len(bytes.TrimRight(p.text, " \t\n")), "the file ends early: a closing } or ] is missing")
	case strings.Contains(problem, "in string"):
		return p.at(i, `a closing quote is missing, or a \ is not written as \\`)
	case (r == '}' || r == ']') && bytes.HasSuffix(before, []byte(",")):
		return p.at(len(before), "a comma follows the last item: remove it")
	case r == '/' || r == '#':
		return p.at(i, "JSON has no comments: remove this one")
	case strings.ContainsRune("'“”„‘’", r):
		return p.at(i, `text needs straight double quotes, like "this"`)
	case r == '"' && (strings.Contains(problem, "after object key:value") || strings.Contains(problem, "after array")):
		return p.at(len(before), "a comma is missing after this item")
	case r >= utf8.RuneSelf:
		return p.at(i, fmt.Sprintf("the character %U does not belong here", r))
	default:
		return p.at(i, "this is not JSON: "+problem)
	}
}

// value reads the value of a setting, of a group of settings or, with no name, of the file.
func (p *parser) value(name string) error {
	token, err := p.tokens.Token()
	group := slices.ContainsFunc(p.config.Settings(), func(s Setting) bool { return strings.HasPrefix(s.Name, name+".") })
	switch {
	case err != nil:
		return err
	case name == "version" && fmt.Sprint(token) != strconv.Itoa(version):
		return fmt.Errorf("version must be %d", version)
	case name == "version", group && token == nil:
		return nil
	case (group || name == "") && token == json.Delim('{'):
		return p.members(name)
	case name == "":
		return errors.New(`the file must hold one object, such as {"version": 1}`)
	case group:
		return fmt.Errorf("%s is a group of settings, which go between { and }", name)
	}
	s, err := p.config.Setting(name)
	if err != nil {
		return err
	}
	if token != json.Delim('[') || !s.IsList() {
		return scalar(s, token)
	}
	for {
		if token, err = p.tokens.Token(); err != nil || token == json.Delim(']') {
			return err
		}
		if err := scalar(s, token); err != nil {
			return err
		}
	}
}

func (p *parser) members(group string) error {
	for {
		token, err := p.tokens.Token()
		if err != nil || token == json.Delim('}') {
			return err
		}
		name := strings.TrimPrefix(fmt.Sprintf("%s.%s", group, token), ".")
		if name == "" {
			return errors.New("a setting has no name")
		}
		if p.seen[name] {
			return fmt.Errorf("%s is given twice: keep one", name)
		}
		p.seen[name] = true
		if err := p.value(name); err != nil {
			return err
		}
	}
}

func scalar(s Setting, token json.Token) error {
	_, isText := token.(string)
	_, isNumber := token.(json.Number)
	switch {
	case token == nil:
		return nil
	case isText, isNumber && !s.IsList():
		return s.Add(fmt.Sprint(token))
	}
	return fmt.Errorf("%s has the wrong kind of value; it takes: %s", s.Name, s.About)
}

// encode writes the settings that are not at their defaults.
func (c Config) encode() []byte {
	file := map[string]any{"version": version}
	for _, s := range c.Settings() {
		switch group, name, grouped := strings.Cut(s.Name, "."); {
		case s.Value() == nil:
		case !grouped:
			file[s.Name] = s.Value()
		case file[group] == nil:
			file[group] = map[string]any{name: s.Value()}
		default:
			file[group].(map[string]any)[name] = s.Value()
		}
	}
	data, _ := json.MarshalIndent(file, "", "  ") // strings and numbers always encode
	return append(data, '\n')
}
