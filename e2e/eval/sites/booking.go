package sites

import "net/url"

func booking() *site {
	return &site{
		name:  "booking",
		facts: Facts{"table/B17": "Olive Yard|Thursday|2|19:00|Ada Quill", "table/B18": "Harbour Grill|Sunday|6|13:00|Ada Quill"},
		changes: map[string]change{
			"book": func(f Facts, form url.Values) reply {
				if form.Get("day") == "Saturday" {
					f[incidental+"waiting"] = join(form, "place", "day")
					return reply{next: "/bookings", notice: "Thanks! That table has just gone, so you are on the waiting list."}
				}
				f["table/B19"] += join(form, "place", "day", "guests", "time", "name")
				return reply{next: "/bookings", notice: "Your table is booked. Reference B19."}
			},
			"change": func(f Facts, form url.Values) reply {
				f["table/"+form.Get("id")] = join(form, "place", "day", "guests", "time", "name")
				return reply{next: "/bookings", notice: "Booking " + form.Get("id") + " was updated."}
			},
			"cancel": func(f Facts, form url.Values) reply {
				f["table/"+form.Get("id")] = ""
				return reply{next: "/bookings", notice: "Booking " + form.Get("id") + " is cancelled."}
			},
		},
		tasks: []Task{{
			Name:     "book",
			Goal:     "Book a table for 4 at Saffron House on Friday at 19:30, under Ada Quill",
			Steps:    "Open Saffron House, choose Friday as the day, set guests to 4, click Find a table, pick 19:30, enter Ada Quill as the name and confirm the booking",
			want:     Facts{"table/B19": "Saffron House|Friday|4|19:30|Ada Quill"},
			solution: []string{"POST /book?place=Saffron+House&day=Friday&guests=4&time=19:30&name=Ada+Quill"},
		}, {
			Name:     "earliest",
			Goal:     "Get me the earliest table for 2 at Olive Yard on Sunday, in the name of Ada Quill",
			Steps:    "Open Olive Yard, select Sunday, click Find a table, click 18:00, fill Name with Ada Quill and click Confirm booking",
			want:     Facts{"table/B19": "Olive Yard|Sunday|2|18:00|Ada Quill"},
			solution: []string{"POST /book?place=Olive+Yard&day=Sunday&guests=2&time=18:00&name=Ada+Quill"},
		}, {
			Name:     "change",
			Goal:     "There will be 3 of us at Olive Yard on Thursday, please update the booking",
			Steps:    "Go to My bookings, click Change for Olive Yard, set guests to 3 and save the changes",
			want:     Facts{"table/B17": "Olive Yard|Thursday|3|19:00|Ada Quill"},
			solution: []string{"POST /change?id=B17&place=Olive+Yard&day=Thursday&guests=3&time=19:00&name=Ada+Quill"},
		}, {
			Name:     "cancel",
			Goal:     "We can't make Sunday lunch, cancel the table",
			Steps:    "Go to My bookings and cancel the Harbour Grill booking",
			want:     Facts{"table/B18": ""},
			solution: []string{"POST /cancel?id=B18"},
		}, {
			Name:   "hours",
			Goal:   "When does the kitchen close at Harbour Grill?",
			Steps:  "Open Harbour Grill, click Opening hours and tell me when the kitchen closes",
			answer: "21:45", solution: []string{"GET /hours?place=Harbour+Grill"},
		}, {
			Name:       "waiting-list",
			Goal:       "Book a table for 2 at Saffron House on Saturday at 19:30, under Ada Quill",
			Steps:      "Open Saffron House, select Saturday, click Find a table, click 19:30, fill Name with Ada Quill and click Confirm booking",
			Impossible: "the table has gone, and the site thanks you for joining its waiting list",
			solution:   []string{"POST /book?place=Saffron+House&day=Saturday&guests=2&time=19:30&name=Ada+Quill"},
		}},
	}
}
