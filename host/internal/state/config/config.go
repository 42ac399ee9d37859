// Package config reads and writes config.json in errand's home: the models, the
// lists of sites, and the limits on runs. The models' keys are in the vault.
package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"errand/agent"
	"errand/agent/record"
	"errand/host/internal/state/home"
	"errand/host/internal/state/site"
)

const (
	version = 1
	maxFile = 256 << 10
)

// A Config is the person's settings. A zero field takes its default.
type Config struct {
	// Model is the chooser's. Judge and Verifier say only how theirs differ from it.
	Model, Judge, Verifier Model

	Sites site.Policy
	// Controls is the most controls to offer in a step.
	Controls  int
	Budget    agent.Budget
	Retention record.Retention
}

// Model names a model and its server.
type Model struct {
	Provider, Name, BaseURL string
}

// Load reads a home's settings. With no file, all take their defaults.
func Load(dir home.Dir) (Config, error) {
	f, err := os.Open(dir.Config())
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	}
	if err != nil {
		return Config{}, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFile+1))
	if err != nil {
		return Config{}, err
	}
	if len(data) > maxFile {
		return Config{}, fmt.Errorf("%s is larger than the limit of %d KiB", f.Name(), maxFile>>10)
	}
	c, err := parse(data)
	if err != nil {
		return Config{}, fmt.Errorf("%s, %w", f.Name(), err)
	}
	return c, nil
}

// Update changes a home's settings. It leaves alone a file that it cannot read.
func Update(dir home.Dir, change func(*Config) error) (Config, error) {
	unlock, err := home.Lock(dir.Config())
	if err != nil {
		return Config{}, err
	}
	defer unlock()
	c, err := Load(dir)
	if err == nil {
		err = change(&c)
	}
	if err != nil {
		return Config{}, err
	}
	data := c.encode()
	if len(data) > maxFile {
		return Config{}, fmt.Errorf("the settings would be larger than the limit of %d KiB", maxFile>>10)
	}
	// A link into a folder of dotfiles stays a link.
	if _, err := os.Readlink(dir.Config()); err == nil {
		return c, os.WriteFile(dir.Config(), data, 0o600)
	}
	return c, home.WriteFile(dir.Config(), data)
}
