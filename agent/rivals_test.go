package agent_test

import (
	"strings"
	"testing"

	"errand/agent"
	"errand/protocol"
)

// store is a page with rows, options and links, whose every button says "Saved".
func store() *fake {
	f := newFake()
	text := "Store"
	save := func() { f.post(200); text = "Store\nSaved" }
	f.values["Colour"] = "White"
	f.draw = func() page {
		return page{text: text, controls: []control{
			button("Pin", save).in("Travel Mug"), button("Pin", save).in("Floor Lamp"), button("Save", save),
			{Control: protocol.Control{Role: "combobox", Name: "Colour", Kind: protocol.KindList, Options: []string{"White", "Blue"}}},
			{Control: protocol.Control{Role: "radio", Name: "Express, $6.00", Kind: protocol.KindToggle}},
			link("Copper Kettle", home+"kettle"), link("Lamps", home+"lamps"), button("Pin", save).in("Item 507"),
		}}
	}
	return f
}

func TestThePageConfirmingTheWrongChangeIsNoProof(t *testing.T) {
	for _, c := range []struct {
		task, reason string
		steps        []string
	}{
		{"pin the floor lamp", "fits “Floor Lamp” better", []string{click("Pin")}},
		{"pin the travel mug", "", []string{click("Pin")}},
		{"pin something for my coffee", "", []string{click("Pin")}},
		{"pin the one that is not the floor lamp", "", []string{click("Pin")}},
		{"I don't want the floor lamp to move, pin it", "fits “Floor Lamp” better", []string{click("Pin")}},
		{"pin the mug and lamp 507", "507", []string{click("Pin")}},
		{"save it under Lamps", "“lamps”", []string{click("Save")}},
		{"save it in blue", "left at “White”", []string{click("Save")}},
		{"save it in blue", "", []string{`{"op":"select","ref":"@Colour@","text":"Blue"}`, click("Save")}},
		{"save it in white", "", []string{click("Save")}},
		{"save it with express delivery", "left unchecked", []string{click("Save")}},
		{"save it without express delivery", "", []string{click("Save")}},
		{"save the copper kettle", "“Copper Kettle”", []string{click("Save")}},
		{"save the copper kettle", "", []string{click("Copper Kettle"), click("Save")}},
		{"save it for ann@example.com", "ann@example.com", []string{click("Save")}},
	} {
		t.Run(c.task, func(t *testing.T) {
			want := protocol.StatusComplete
			if c.reason != "" {
				want = protocol.StatusUnverified
			}
			run := store().run(t, agent.Config{Task: c.task, Authorize: true, Model: says(append(c.steps, done("Saved", ""))...)}, want)
			if !strings.Contains(run.Reason, c.reason) {
				t.Error(run.Reason)
			}
		})
	}
}
