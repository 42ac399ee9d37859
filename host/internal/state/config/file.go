package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A parser walks the file token by token, to know the line of each mistake.
type parser struct {
	tokens *json.Decoder
	seen   map[string]bool
	config Config
}

// parse reads a config file. Its errors begin with the line.
func parse(data []byte) (Config, error) {
	if len(bytes.TrimSpace(UTF8(data))) == 0 {
		return Config{}, nil
	}
	text, err := JSON(data)
	if err != nil {
		return Config{}, err
	}
	p := &parser{tokens: json.NewDecoder(bytes.NewReader(text)), seen: map[string]bool{}}
	p.tokens.UseNumber()
	var head struct{ Version any }
	_ = json.Unmarshal(text, &head) // the parser names a file that is not an object
	// The version comes first, wherever it stands: a newer file has settings that this errand does not know.
	if v, _ := strconv.ParseFloat(fmt.Sprint(head.Version), 64); v > version {
		return Config{}, at(text, bytes.Index(text, []byte(`"version"`)),
			fmt.Sprintf("version %v is for a newer errand, and this one reads version %d: update errand", head.Version, version))
	}
	if err := p.value(""); err != nil {
		return Config{}, at(text, int(p.tokens.InputOffset()), err.Error())
	}
	return p.config, nil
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
