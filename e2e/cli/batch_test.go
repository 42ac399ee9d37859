package cli

import (
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

func TestABatchStopsAtTheFirstActionThatIsNotConfirmed(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	url := site.Page("/", `<input aria-label=City oninput="value === 'Lima' && log(value)"><button id=drop onclick="log('deleted')">Delete</button>
		<button id=more onclick="log('more')">Show more</button>
		<p id=card draggable=true>Card</p><p id=pile ondragover="return false" ondrop="textContent = 'Dropped'; log('dropped')">Pile</p>`)
	e.Open(url)
	const fill = `{"op": "fill", "css": "input", "text": "Lima"}`
	for _, c := range []struct {
		batch, want string
		code        int
	}{
		{`[` + fill + `, {"op": "clik", "css": "#more"}]`, `action 2: "clik" is not an operation`, 2},
		{`[` + fill + `, {"op": "click", "css": "#drop", "authorize": true}]`, `unknown field "authorize"`, 2},
		{`[{"op": "wait", "seconds": "2"}]`, "seconds cannot be a JSON string", 2},
		{fill, "a JSON array", 2},
		{"[]", "this one has 0", 2},
		{"\ufeff[" + fill + `, {"op": "click", "css": "#drop"}, {"op": "click", "css": "#more"}]`, "not tried: the last 1 action", 3},
	} {
		cmd := e.Command("batch", "-")
		cmd.Stdin = strings.NewReader(c.batch)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != c.code || !strings.Contains(string(out), c.want) {
			t.Errorf("%s exits %d, want %d and %q:\n%s", c.batch, cmd.ProcessState.ExitCode(), c.code, c.want, out)
		}
	}
	site.Expect("Lima")

	c := connect(t, e, "plain", "--allow-site", site.A)
	actions := []object{{"op": "open", "url": url}, {"op": "drag", "css": "#card", "to_css": "#pile"}, {"op": "click", "css": "#drop"}, {"op": "click", "css": "#more"}}
	if result := c.call("batch", object{"actions": actions[:2]}, "| Dropped"); result.IsError || strings.Count(result.Text, "| Card") != 1 {
		t.Errorf("want two receipts and one observation:\n%s", result.Text)
	}
	c.call("log", object{"only": "requests"}, "request: GET "+url)
	if !c.call("batch", object{"actions": actions[2:]}, "not_judged_safe").IsError {
		t.Error("the refusal is not marked as one")
	}
	site.Expect("Lima", "dropped")
}
