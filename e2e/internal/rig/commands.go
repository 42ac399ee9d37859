package rig

import (
	"fmt"

	"errand/protocol"
)

// noteCommands has the extension's worker keep a list of the commands that it sends to one tab.
const noteCommands = `{
	const send = chrome.debugger.sendCommand, noted = (globalThis.noted ??= {})[%[1]d] = [];
	chrome.debugger.sendCommand = (target, method, params) => {
		if (target.tabId === %[1]d) noted.push([method, params?.arguments?.[0].value].join(' ').trim());
		return send(target, method, params);
	};
}`

// NoteCommands returns the function that gives the debugger commands which a tab has got since it was last called.
// A call of the page's script has the function's name after it, as in "Runtime.callFunctionOn scan".
func (e *Errand) NoteCommands(tab protocol.TabID) func() []string {
	e.t.Helper()
	worker := e.Worker()
	worker.Eval(fmt.Sprintf(noteCommands, tab), nil)
	return func() (commands []string) {
		e.t.Helper()
		worker.Eval(fmt.Sprintf("noted[%d].splice(0)", tab), &commands)
		return commands
	}
}
