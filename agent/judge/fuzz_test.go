package judge

import (
	"testing"

	"errand/protocol"
)

// Pages and tasks may hold any text, and every one of them gets a reasoned verdict.
func FuzzJudge(f *testing.F) {
	f.Add("cancel the plan, but keep 'it'", "Cancel plan", "Are you sure? It costs $1,000.5", "/a/delete?x=%zz#/b?c")
	f.Add("下書きを削除しないで", "削除", "よろしいですか？", "://")
	f.Add("\xff\"", "&, .", "?\n?", "+")
	f.Fuzz(func(t *testing.T, task, name, text, path string) {
		for _, p := range []protocol.Proposal{
			button(name, shows(text), hinted(path)), button(name, dialog(text, name), after(task)), button(name, inForm("post "+path, "select:"+name+"="+text)),
			link(name, path), confirm(text), press(path, "input", name, beside(text)), pick(name, text), toggle("switch", name),
		} {
			v := New(nil).Judge(t.Context(), task, p)
			if v.Reason == "" || (v.Risk == protocol.Irreversible) != (v.Effect != "") {
				t.Fatalf("%s: %+v", summary(p), v)
			}
			if AskedFor(task, p, v) && task == "" {
				t.Fatalf("%s is covered by no task", summary(p))
			}
		}
	})
}
