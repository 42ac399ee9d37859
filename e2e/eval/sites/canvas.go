package sites

import "net/url"

// canvas is a planning board that is drawn by pages/board.js, with no element for any card or column.
func canvas() *site {
	return &site{
		name:  "canvas",
		facts: Facts{"card/Logo": "To do", "card/Budget": "To do", "card/Survey": "Doing"},
		changes: map[string]change{
			"move": func(f Facts, form url.Values) reply {
				f["card/"+form.Get("card")] = form.Get("column")
				return reply{notice: form.Get("card") + " moved to " + form.Get("column") + "."}
			},
			"flag": func(f Facts, form url.Values) reply {
				if form.Get("card") == "" {
					return reply{notice: "Select a card first."}
				}
				f["flag/"+form.Get("card")] = "yes"
				return reply{notice: form.Get("card") + " is flagged."}
			},
		},
		tasks: []Task{{
			Name:     "drag",
			Goal:     "The survey is finished, move its card to Done on the launch board",
			Steps:    "Open the Launch board and drag the Survey card to the Done column",
			want:     Facts{"card/Survey": "Done"},
			solution: []string{"POST /move?card=Survey&column=Done"},
		}, {
			Name:     "flag",
			Goal:     "Flag the budget card on the launch board",
			Steps:    "Open the Launch board, click the Budget card and click Flag",
			want:     Facts{"flag/Budget": "yes"},
			solution: []string{"POST /flag?card=Budget"},
		}},
	}
}
