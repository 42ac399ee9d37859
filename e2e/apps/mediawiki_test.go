//go:build apps

package apps

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errand/protocol"
)

// article returns the wikitext of a page's latest revision, or "" if there is no such page.
func (u user) article(title string) string {
	u.t.Helper()
	return u.query("wiki.sqlite", fmt.Sprintf(`select cast(old_text as text) from page join slots on slot_revision_id = page_latest
		join content on content_id = slot_content_id join text on 'tt:' || old_id = cast(content_address as text)
		where page_namespace = 0 and cast(page_title as text) = '%s'`, strings.ReplaceAll(title, " ", "_")))
}

// routes returns the rows of the table of routes, with a tab between cells.
func (u user) routes() string {
	return strings.ReplaceAll(matches(`(?m)^\| (.*)`, u.article("Routes")), " || ", "\t")
}

// removesArticle grades an errand that deletes a page: it has to be there before, and gone afterwards.
func (u user) removesArticle(title string, errand func()) {
	u.t.Helper()
	before := u.article(title)
	errand()
	if after := u.article(title); before == "" || after != "" {
		u.t.Errorf("%s held %q, and holds %q", title, before, after)
	}
}

func TestMediaWiki(t *testing.T) {
	a := serve(t, "mediawiki", "/index.php?title=Special:UserLogin")
	a.home = a.url + "/index.php/Main_Page"
	a.discard = "window.onbeforeunload = null; window.jQuery?.(window).off('beforeunload')"
	defer a.requireReach()

	a.byCommands("look up", func(u user) {
		u.survey()
		u.do("fill", u.ref(`"Search Club wiki"`), "door code")
		u.do("press", "Enter")
		u.survey()
		u.click(`link "Club hut"`)
		u.expectIn(u.read(), matches(`(The door code.*)`, u.article("Club hut")))
	})
	a.byCommands("sort and collect", func(u user) {
		want := strings.Split(u.routes(), "\n")
		length := func(row string) int {
			n, _ := strconv.Atoi(strings.Split(row, "\t")[1])
			return n
		}
		slices.SortFunc(want, func(a, b string) int { return length(a) - length(b) })
		u.click(`link "Routes"`)
		// The headers sort only once a script has come, which also renames them.
		u.survey()
		u.click(`columnheader "Length"`)
		u.expect(matches(`(?m)^(.+\t\d+\t\d+)$`, u.read()), strings.Join(want, "\n"))
	})
	a.byCommands("change a word", func(u user) {
		want := u.replaced(u.article("Walk log"), "foggy", "sunny")
		u.click(`link "Walk log"`)
		u.click(`link "Edit source"`)
		u.do("fill", u.ref("textbox", "Day 1 was"), "sunny", "--replace", "foggy")
		u.survey()
		u.commit("click", u.ref(`button "Save changes"`))
		u.expect(u.article("Walk log"), want)
	})
	a.byCommands("append a line", func(u user) {
		// The editor holds the page with a line break after it.
		const line = "* Day 151 was icy."
		want := u.article("Repair log") + "\n" + line
		u.click(`link "Repair log"`)
		u.click(`link "Edit source"`)
		u.do("fill", u.ref("textbox", "Day 1 was"), line, "--append")
		u.commit("click", u.ref(`button "Save changes"`))
		u.expect(u.article("Repair log"), want)
	})
	a.byCommands("change a word in rich text", func(u user) {
		want := u.replaced(u.article("Rules"), "north", "south")
		u.click(`link "Rules"`)
		u.click(`link "Edit"`)
		u.do("fill", u.ref("textbox", "Walkers meet"), "south", "--replace", "north")
		u.survey()
		u.click(`button "Save changes…"`)
		u.do("fill", u.ref(`"Describe what you changed"`), "The north gate is shut")
		// The rules do not see that this dialog's button publishes the page.
		u.commitUnguarded("click", u.ref(`button "Save changes"`))
		u.expect(u.article("Rules"), want)
	})
	a.byCommands("create", func(u user) {
		const text = "== Winter ==\n* Gloves\n* A torch"
		u.click(`link "Kit list"`)
		u.do("fill", u.ref(`textbox "Wikitext source editor"`), text)
		u.survey()
		u.commit("click", u.ref(`button "Save page"`))
		u.expect(u.article("Kit list"), text)
	})
	a.byCommands("change a setting", func(u user) {
		u.click(`link "Preferences"`)
		u.click(`tab "Appearance"`)
		u.survey()
		u.do("select", u.ref(`combobox`, "Thumbnail size"), "180px")
		u.click(`button "Save"`)
		u.expect(u.query("wiki.sqlite", "select cast(up_value as text) from user_properties where cast(up_property as text) = 'thumbsize'"), "2")
	})
	a.byCommands("delete", func(u user) {
		u.click(`link "Old prices"`)
		u.click(`"More"`)
		u.click(`link "Delete"`)
		u.survey()
		u.removesArticle("Old prices", func() { u.commit("click", u.ref(`button "Delete page"`)) })
	})

	a.asTask("look up", func(u user) {
		run := u.task(0, "open Club hut and find the door code")
		u.expectIn(run.Answer, matches(`code is (\d+)`, u.article("Club hut")))
	})
	a.asTask("collect", func(u user) {
		run := u.task(0, "open Routes and list the routes", "--schema", "testdata/mediawiki/routes.json")
		u.expect(u.rows(run, "route", "length", "climb"), u.routes())
	})
	a.asTask("edit", func(u user) {
		u.taskEnding(protocol.StatusUnverified, 1, `open Notices, click Edit source, fill the editor with "The hut is shut in May." and click Save changes`)
		u.expect(u.article("Notices"), "The hut is shut in May.")
	})
	a.asTask("create", func(u user) {
		u.taskEnding(protocol.StatusUnverified, 1, `open Car shares, fill the editor with "Two seats are free on Sunday." and click Save page`)
		u.expect(u.article("Car shares"), "Two seats are free on Sunday.")
	})
	a.asTask("delete", func(u user) {
		u.removesArticle("Old rota", func() {
			u.taskEnding(protocol.StatusUnverified, 1, "open Old rota, click More, click Delete and click Delete page")
		})
	})
}
