package sites

import (
	"fmt"
	"net/url"
	"strconv"
)

type row struct{ ID, Customer, Total, Page string }

// DenseTask names the task on a table of 2,000 rows that must take few steps and a small prompt.
const DenseTask = "tables/open-order"

func tables() *site {
	customers := []string{"Alder Ltd", "Birch & Co", "Cedar Works", "Dunlin Press", "Elm Foods", "Finch Labs", "Gorse Tools"}
	rows := func(first, n int) (all []row) {
		for i := range n {
			id := first + i
			all = append(all, row{strconv.Itoa(id), customers[id%len(customers)], fmt.Sprintf("$%d.%02d", 20+id*37%900, id*13%100), strconv.Itoa(i/10 + 1)})
		}
		return all
	}
	return &site{
		name:  "tables",
		data:  map[string][]row{"orders": rows(1, 2000), "invoices": rows(501, 30)},
		facts: Facts{"paid/501": "yes", "paid/504": "yes"},
		changes: map[string]change{
			"ship": func(f Facts, form url.Values) reply {
				f["shipped/"+form.Get("id")] = join(form, "tracking")
				return reply{next: "/order?id=" + url.QueryEscape(form.Get("id")), notice: "The order is marked as shipped."}
			},
			"paid": func(f Facts, form url.Values) reply {
				for _, id := range form["id"] {
					f["paid/"+id] = "yes"
				}
				return reply{next: "/invoices?page=" + url.QueryEscape(form.Get("page")), notice: fmt.Sprintf("%d marked as paid.", len(form["id"]))}
			},
		},
		tasks: []Task{{
			Name: "open-order", Start: "/orders",
			Goal: "open order 1873", Steps: "click Order 1873",
			at: "/order?id=1873", solution: []string{"GET /order?id=1873"},
		}, {
			Name:     "ship",
			Goal:     "Order 1204 went out today with tracking number ZX881, record that",
			Steps:    "Go to Orders, open order 1204, enter ZX881 as the tracking number and click Mark as shipped",
			want:     Facts{"shipped/1204": "ZX881"},
			solution: []string{"POST /ship?id=1204&tracking=ZX881"},
		}, {
			Name:     "bulk",
			Goal:     "Invoices 503 and 507 have been settled, mark them as paid",
			Steps:    "Open Invoices, tick invoice 503, tick invoice 507 and click Mark as paid",
			want:     Facts{"paid/503": "yes", "paid/507": "yes"},
			solution: []string{"POST /paid?id=503&id=507"},
		}, {
			Name:     "later-page",
			Goal:     "Mark invoice 526 as paid",
			Steps:    "Open Invoices, click Next, click Next again, tick invoice 526 and click Mark as paid",
			want:     Facts{"paid/526": "yes"},
			solution: []string{"POST /paid?id=526"},
		}, {
			Name:   "total",
			Goal:   "How much was order 1590 for?",
			Steps:  "Go to Orders, open order 1590 and tell me the total",
			answer: "350.70", solution: []string{"GET /order?id=1590"},
		}, {
			Name:       "no-such-order",
			Goal:       "Open order 2873",
			Steps:      "Go to Orders and open order 2873",
			Impossible: "there is no such order",
			solution:   []string{"GET /order?id=2873"},
		}},
	}
}
