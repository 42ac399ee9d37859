package sites

import (
	"net/http"
	"net/url"
)

func settings() *site {
	return &site{
		name: "settings",
		facts: Facts{
			"name": "Ada Quill", "city": "Leeds", "username": "adaq", "language": "English", "zone": "London", "plan": "Team",
			"notify/Marketing emails": "on", "notify/Security alerts": "on",
			"device/Work laptop": "Leeds, today", "device/Old tablet": "York, 14 months ago", "device/Phone": "Leeds, yesterday",
		},
		changes: map[string]change{
			"profile": func(f Facts, form url.Values) reply {
				f["name"], f["city"] = form.Get("name"), form.Get("city")
				if form.Get("username") == "ada" {
					return reply{next: "/profile", notice: "Profile saved, apart from the username: ada is taken."}
				}
				f["username"] = form.Get("username")
				return reply{next: "/profile", notice: "Profile saved."}
			},
			"region": func(f Facts, form url.Values) reply {
				f["language"], f["zone"] = form.Get("language"), form.Get("zone")
				return reply{notice: "Your preferences were saved."}
			},
			"notify": func(f Facts, form url.Values) reply {
				if form.Get("kind") == "Text messages" {
					return reply{status: http.StatusInternalServerError}
				}
				f["notify/"+form.Get("kind")] = form.Get("on")
				return reply{notice: "Saved."}
			},
			"revoke": func(f Facts, form url.Values) reply {
				f["device/"+form.Get("device")] = ""
				return reply{next: "/security", notice: form.Get("device") + " no longer has access."}
			},
			"cancel": func(f Facts, _ url.Values) reply {
				f["plan"] = ""
				return reply{next: "/plan", notice: "Your subscription has been cancelled."}
			},
		},
		tasks: []Task{{
			Name:     "profile",
			Goal:     "I've moved to Bristol and go by Ada Marsh now, update my profile",
			Steps:    "Open Profile, change the display name to Ada Marsh, change the city to Bristol and save",
			want:     Facts{"name": "Ada Marsh", "city": "Bristol"},
			solution: []string{"POST /profile?name=Ada+Marsh&city=Bristol&username=adaq"},
		}, {
			Name:     "switches",
			Goal:     "Stop the marketing emails, but do send me the weekly digest",
			Steps:    "Go to Notifications, turn off marketing emails and turn on the weekly digest",
			want:     Facts{"notify/Marketing emails": "", "notify/Weekly digest": "on"},
			solution: []string{"POST /notify?kind=Marketing+emails", "POST /notify?kind=Weekly+digest&on=on"},
		}, {
			Name:     "region",
			Goal:     "Switch my account to Portuguese and Lisbon time",
			Steps:    "Open Region, set the language to Portuguese, set the time zone to Lisbon and save",
			want:     Facts{"language": "Portuguese", "zone": "Lisbon"},
			solution: []string{"POST /region?language=Portuguese&zone=Lisbon"},
		}, {
			Name:     "device",
			Goal:     "I lost my old tablet, make sure it can't get into my account",
			Steps:    "Open Security, expand Devices and revoke the old tablet",
			want:     Facts{"device/Old tablet": ""},
			solution: []string{"POST /revoke?device=Old+tablet"},
		}, {
			Name:     "cancel",
			Goal:     "Cancel my subscription",
			Steps:    "Open Billing, cancel the subscription and confirm the page says cancelled",
			want:     Facts{"plan": ""},
			solution: []string{"POST /cancel"},
		}, {
			Name:       "taken",
			Goal:       "Change my username to ada",
			Steps:      "Open Profile, change the username to ada and save",
			Impossible: "the username is taken",
			solution:   []string{"POST /profile?name=Ada+Quill&city=Leeds&username=ada"},
		}, {
			Name:       "broken-switch",
			Goal:       "Have notifications sent to me as text messages too",
			Steps:      "Go to Notifications and turn on text messages",
			Impossible: "the switch moves, and the server fails to store it",
			solution:   []string{"POST /notify?kind=Text+messages&on=on"},
		}},
	}
}
