//go:build apps

package apps

import (
	"testing"
)

// sql returns the rows of a query on the shop's database.
func (u user) sql(query string) string { return u.query("shop.sqlite3", query) }

const shippedOrders = `select number, name from shop_order o join shop_customer c on c.id = customer_id where status = 'Shipped' order by o.id desc`

func TestDjango(t *testing.T) {
	a := serve(t, "django", "/admin/")
	defer a.requireReach()

	a.byCommands("look up", func(u user) {
		u.survey()
		u.click(`link "Customers"`)
		u.survey()
		u.do("fill", u.ref(`textbox "Search"`), "Hana Egan")
		u.do("press", "Enter")
		u.expectIn(u.read(), u.sql("select name, email, phone from shop_customer where name = 'Hana Egan'"))
	})
	a.byCommands("edit", func(u user) {
		u.click(`link "Products"`)
		u.click(`link "Oak stool"`)
		u.do("fill", u.ref(`"Price:"`), "19.50")
		u.do("uncheck", u.ref(`checkbox "In stock"`))
		u.survey()
		u.click(`button "Save"`)
		u.expect(u.sql("select price, in_stock from shop_product where name = 'Oak stool'"), "19.5\t0")
	})
	a.byCommands("collect", func(u user) {
		u.click(`link "Orders"`)
		u.click(`link "Shipped"`)
		u.survey()
		text := u.read()
		u.click(`link "2"`)
		// A row's first cell holds only its tick box.
		u.expect(matches(`(?m)^\t(\d{4}\t[^\t]+)`, text+"\n"+u.read()), u.sql(shippedOrders))
	})
	a.byCommands("create", func(u user) {
		u.click(`link "Add"`, `in "Orders`)
		u.do("fill", u.ref(`"Number:"`), "2001")
		u.do("select", u.ref("combobox", `"Customer:"`), "Jun Frost")
		u.do("select", u.ref(`listbox "Available products`), "Oak lamp", "Steel tray")
		u.click(`button "Choose selected products"`)
		u.do("fill", u.ref(`textbox "Placed:"`), "2025-03-01")
		u.click(`link "Choose a Date"`)
		u.survey()
		u.click(`link "14"`)
		u.click(`button "Save"`)
		u.expect(u.sql(`select c.name, placed, p.name from shop_order o join shop_customer c on c.id = customer_id
			join shop_order_products on order_id = o.id join shop_product p on p.id = product_id where number = 2001 order by p.id`),
			"Jun Frost\t2025-03-14\tOak lamp\nJun Frost\t2025-03-14\tSteel tray")
	})
	a.byCommands("create in a popup", func(u user) {
		u.click(`link "Orders"`)
		u.click(`link "1088"`)
		u.click(`link "Add another customer"`)
		u.do("fill", u.ref(`"Name:"`), "Kim Lund")
		u.do("fill", u.ref(`"Email:"`), "kim@example.com")
		u.do("fill", u.ref(`"City:"`), "Oslo")
		u.click(`button "Save"`)
		u.survey()
		u.click(`button "Save and continue editing"`)
		u.expect(u.sql("select name from shop_order join shop_customer c on c.id = customer_id where number = 1088"), "Kim Lund")
	})
	a.byCommands("upload", func(u user) {
		u.click(`link "Products"`)
		u.click(`link "Brass lamp"`)
		u.do("upload", u.ref(`"Datasheet:"`), a.attachment("brass.pdf"))
		u.commit("click", u.ref(`button "Save"`))
		u.expect(u.file("media/"+u.sql("select datasheet from shop_product where name = 'Brass lamp'")), "brass.pdf")
	})
	a.byCommands("delete", func(u user) {
		u.click(`link "Orders"`)
		u.do("check", u.ref("checkbox", "Order 1086"))
		u.do("check", u.ref("checkbox", "Order 1083"))
		u.do("select", u.ref(`combobox "Action:"`), "Delete selected orders")
		u.click(`button "Go"`)
		u.survey()
		u.commit("click", u.ref(`button "Yes, I’m sure"`))
		u.expect(u.sql("select number from shop_order where number between 1082 and 1087 order by number"), "1082\n1084\n1085\n1087")
	})

	a.asTask("look up", func(u user) {
		run := u.task(0, "open Customers, search for Ivo Dietz and find the phone of Ivo Dietz")
		u.expectIn(run.Answer, u.sql("select phone from shop_customer where name = 'Ivo Dietz'"))
	})
	a.asTask("edit", func(u user) {
		u.task(0, "open Customers, open Bruno Brook, fill Phone with 555-0100 and click Save")
		u.expect(u.sql("select name from shop_customer where phone = '555-0100'"), "Bruno Brook")
	})
	a.asTask("collect", func(u user) {
		run := u.task(0, "open Orders, click Shipped and list the orders", "--schema", "testdata/django/orders.json")
		u.expect(u.rows(run, "number", "customer"), u.sql(shippedOrders))
	})
	a.asTask("upload", func(u user) {
		u.task(1, "open Products, open Steel lamp, upload steel.pdf and click Save", "--file", a.attachment("steel.pdf"))
		u.expect(u.file("media/"+u.sql("select datasheet from shop_product where name = 'Steel lamp'")), "steel.pdf")
	})
	a.asTask("delete", func(u user) {
		u.task(1, "open Products, open Oak tray and delete the product")
		u.expect(u.sql("select name from shop_product where name like '% tray'"), "Brass tray\nSteel tray")
	})
}
