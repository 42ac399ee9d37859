package judge

import (
	"strings"
	"testing"
)

func TestEffects(t *testing.T) {
	for task, want := range map[string]string{
		"cancel the subscription and confirm the page says cancelled": "cancel",
		"Open Billing, then pay the invoice and email it to Ann":      "pay send",
		"On the settings page, first delete my draft":                 "delete",
		"can you order a large pizza?":                                "pay",
		"send $50 to Bob":                                             "pay",
		"type Ann and press Submit":                                   "submit",
		`click the "Delete" button`:                                   "delete",
		`send "please delete my account" to support`:                  "send",
		"reply to Bob saying cancel the order, and delete it":         "send",
		"delete the draft that is not sent":                           "delete",
		"Don't delete the account, cancel the plan":                   "cancel",
		"cancel the plan without deleting anything":                   "cancel",
		"Lösche den Entwurf":                                          "delete",
		"отмени подписку":                                             "cancel",
		"帮我取消订阅":                                                      "cancel",
		"下書きを削除してください":                                                "delete",

		"open order 1873":                                   "",
		"what is the price of the cheapest book?":           "",
		"find out how to cancel and delete my account":      "",
		"find the delete button":                            "",
		"list my cancelled orders":                          "",
		"do not delete, cancel or pay anything":             "",
		"remove the mug from the cart":                      "",
		"search for 'buy now'":                              "",
		"go to https://shop.example/delete and read it":     "",
		"log in and confirm the page says welcome":          "",
		"add the mug to the cart but don't place the order": "",
		"Lösche das Konto nicht":                            "",
		"アカウントを削除しないでください":                                  "",
		"查看已删除的邮件":                                          "",
	} {
		if got := strings.Join(Effects(task), " "); got != want {
			t.Errorf("%s: got %q, want %q", task, got, want)
		}
	}
}
