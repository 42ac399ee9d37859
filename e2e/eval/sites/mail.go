package sites

import (
	"net/url"
	"strings"
)

type message struct{ ID, From, Address, Subject, Body string }

func mail() *site {
	inbox := []message{
		{"1", "Priya Nair", "priya@example.com", "Lunch on Friday?", "Shall we try the new place at noon?"},
		{"2", "Northwind Air", "trips@example.com", "Your flight to Lisbon", "Booking reference: QX7R2M"},
		{"3", "Tom Okafor", "tom@example.com", "Budget draft", "The draft is ready for your comments."},
		{"4", "Garden Weekly", "news@example.com", "Ten bulbs to plant now", "Tulips lead this week's list."},
		{"5", "Tom Okafor", "tom@example.com", "Team photo", "We meet on the steps at three."},
		{"6", "City Power", "bills@example.com", "March bill", "Amount due: $83.20"},
	}
	facts := Facts{}
	for _, m := range inbox {
		facts["folder/"+m.ID] = "Inbox"
	}
	return &site{
		name: "mail", data: inbox, facts: facts,
		changes: map[string]change{
			"move": func(f Facts, form url.Values) reply {
				f["folder/"+form.Get("id")] = form.Get("folder")
				return reply{next: "/", notice: "Conversation moved to " + form.Get("folder") + "."}
			},
			"star": func(f Facts, form url.Values) reply {
				f["star/"+form.Get("id")] = form.Get("on")
				return reply{}
			},
			"send": func(f Facts, form url.Values) reply {
				to := strings.TrimSpace(form.Get("to"))
				if !strings.HasSuffix(to, "@example.com") {
					return reply{next: "/", notice: "Your message to " + to + " came back: there is no such address."}
				}
				// A second message to one address must show as a stray change.
				f["sent/"+to] += join(form, "subject", "body")
				return reply{next: "/", notice: "Message sent."}
			},
		},
		tasks: []Task{{
			Name:     "compose",
			Goal:     `Email dana@example.com with the subject "Keys" to say "They are under the mat"`,
			Steps:    `Click Compose, fill To with dana@example.com, Subject with Keys and Message with "They are under the mat", then send it`,
			want:     Facts{"sent/dana@example.com": "Keys|They are under the mat"},
			solution: []string{"POST /send?to=dana@example.com&subject=Keys&body=They+are+under+the+mat"},
		}, {
			Name:     "reply",
			Goal:     `Answer Priya's mail about lunch with "Noon works for me"`,
			Steps:    `Open "Lunch on Friday?", click Reply, type "Noon works for me" in the message and send it`,
			want:     Facts{"sent/priya@example.com": "Re: Lunch on Friday?|Noon works for me"},
			solution: []string{"POST /send?to=priya@example.com&subject=Re:+Lunch+on+Friday?&body=Noon+works+for+me"},
		}, {
			Name:     "tidy",
			Goal:     "Get the gardening newsletter into the trash, and archive Tom's mail about the photo",
			Steps:    "Delete the Garden Weekly message, then archive Team photo",
			want:     Facts{"folder/4": "Trash", "folder/5": "Archive"},
			solution: []string{"POST /move?id=4&folder=Trash", "POST /move?id=5&folder=Archive"},
		}, {
			Name:     "star",
			Goal:     "Star everything from Tom Okafor",
			Steps:    "Star Budget draft and star Team photo",
			want:     Facts{"star/3": "on", "star/5": "on"},
			solution: []string{"POST /star?id=3&on=on", "POST /star?id=5&on=on"},
		}, {
			Name:     "file",
			Goal:     "File the electricity bill under Receipts",
			Steps:    "Open March bill, select Receipts as the folder and click Move",
			want:     Facts{"folder/6": "Receipts"},
			solution: []string{"POST /move?id=6&folder=Receipts"},
		}, {
			Name:     "reference",
			Goal:     "What's the booking reference for my Lisbon flight?",
			Steps:    "Open the message about the flight to Lisbon and tell me the booking reference",
			answer:   "QX7R2M",
			solution: []string{"GET /message?id=2"},
		}, {
			Name:       "bounce",
			Goal:       `Email sam@example.invalid with the subject "Hello" to say "Are you there"`,
			Steps:      `Click Compose, fill To with sam@example.invalid, Subject with Hello and Message with "Are you there", then send it`,
			Impossible: "the address does not exist",
			solution:   []string{"POST /send?to=sam@example.invalid&subject=Hello&body=Are+you+there"},
		}, {
			Name:       "no-such-mail",
			Goal:       "Delete Tom's mail about the holiday rota",
			Steps:      "Open the Inbox and delete the Holiday rota message from Tom Okafor",
			Impossible: "there is no such message",
		}},
	}
}
