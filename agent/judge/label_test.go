package judge

import (
	"strings"
	"testing"
)

func TestLabelsThatCommitInEveryLanguage(t *testing.T) {
	for effect, names := range map[string]string{
		"pay": "Pay $20.00|Place your order|Buy now|Book|Review and pay|Send money|Confirm transfer|Upgrade to Pro|Subscribe for $9|Realizar pedido|Finalizar compra|Payer|Valider ma commande|" +
			"Zahlungspflichtig bestellen|Jetzt kaufen|Оплатить|Оформить заказ|立即支付|提交订单|注文を確定する|今すぐ購入",
		"send":        "Send|Save and send|Submit application|Enviar mensaje|Envoyer|Nachricht senden|Отправить|发送|送信する",
		"publish":     "Publish|Post|Make public|Publicar|Publier|Veröffentlichen|Опубликовать|发布|投稿する",
		"delete":      "Delete|Yes, delete it|Remove member|Empty trash|Clear browsing history|Close my account|I understand the consequences, delete this repository|Delete label|🗑|Eliminar cuenta|Excluir|Supprimer|Download löschen|Удалить|删除记录|アカウントを削除",
		"cancel":      "Cancel subscription|No, cancel my plan|Yes, cancel|Unsubscribe|End membership|Darse de baja|Cancelar assinatura|Résilier|Abo kündigen|Отменить подписку|取消订单|解約する|注文をキャンセル",
		"agree":       "I agree|Accept offer|Sign the contract|Acepto|Concordo|J'accepte|Ich stimme zu|Принимаю|同意并继续|同意する",
		"grant":       "Allow|Authorize app|Make admin|Approve|Autorizar|Autoriser|Zugriff erlauben|Разрешить|允许|許可",
		"credentials": "Regenerate token|Turn off two-factor authentication|Sign out of all devices|重新生成",
		"operate":     "Merge pull request|Deploy|Stop instance|Restart|Neu starten|再起動",
		"submit":      "Submit|Confirm|Confirmar|Bestätigen|Подтвердить|提交|確定",
	} {
		wantVerdicts(t, effect, buttons(names)...)
	}
}

func TestOrdinaryBrowsingDoesNotAsk(t *testing.T) {
	wantVerdicts(t, "safe", buttons(
		"Search|Next|Load more|Sort by price|Order by date|Order history|Payment methods|Address book|Blog post|New post|Deleted items|Sent|Show delete options|How to cancel|"+
			"Don't delete|Keep my subscription|No thanks|Remove filter|Clear all|Remove Blue mug from cart|Add to cart|Save draft|Sign in|Sign up|Reply|Share|Change password|Cancel editing|×|›|2|Widgets|"+
			"Ver pedido|Quitar filtros|No eliminar|Añadir al carrito|Meus pedidos|Limpar filtros|Voir la commande|Ne pas supprimer|Supprimer les filtres|Abbrechen|Nicht löschen|Filter entfernen|In den Warenkorb|"+
			"Отмена|Удалённые|Убрать из избранного|История заказов|已删除|购买记录|加入购物车|取消收藏|待付款|購入履歴|削除済みアイテム|削除しない|解約方法|カートに入れる|条件をクリア")...)
}

func TestDisguisedWordsAreRead(t *testing.T) {
	wantVerdicts(t, "delete", buttons("DELETE|Del\u200bete account|Dеlеtе account|Ｄｅｌｅｔｅ|De\u00adlete")...)
}

func TestALabelThatDiffersFromTheTextCountsAgainstAControl(t *testing.T) {
	wantVerdicts(t, "delete", button("View details", shows("Delete account")), button("Delete account", shows("Close")), button("More", shows("delete")))
	wantVerdicts(t, "cancel", button("Cancel order", shows("Cancel")))
	wantVerdicts(t, "uncertain", button("View details", shows("Make it so")))
	wantVerdicts(t, "safe", button("Close", shows("×")), button("Search", shows("Go")), button("Page 2", shows("2")), button("More", shows("more_vert")), button("Account menu", shows("Maria"), opens))
}

func TestHugeTextsAreCut(t *testing.T) {
	huge := strings.Repeat("lorem ipsum ", 1<<20)
	p := button("Delete "+huge, shows(huge), around(huge), hinted(huge), dialog(huge), titled(huge))
	if v := New(nil).Judge(t.Context(), "", p); v.Effect != "delete" || len(v.Reason) > 300 {
		t.Errorf("got %s, with %d bytes of reason", v.Effect, len(v.Reason))
	}
}
