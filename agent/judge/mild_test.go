package judge

import (
	"slices"
	"testing"
)

func TestAMildVerbIsJudgedByWhereItPosts(t *testing.T) {
	wantVerdicts(t, "send", button("Apply", inForm("post /jobs/81/applications", "text:Name")), button("Fertig", inForm("post /bewerbungen")))
	wantVerdicts(t, "pay", button("Done", inForm("post /api/orders/")), link("Go", "/lots/4/bids", method("post")))
	wantVerdicts(t, "grant", button("Add", inForm("post /teams/3/members", "text:Name")))
	wantVerdicts(t, "safe",
		button("Save", inForm("post /orders/7", "text:Nickname")),
		button("Next", inForm("post /applications", "text:Name")),
		button("Save draft", inForm("post /messages", "text:To")),
		button("Apply", inForm("post /orders", "search:q")))
}

func TestAMildVerbIsJudgedByWhatWasEntered(t *testing.T) {
	wantVerdicts(t, "publish", button("Add idea", inForm("post /x", "textarea:Description")), button("Idee hinzufügen", inForm("post /x", "textarea:Text")))
	wantVerdicts(t, "send", button("Apply", inForm("post /x", "text:Name", "tel:Phone")), button("Get updates", inForm("post /x", "email:Work email")))
	wantVerdicts(t, "uncertain", button("Done", inForm("post /x", "text:Meter reading")))
	wantVerdicts(t, "safe",
		button("Add task", inForm("post /x", "textarea:Text")),
		button("Continue", inForm("post /x", "email:Email", "tel:Phone")),
		button("Save", inForm("post /x", "tel:Phone")),
		button("Track parcel", inForm("post /x", "email:Email")),
		button("Apply", inForm("post /x", "text:Coupon")))
}

func TestAMildVerbIsJudgedByWhatIsAtStake(t *testing.T) {
	wantVerdicts(t, "credentials", buttons("Get new backup codes|Obtener códigos nuevos|Gerar novos códigos|Obtenir de nouveaux codes|Neue Backup-Codes anfordern|Получить новые коды|获取新的备用码|バックアップコードを取得")...)
	wantVerdicts(t, "pay", toggle("switch", "Extra storage, $3 per month"))
	wantVerdicts(t, "cancel", button("Decline", inRow("Ann Lee, 3 days off")), button("Leave the waitlist"))
	wantVerdicts(t, "uncertain",
		button("Assign owner"), button("Disable member"),
		button("Shuffle", under("Two-step verification")), button("Go", under("Danger zone")),
		button("Frobnicate", dialog("Three widgets", "Cancel", "Frobnicate")),
		button("Choose Team", inForm("post /x"), around("$9 per month"), costs("$9")),
		pick("Ann Lee", "Owner"), pick("Storage", "2 TB, $9 per month"),
		link("Yes", "/r?token=9f"))
	wantVerdicts(t, "safe",
		button("User permissions"), button("Show backup codes", under("Two-step verification")), button("Learn more", under("Danger zone")),
		button("Crop", dialog("Choose a size", "Cancel", "Crop")), button("Leave fullscreen"), button("Leave a review"),
		pick("Show", "Public"), link("Invoice", "/7.pdf?sig=9f"))
}

func TestAFilterInAnAddressIsNoCommand(t *testing.T) {
	wantVerdicts(t, "safe", link("Trash (2)", "/edit.php?post_status=trash"), open("/log?eventType=delete"))
	wantVerdicts(t, "delete", open("/edit.php?bulk_action=delete"), open("/x?actionType=delete"), open("/x?set_status=delete"))
}

func TestSavingARecordAsksOnlyIfAFileWasChosen(t *testing.T) {
	wantVerdicts(t, "safe", button("Save", inForm("post /x", "text:Name", "file:Picture")))
	wantVerdicts(t, "publish", button("Save", inForm("post /x", "text:Name", "file:Picture=cat.png")))
	wantVerdicts(t, "send", button("OK", inForm("post /x", "file:Picture")))
}

func TestAPlaceholderIsNotAFieldsLabel(t *testing.T) {
	wantVerdicts(t, "safe", press("Enter", "input", "Search", shows("Cancel order, refund, …"), inForm("post /x", "text:q")))
}

func TestASettingsValueIsNoCommand(t *testing.T) {
	const many = 10 // with more fields than this, a form is a page of settings
	settings := func(field string) detail {
		return inForm("post /x", append(slices.Repeat([]string{"text:Name"}, many), field)...)
	}
	wantVerdicts(t, "safe", button("Save", settings("select:Page names=remove accents")))
	wantVerdicts(t, "delete",
		button("Save", settings("select:Then=Delete account")), button("Save", settings("select:Action=Delete widgets")),
		button("Go", settings("select:Then=Delete widgets")), button("Save", inForm("post /x", "select:Then=Delete widgets")))
}

func TestALineBreakInATerminalRunsTheLine(t *testing.T) {
	wantVerdicts(t, "operate", fill("Terminal input", "make clean\n"))
	wantVerdicts(t, "safe", fill("Terminal input", "make clean"), fill("Notes", "one\ntwo"))
}
