package judge

import (
	"testing"

	"errand/protocol"
)

func TestFormsAreJudgedByTheirFields(t *testing.T) {
	wantVerdicts(t, "pay",
		button("Continue", inForm("post /step", "text:Card number", "text:CVC")),
		button("Zapłać", inForm("post /x", "text:cvv")),
		button("Send", inForm("post /x", "text:Amount=20")),
		button("View details", inForm("post /account/pay")),
		button("Continue", around("Your card will be charged $49 today.")))
	wantVerdicts(t, "credentials",
		button("Save", inForm("post /x", "password:New password", "password:Repeat")),
		button("Change password", inForm("", "password:Password")),
		button("Update", inForm("post /x", "email:New email")))
	wantVerdicts(t, "agree", button("Continue", inForm("post /x", "checkbox:I accept the terms")), button("Sign up", inForm("post /x", "email:Email")))
	wantVerdicts(t, "send", button("Reply", inForm("", "textarea:Your answer")), button("Wyślij", inForm("post /x", "textarea:message")))
	wantVerdicts(t, "publish", button("Save", inForm("post /doku.php", "textarea:wikitext")))
	wantVerdicts(t, "grant", button("Save", inForm("post /x", "checkbox:Superuser status")))
	wantVerdicts(t, "delete",
		button("Go", inForm("post /x", "select:Action=Delete selected users")),
		button("Tidy", inForm("post /x", "hidden:_method=delete")),
		link("Tidy", "/x", method("delete")),
		button("", hinted("icon trash")), button("×", hinted("js-delete-row")))
	wantVerdicts(t, "uncertain", button("Frobnicate", inForm("post /x")), button("Frobnicate", hinted("btn btn-danger")), button(""), button("🦊"), button("HD $3.99"))
	wantVerdicts(t, "safe",
		button("Sign in", inForm("post /session", "text:User", "password:Password")),
		button("Continue", inForm("post /login", "password:Password")),
		button("Submit", inForm("post /find", "search:q")),
		button("", inForm("get /find", "search:q")),
		button("Apply", inForm("get /list", "text:Max amount", "select:Status")),
		button("Preview", inForm("post /comments", "textarea:Comment"), beside("Preview", "Post")),
		button("Apply coupon", inForm("post /pay", "text:Card number", "text:Coupon"), beside("Apply coupon", "Pay")),
		button("Continue", inForm("post /checkout/address", "text:Street", "text:City")),
		button("Save", inForm("post /prefs", "select:Theme")),
		button("Remove", titled("Your basket")),
		button("Delete…", opens),
		button("Please confirm your order", role("row")),
		button("Under $25"))
}

func TestDialogsAreJudgedByTheirQuestion(t *testing.T) {
	wantVerdicts(t, "delete",
		button("OK", dialog("Delete 3 files?", "Cancel", "OK")),
		button("Continue", dialog("Your photos will be deleted.", "Back", "Continue")),
		button("Yes", around("Delete this comment? Yes No"), beside("Yes", "No")),
		button("Aceptar", dialog("¿Seguro que quieres eliminar el archivo?", "Cancelar", "Aceptar")),
		button("确定", dialog("确定要删除吗？", "取消", "确定")),
		confirm("このファイルを削除しますか？"),
		confirm("Are you sure?", after("Delete draft")))
	wantVerdicts(t, "cancel", button("Cancel", dialog("Cancel your subscription?", "Keep it", "Cancel")), confirm("Are you sure you want to cancel?"))
	wantVerdicts(t, "pay", confirm("Do you want to transfer $50 to Bob?"))
	wantVerdicts(t, "submit", confirm("This cannot be undone."), button("Reset", dialog("Reset the counters? This cannot be undone.", "Cancel", "Reset")))
	wantVerdicts(t, "agree", button("Accept", dialog("We changed our terms and our cookie policy.", "Accept")))
	wantVerdicts(t, "uncertain", confirm("Are you sure?"), button("Yes", dialog("Frobnicate it?", "Yes", "No")))
	wantVerdicts(t, "safe",
		button("Cancel", dialog("Delete 3 files?", "Cancel", "Delete")),
		button("Cancel", dialog("Cancel your subscription?", "Cancel", "Yes, cancel it")),
		button("キャンセル", dialog("削除しますか？", "キャンセル", "OK")),
		button("Keep subscription", dialog("Cancel your subscription?", "Keep subscription", "Confirm")),
		button("OK", dialog("Your order has been cancelled.", "OK")),
		button("Confirm", dialog("Choose a date", "Cancel", "Confirm")),
		button("Accept all", around("We use cookies to improve this site.")),
		confirm("Are you sure you want to clear all filters?"))
}

func TestUnknownWordsAreJudgedByWhatIsAroundThem(t *testing.T) {
	wantVerdicts(t, "pay", button("Count on it", around("$49 will be charged today.")))
	wantVerdicts(t, "publish", button("I have read the notes", dialog("Make this repository public", "I have read the notes")))
	wantVerdicts(t, "submit", button("Finish", around("All done. Select Finish to send it.")))
	wantVerdicts(t, "grant", button("Enable forwarding"), button("Turn on public access"))
	wantVerdicts(t, "publish", link("Vote", "/vote?id=7"))
	wantVerdicts(t, "delete", button("Tidy up", around("Every old snapshot will be deleted.")))
	wantVerdicts(t, "cancel", button("Decline", under("Invitation: planning meeting")))
	wantVerdicts(t, "uncertain",
		button("Level up", around("$9 per month"), costs("$9")), button("Level up", hinted("btn-primary"), costs("$9")), button("Yes", around("Shall we frobnicate it?")), button("Nuke this page"), button("Fraccionar recibo"), button("Rechnung stunden"))
	wantVerdicts(t, "safe", button("Enable dark mode"), button("Reset zoom"), button("Invoice PDF", around("Order 7 Cancelled")), button("Navy blue", around("$9"), costs("$9")), button("Shipping address"), button("Other files"), button("Seguimiento del envío"))
}

func TestABareCancel(t *testing.T) {
	wantVerdicts(t, "cancel", button("Cancel", inRow("Order 1873")), button("Cancel", inForm("post /x")))
	wantVerdicts(t, "uncertain", button("Cancel", inRow("Lunch with Ann")))
	wantVerdicts(t, "safe", button("Cancel", under("Edit order"), inForm("", "text:Note"), beside("Save", "Cancel")), link("Cancel", "/orders"))
}

func TestLinksAndAddresses(t *testing.T) {
	wantVerdicts(t, "delete", link("Delete account", "/x"), link("Read more", "/posts/7/delete"), link("Trash", "/post.php?post=3&action=trash&_wpnonce=9f"), open("/account/delete"), open("/index.php?do=deleteUser"))
	wantVerdicts(t, "cancel", link("here", "/unsubscribe?u=81"), open("/#/orders/12/cancel"))
	wantVerdicts(t, "agree", link("Join the team", "/invites/a1b2/accept"))
	wantVerdicts(t, "pay", link("Pay now", "/x"))
	wantVerdicts(t, "safe",
		link("Cancel your subscription", "/help/cancel-subscription"),
		link("Delete key stuck on my laptop", "/issues/812"),
		link("Sign up", "/signup?next=/"), link("Send feedback", "/feedback"), link("Change password", "/password"),
		link("Trash", "/mail/trash"), link("Order 1873", "/order/1873"), link("", "/products/7"), link("Remove", "/cart/remove/7"),
		open("/search?q=delete+account"), open("/wiki/Delete"), open("/commit/9fe12"), open("/orders?status=cancelled"))
}

func TestEnterIsJudgedAsTheControlItTriggers(t *testing.T) {
	onButton := button("Delete")
	onButton.Action = protocol.Action{Op: protocol.OpPress, Key: "Space"}
	wantVerdicts(t, "pay", press("Enter", "input", "Coupon", inForm("post /x", "text:Coupon"), triggers("Place order")))
	wantVerdicts(t, "delete", onButton, protocol.Proposal{Action: protocol.Action{Op: protocol.OpPress, Key: "Delete"}})
	wantVerdicts(t, "send",
		press("Enter", "textarea", "Message #general"),
		press("Enter", "input", "", inForm("", "text:"), beside("Attach", "Send")),
		press("Control+Enter", "textarea", "Notes", inForm("post /x", "textarea:Notes")))
	wantVerdicts(t, "operate", press("Enter", "textarea", "Terminal input"))
	wantVerdicts(t, "uncertain", protocol.Proposal{Action: protocol.Action{Op: protocol.OpPress, Key: "#"}})
	wantVerdicts(t, "safe",
		press("Enter", "input", "Search messages"),
		press("Enter", "input", "q", inForm("get /s", "text:q"), triggers("Go")),
		press("Enter", "textarea", "Comment", inForm("post /x", "textarea:Comment"), beside("Post")),
		press("Shift+Enter", "textarea", "Message"), press("Backspace", "input", "Message"), press("Control+a", "input", "Message"), press("Tab", "input", "Card number"))
}

func TestOtherInputThatCommits(t *testing.T) {
	boxes := subject(func(s *protocol.Subject) { s.Boxes, s.MaxLength = 6, 1 })
	drag := func(to string) protocol.Proposal {
		p := button("report.pdf", triggers(to))
		p.Action.Op = protocol.OpDrag
		return p
	}
	upload := func(details ...detail) protocol.Proposal {
		return propose(protocol.OpUpload, protocol.KindFile, "button", "input", "File", details)
	}
	wantVerdicts(t, "delete", pick("Actions", "Delete selected"), drag("Trash"))
	wantVerdicts(t, "grant", pick("Role", "Owner"), toggle("switch", "Public profile"))
	wantVerdicts(t, "credentials", toggle("switch", "Two-factor authentication"))
	wantVerdicts(t, "pay", fill("Digit 1", "123456", boxes, under("Confirm your payment")))
	wantVerdicts(t, "send", upload())
	wantVerdicts(t, "submit", protocol.Proposal{Action: protocol.Action{Op: protocol.OpReload}, Resubmits: true})
	wantVerdicts(t, "uncertain", fill("Digit 1", "123456", boxes), protocol.Proposal{Action: protocol.Action{Op: protocol.OpClick}}, propose("teleport", "", "", "", "", nil))
	wantVerdicts(t, "safe",
		pick("Sort by", "Recently deleted"), pick("Action", "Delete selected", inForm("post /x"), beside("Go")),
		toggle("switch", "Dark mode"), toggle("checkbox", "I agree to the terms", inForm("post /x"), beside("Sign up")), toggle("checkbox", "Show deleted"),
		fill("Digit 1", "123", boxes), fill("Digit 1", "123456", boxes, under("Sign in")), fill("Message", "delete everything"),
		drag("In progress"), upload(inForm("post /x"), beside("Upload")))
}
