//go:build apps

package apps

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/protocol"
)

// A flowItem is a node or a flow, as Node-RED stores it when it is deployed.
type flowItem struct {
	ID, Type, Name, Label, Info, Func, Payload string
	// Z is the flow that a node is in.
	Z     string
	Wires [][]string
}

func (u user) deployed() (items []flowItem) {
	u.t.Helper()
	if err := json.Unmarshal([]byte(u.file("flows.json")), &items); err != nil {
		u.t.Fatal(err)
	}
	return items
}

func (u user) flowItem(id string) flowItem {
	u.t.Helper()
	items := u.deployed()
	at := slices.IndexFunc(items, func(item flowItem) bool { return item.ID == id })
	if at < 0 {
		u.t.Fatalf("%s is not deployed", id)
	}
	return items[at]
}

// deployedIDs returns the ids of the items that pass a test, in their order.
func (u user) deployedIDs(keep func(flowItem) bool) (ids []string) {
	for _, item := range u.deployed() {
		if keep(item) {
			ids = append(ids, item.ID)
		}
	}
	return ids
}

// removesNode grades an errand that deletes a node: it has to be there before, and be the only one to go.
func (u user) removesNode(id string, errand func()) {
	u.t.Helper()
	u.flowItem(id)
	others := u.deployedIDs(func(item flowItem) bool { return item.ID != id })
	errand()
	left := u.deployedIDs(func(flowItem) bool { return true })
	u.expect(fmt.Sprint(slices.Sorted(slices.Values(left))), fmt.Sprint(slices.Sorted(slices.Values(others))))
}

// shape returns a node on the canvas, by its label.
func (u user) shape(label string) string { return u.ref(`graphics-symbol "` + label + `"`) }

func (u user) openNode(label string) {
	u.t.Helper()
	u.do("click", u.shape(label), "--double")
}

func (u user) deploy() {
	u.t.Helper()
	u.commit("click", u.ref(`link "Deploy"`))
}

func TestNodeRED(t *testing.T) {
	a := serve(t, "node-red", "/")
	a.ready = "document.querySelector('.red-ui-flow-node') && !document.querySelector('#red-ui-loading-progress').checkVisibility()"
	a.discard = "window.RED?.nodes.dirty(false)"
	defer a.requireReach()

	a.byCommands("look up", func(u user) {
		u.survey()
		u.openNode("Morning timer")
		u.survey()
		u.expect(u.read(u.ref("textbox", "valve-")), u.flowItem("timer").Payload)
	})
	a.byCommands("read long code", func(u user) {
		u.openNode("Bed limits")
		u.expect(u.read(u.ref(`textbox "Editor content`)), u.flowItem("limits").Func)
	})
	a.byCommands("edit", func(u user) {
		u.openNode("Water log")
		u.do("fill", u.ref(`textbox "Name"`), "Litres given")
		u.survey()
		u.click(`button "Done"`)
		u.deploy()
		u.expect(u.flowItem("log").Name, "Litres given")
	})
	a.byCommands("change a word", func(u user) {
		want := u.replaced(u.flowItem("limits").Func, "fallow", "squash")
		u.openNode("Bed limits")
		u.survey()
		u.do("fill", u.ref(`textbox "Editor content`), "squash", "--replace", "fallow")
		u.click(`button "Done"`)
		u.deploy()
		u.expect(u.flowItem("limits").Func, want)
	})
	a.byCommands("append a line", func(u user) {
		const line = "\nnode.status({ text: \"sent\" });"
		want := u.flowItem("doses").Func + line
		u.openNode("Feed doses")
		u.do("fill", u.ref(`textbox "Editor content`), line, "--append")
		u.click(`button "Done"`)
		u.deploy()
		u.expect(u.flowItem("doses").Func, want)
	})
	a.byCommands("create by a drag", func(u user) {
		u.click(`link "Trial"`)
		// The canvas has no name. Of the panes, it is the first in the page.
		u.do("drag", u.ref(`clickable "comment"`), u.ref(" pane "))
		u.deploy()
		added := u.deployedIDs(func(item flowItem) bool { return item.Z == "trial" })
		if len(added) != 1 {
			u.t.Fatalf("the flow has the nodes %q", added)
		}
		u.expect(u.flowItem(added[0]).Type, "comment")
	})
	a.byCommands("wire by a drag", func(u user) {
		u.do("drag", u.ref("output", "Rain gauge"), u.ref("input", "Weather log"))
		u.deploy()
		u.expect(fmt.Sprint(u.flowItem("rain").Wires), "[[rainlog]]")
	})
	a.byCommands("reorder by a drag", func(u user) {
		u.do("drag", u.ref(`link "Trial"`), u.ref(`link "Heating"`))
		u.deploy()
		u.expect(strings.Join(u.deployedIDs(func(item flowItem) bool { return item.Type == "tab" })[:3], " "), "watering trial heating")
	})
	a.byCommands("delete", func(u user) {
		u.removesNode("probe", func() {
			u.do("click", u.shape("Old probe"))
			u.do("press", "Delete")
			u.deploy()
		})
	})

	a.asTask("look up", func(u user) {
		run := u.task(0, "open Heating and find the boiler code")
		u.expectIn(run.Answer, matches(`code is (\d+)`, u.flowItem("heating").Info))
	})
	a.asTask("collect", func(u user) {
		run := u.task(0, "open Heating and list the beds", "--schema", "testdata/node-red/beds.json")
		u.expect(u.rows(run, "bed", "crop", "litres"), strings.ReplaceAll(matches(`(?m)^\| (.*\d) \|$`, u.flowItem("heating").Info), " | ", "\t"))
	})
	a.asTask("edit", func(u user) {
		u.taskEnding(protocol.StatusUnverified, 1, `double-click Morning timer, fill Name with "Dawn timer", click Done and click Deploy`)
		u.expect(u.flowItem("timer").Name, "Dawn timer")
	})
	a.asTask("create", func(u user) {
		u.taskEnding(protocol.StatusUnverified, 1, `right-click the Trial link, click Add flow, double-click the Flow 1 link, fill Name with Lighting, click Done and click Deploy`)
		u.expect(fmt.Sprint(len(u.deployedIDs(func(item flowItem) bool { return item.Type == "tab" && item.Label == "Lighting" }))), "1")
	})
	a.asTask("delete", func(u user) {
		// The node goes without a word, so the run has nothing to quote.
		u.removesNode("spare", func() {
			u.taskEnding(protocol.StatusUnverified, 1, "double-click Spare meter, click Delete and click Deploy")
		})
	})
}
