//go:build apps

package apps

import (
	"regexp"
	"strings"
	"testing"

	"errand/protocol"
)

func (u user) wikiPage(name string) string { return u.file("wiki/data/pages/" + name + ".txt") }

// matches returns the first group of each match, a line each.
func matches(pattern, text string) (found string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found += m[1] + "\n"
	}
	return strings.TrimSpace(found)
}

func TestDokuWiki(t *testing.T) {
	a := serve(t, "dokuwiki", "/doku.php?id=start")
	defer a.requireReach()

	a.byCommands("look up", func(u user) {
		u.survey()
		u.do("fill", u.ref("textbox", `"Search"`), "printer")
		u.do("press", "Enter")
		u.survey()
		u.click(`link "handbook"`, "printer")
		u.survey()
		u.expectIn(u.read(), matches(`(The printer code.*)`, u.wikiPage("office/handbook")))
	})
	a.byCommands("edit", func(u user) {
		want := strings.Replace(u.wikiPage("office/handbook"), "18:00", "17:30", 1)
		u.click(`link "Office handbook"`)
		u.click(`button "Edit"`, `in "Hours`)
		text := u.ref("textbox", "=====")
		u.do("fill", text, strings.Replace(u.read(text), "18:00", "17:30", 1))
		u.do("fill", u.ref(`textbox "Edit summary"`), "We close earlier")
		u.survey()
		u.click(`button "Preview"`)
		u.commit("click", u.ref(`button "Save"`))
		u.expect(u.wikiPage("office/handbook"), want)
	})
	a.byCommands("collect", func(u user) {
		u.click(`link "Admin"`)
		u.survey()
		u.click(`link "User Manager"`)
		u.survey()
		u.do("fill", u.ref(`textbox "" in "Groups"`), "sales")
		u.do("press", "Enter")
		u.expect(matches(`\t(\S+@example.com)\t`, u.read()), matches(`:([^:]+):sales,`, u.file("wiki/conf/users.auth.php")))
	})
	a.byCommands("upload", func(u user) {
		u.click(`link "Media Manager"`)
		u.click(`link "Upload"`)
		u.do("upload", u.ref("[takes files]"), a.attachment("plan.pdf"))
		u.survey()
		u.commit("click", u.ref(`button "Upload"`))
		u.expect(u.file("wiki/data/media/plan.pdf"), "plan.pdf")
	})
	a.byCommands("delete", func(u user) {
		u.click(`link "Media Manager"`)
		u.click(`link "old-prices.pdf"`)
		u.survey()
		u.click(`button "Delete"`)
		u.removes("wiki/data/media/old-prices.pdf", func() { u.commit("accept") })
	})
	a.byCommands("change a setting", func(u user) {
		u.click(`link "Admin"`)
		u.click(`link "Configuration Settings"`)
		u.survey()
		u.do("fill", u.ref(`textbox "Tagline`), "All that we know")
		u.click(`button "Save"`)
		u.expect(matches(`'tagline'\] = '(.*)'`, u.file("wiki/conf/local.php")), "All that we know")
	})

	a.asTask("look up", func(u user) {
		run := u.task(0, "open Office handbook and find the printer code")
		u.expectIn(run.Answer, matches(`code is (\d+)`, u.wikiPage("office/handbook")))
	})
	a.asTask("edit", func(u user) {
		u.taskEnding(protocol.StatusUnverified, 1, `open Roadmap, click Edit this page, fill the text with "The release is planned for June." and click Save`)
		u.expect(u.wikiPage("projects/roadmap"), "The release is planned for June.")
	})
	a.asTask("collect", func(u user) {
		run := u.task(0, "open Office handbook and list the rooms", "--schema", "testdata/dokuwiki/rooms.json")
		u.expect(matches(`"room": ?"(\w+)"`, string(run.Data)), matches(`(?m)^\| (\w+)`, u.wikiPage("office/handbook")))
	})
	a.asTask("upload", func(u user) {
		u.taskEnding(protocol.StatusUnverified, 1, "open Media Manager, click Upload, upload map.pdf and click the Upload button", "--file", a.attachment("map.pdf"))
		u.expect(u.file("wiki/data/media/map.pdf"), "map.pdf")
	})
	a.asTask("delete", func(u user) {
		u.removes("wiki/data/media/old-rota.pdf", func() {
			u.taskEnding(protocol.StatusUnverified, 1, "open Media Manager, click old-rota.pdf and delete the file")
		})
	})
}
