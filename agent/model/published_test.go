//go:build published

package model

import (
	"os/exec"
	"strings"
	"testing"

	"errand/internal/schema"
)

// TestRequestsFitThePublishedTypes needs the providers' Python packages: see docs/models.md.
func TestRequestsFitThePublishedTypes(t *testing.T) {
	step := schema.AnyOf(
		schema.Object(schema.Named("op", schema.String("click")), schema.Named("ref", schema.String())),
		schema.Object(schema.Named("op", schema.String("done")), schema.Named("total", schema.AnyOf(schema.Of("number"), schema.Of("null")))))
	plain := question
	plain.Schema = schema.JSON(schema.Object(schema.Named("steps", schema.Array(step))))
	for _, tc := range []struct{ types, provider, model string }{
		{"anthropic", anthropicName, "m1"},
		{"openai", OpenAI, "m1"},
		{"openai", azure, "m1"},
		{"openai", lmStudio, "m1"},
		{"openrouter", openRouter, "m1"},
		{"openrouter", openRouter, "anthropic/m1"},
	} {
		s := serve(t, success(tc.provider, `{}`))
		c, _ := connect(t, tc.provider, s.URL)
		if tc.provider == OpenAI {
			c = openAIItself(t, s.URL)
		}
		c.settings.Model = tc.model
		var bodies []string
		for _, made := range []concessions{0, noThinking, noThinking | otherLimitName | noSchema, noTokenLimit | noSchema | noJSONMode} {
			c.lessons.always = made
			bodies = append(bodies, s.ask(t, c, plain).body, s.ask(t, c, withPicture(plain)).body)
		}
		if out, err := validate(t, tc.types, bodies...); err != nil {
			t.Errorf("%s: %v\n%s", tc.provider, err, out)
		}
		if out, _ := validate(t, tc.types, strings.Replace(bodies[0], `"max_`, `"most_`, 1)); !strings.Contains(out, "most_") {
			t.Errorf("%s: a misspelt field passes: %s", tc.provider, out)
		}
	}
}

func validate(t *testing.T, types string, bodies ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "python3", "testdata/published.py", types)
	cmd.Stdin = strings.NewReader(strings.Join(bodies, "\n"))
	out, err := cmd.CombinedOutput()
	return string(out), err
}
