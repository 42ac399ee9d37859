// Package models is what the evaluations know of the models that they measure.
package models

import (
	"encoding/json"
	"os"
	"strings"

	"errand/protocol"
)

// Settings returns the NAME=VALUE entries of the environment that name a chooser, a judge or a verifier.
// The rig keeps them from other tests.
func Settings() (env []string) {
	names := []string{"GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL"}
	for _, role := range []string{"ERRAND_", "ERRAND_JUDGE_", "ERRAND_VERIFIER_"} {
		names = append(names, role+"PROVIDER", role+"MODEL", role+"BASE_URL", role+"API_KEY")
	}
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// Calls adds up the calls to every model: the fields of a run's usage whose names end in "_calls".
func Calls(usage protocol.Usage) (sum int) {
	var fields map[string]any
	data, _ := json.Marshal(usage)
	_ = json.Unmarshal(data, &fields) // a struct of numbers always comes back
	for name, value := range fields {
		if count, ok := value.(float64); ok && strings.HasSuffix(name, "_calls") {
			sum += int(count)
		}
	}
	return sum
}
