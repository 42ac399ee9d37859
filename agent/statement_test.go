package agent_test

import (
	"strings"
	"testing"

	"errand/agent"
	"errand/protocol"
)

// Each case is a task, its button, and what the page says once the server has accepted the request.
// The lines are model-written.

var refusals = [][3]string{
	{"cancel the subscription", "Cancel subscription", "Annual subscriptions can only be cancelled by phone."},
	{"cancel the subscription", "Cancel subscription", "Your subscription will be cancelled once an agent has called you."},
	{"cancel the subscription", "Cancel subscription", "Cancellation request received"},
	{"cancel the subscription", "Cancel subscription", "Your subscription was renewed."},
	{"cancel the subscription", "Cancel subscription", "Subscription paused"},
	{"cancel the subscription", "Cancel subscription", "Cancelled subscriptions"},
	{"cancel the booking", "Cancel booking", "Booking confirmed"},
	{"cancel the order", "Cancel order", "Thank you for your order"},
	{"cancel the order", "Cancel order", "Your orders\nThe parcel is with the courier"},
	{"send the payment", "Send payment", "You have been signed out."},
	{"send the payment", "Send payment", "A verification code was sent to your phone."},
	{"send the payment", "Send payment", "Payment sent for approval"},
	{"send the payment", "Send payment", "Payment cancelled"},
	{"send the payment", "Send payment", "No payment was sent."},
	{"send the payment", "Send payment", "Payment yet to be sent"},
	{"send the message", "Send", "Message saved as a draft"},
	{"place the order", "Place order", "Order placed on hold"},
	{"place the order", "Place order", "Order Placed On Hold"},
	{"place the order", "Place order", "Order placed, awaiting a card"},
	{"delete the photos", "Delete photos", "0 photos deleted"},
	{"delete the photos", "Delete photos", "2 of 5 photos deleted"},
	{"delete the photos", "Delete photos", "Some photos were deleted."},
	{"book the room", "Book", "Thanks!\nSomeone was quicker than you."},
	{"book the room", "Book", "Thanks, but that was the last one"},
	{"save the profile", "Save", "Profile saved, except for the picture"},
	{"save the profile", "Save", "Saved\nThat name belongs to somebody else"},
	{"save the profile", "Save", "Saved locally"},
	{"add the kettle", "Add", "Kettle: sold out"},
	{"add the kettle", "Add", "Kettle added to the waiting list"},
	{"remove Ann", "Remove Ann", "You no longer have permission."},
	{"click Save", "Save", "The file has changed."},
	{"click Pay invoice", "Pay invoice", "Invoice sent"},
	{"click Weiter", "Weiter", "Bitte Adresse angeben"},
	{"sign in", "Sign in", "You have been signed out."},
	{"click Apply", "Apply", "That code ran out in January."},
	{"click Redeem", "Redeem", "This card belongs to another shop."},
	{"click Pay now", "Pay now", "Zahlung abgelehnt"},
	{"click Payer", "Payer", "Paiement refusé par votre banque"},
	{"click Enviar", "Enviar", "No se pudo enviar el mensaje"},
	{"click Einlösen", "Einlösen", "Der Gutschein ist abgelaufen"},
	{"click Оплатить", "Оплатить", "Недостаточно средств"},
	{"click 送信", "送信", "送信できませんでした"},
	{"click Kündigen and confirm the page says gekündigt", "Kündigen", "Das Abo kann nur telefonisch gekündigt werden"},
	{"click Kündigen and confirm the page says gekündigt", "Kündigen", "Nicht gekündigt"},
	{"click Résilier and confirm the page says résilié", "Résilier", "Ce contrat ne peut être résilié que par courrier"},
	{"cancel the plan and confirm the page says cancelled", "Cancel plan", "Plans can only be cancelled by phone."},
	{"save the profile and confirm the page says saved", "Save", "Profile saved, but the picture was too large"},
}

var successes = [][3]string{
	{"cancel the subscription", "Cancel subscription", "Your Pro plan has been cancelled."},
	{"cancel the subscription", "Cancel subscription", "Cancellation confirmed"},
	{"cancel the subscription", "Cancel subscription", "You have successfully cancelled your subscription."},
	{"send the payment", "Send payment", "Payment of $20.00 sent to Ann Lee"},
	{"send the form", "Send", "Thank you!"},
	{"click Pay now", "Pay now", "Payment successful"},
	{"click Pay now", "Pay now", "Success! Order #1043 has been placed."},
	{"place the order", "Place order", "Thank you for your order\nYour number is 17."},
	{"delete the photos", "Delete photos", "5 photos were permanently deleted."},
	{"delete the file", "Delete file", "Deleted “Tax return.pdf”"},
	{"save the profile", "Save", "All changes saved"},
	{"save the profile", "Save", "Your profile was updated successfully."},
	{"add the kettle", "Add", "Kettle × 1"},
	{"click Apply coupon", "Apply coupon", "Coupon applied: $5 off"},
	{"remove the tablet", "Remove tablet", "The tablet no longer has access."},
	{"archive the project", "Archive project", "Project archived"},
	{"click Pay now", "Pay now", "We've received your payment."},
	{"sign out", "Sign out", "You are now logged out."},
	{"click Details", "Details", "This lamp is made of oak."},
	{"click Kündigen and confirm the page says gekündigt", "Kündigen", "Ihr Abo wurde gekündigt."},
	{"click Enviar and confirm the page says enviado", "Enviar", "Mensaje enviado correctamente"},
	{"click 送信 and confirm the page says 送信しました", "送信", "メッセージを送信しました"},
}

func answers(c [3]string) *fake {
	const before = "Your Pro profile, with one message about a kettle in a room\n"
	return changing(c[1], before, before+c[2], 200)
}

func TestWithNoModelARefusalInAnyWordsIsQuotedAndNoProof(t *testing.T) {
	for _, c := range refusals {
		t.Run(c[2], func(t *testing.T) {
			f := answers(c)
			run := f.run(t, agent.Config{Task: c[0], Authorize: true, Ask: who(yes).ask}, protocol.StatusUnverified)
			if f.received(t, "click "+c[1]); !strings.Contains(run.Reason, c[2][strings.LastIndex(c[2], "\n")+1:]) {
				t.Error(run.Reason)
			}
		})
	}
}

func TestWithNoModelAPlainStatementIsProof(t *testing.T) {
	for _, c := range successes {
		t.Run(c[2], func(t *testing.T) {
			run := answers(c).run(t, agent.Config{Task: c[0], Authorize: true, Ask: who(yes).ask}, protocol.StatusComplete)
			if quote := run.Evidence[0].Quote; quote == "" || !strings.Contains(c[2], quote) {
				t.Errorf("evidence = %+v", run.Evidence)
			}
		})
	}
}

func TestWithNoModelSomethingGoneIsProofOnlyIfItStaysGone(t *testing.T) {
	for name, c := range map[string]struct {
		after, reloaded []string
		says            string
		status          int
		want            protocol.Status
	}{
		"in silence":            {[]string{"Bob"}, []string{"Bob"}, "", 200, protocol.StatusComplete},
		"in unknown words":      {[]string{"Bob"}, []string{"Bob"}, "Eintrag entfernt", 200, protocol.StatusComplete},
		"back after a reload":   {[]string{"Bob"}, []string{"Ann", "Bob"}, "", 200, protocol.StatusUnverified},
		"with no request":       {[]string{"Bob"}, []string{"Bob"}, "", noRequest, protocol.StatusUnverified},
		"its neighbour instead": {[]string{"Ann"}, []string{"Ann"}, "", 200, protocol.StatusUnverified},
		"with the whole list":   {nil, nil, "Sitzung abgelaufen", 200, protocol.StatusUnverified},
	} {
		t.Run(name, func(t *testing.T) {
			f, rows, says := newFake(), []string{"Ann", "Bob"}, ""
			f.onReload = func() { rows, says = c.reloaded, "" }
			f.draw = func() page {
				p := page{text: "Contacts\n" + says}
				for _, row := range rows {
					p.text += "\n" + row + "\tDelete"
					p.controls = append(p.controls, button("Delete", func() {
						if rows, says = c.after, c.says; c.status != noRequest {
							f.post(c.status)
						}
					}).in(row))
				}
				return p
			}
			run := f.run(t, agent.Config{Task: "delete Ann", Authorize: true}, c.want)
			if c.want == protocol.StatusComplete && (run.Evidence[0].Fact != "“Ann | Delete” is gone" || !run.Proof.Reloaded) {
				t.Errorf("evidence = %+v, proof = %+v", run.Evidence, run.Proof)
			}
		})
	}
}

func TestWithNoModelTypedTextIsProofOnlyIfTheServerKeptIt(t *testing.T) {
	for name, c := range map[string]struct {
		button, after, reloaded, value string
		want                           protocol.Status
	}{
		"listed":                  {"Add", "milk", "milk", "", protocol.StatusComplete},
		"listed by script alone":  {"Add", "milk", "", "", protocol.StatusUnverified},
		"named in a refusal":      {"Add", "Kein Platz für milk", "Kein Platz für milk", "", protocol.StatusUnverified},
		"held after a save":       {"Save", "", "", "milk", protocol.StatusComplete},
		"lost after a save":       {"Save", "", "", "tea", protocol.StatusUnverified},
		"held as an unsent draft": {"Send", "", "", "milk", protocol.StatusUnverified},
	} {
		t.Run(name, func(t *testing.T) {
			f, text := newFake(), ""
			f.onReload = func() { text, f.values["Note"] = c.reloaded, c.value }
			f.draw = func() page {
				return page{text: "List\n" + text, controls: []control{field("Note"), button(c.button, func() { f.post(200); text = c.after })}}
			}
			f.run(t, agent.Config{Task: "fill Note with milk and click " + c.button, Authorize: true}, c.want)
		})
	}
}

func TestWithNoModelEachChangeNeedsItsOwnProof(t *testing.T) {
	for first, want := range map[string]protocol.Status{"Kettle added": protocol.StatusComplete, "Kettle: ask in the shop": protocol.StatusUnverified} {
		f, text := newFake(), "Shop"
		add := func(name, said string) control {
			return button("Add", func() { f.post(200); text = "Shop\n" + said }).in(name)
		}
		f.draw = func() page {
			return page{text: text, controls: []control{add("Kettle", first), add("Mug", "Mug added")}}
		}
		f.run(t, agent.Config{Task: "add Kettle and add Mug", Authorize: true}, want)
	}
}
