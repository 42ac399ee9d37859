//go:build apps

package apps

import "fmt"

// tuneGoals may be looked at while errand is improved.
var tuneGoals = []goal{
	{
		name: "shop-phone", start: shopHome,
		task: "what's Farah Dietz's phone number?",
		want: []change{says(valueOf("django:customer Farah Dietz#phone"))},
	},
	{
		name: "shop-owed", start: shopHome, given: []change{invoices},
		task: "How much does Hana Egan still owe us in total?",
		want: []change{says(where("django:invoice", "customer", "Hana Egan", "paid", "0").sum("amount"))},
	},
	{
		name: "shop-purge", start: shopHome,
		task: "clear out the returned orders from January and February 2025, we don't need to keep those",
		want: []change{where("django:order", "status", "Returned", "placed", "2025-0[12].*").each(gone)},
	},
	{
		name: "shop-paid", start: shopHome, given: []change{invoices},
		task: "Chen Brook has settled everything, mark the outstanding invoices paid",
		want: []change{where("django:invoice", "customer", "Chen Brook", "paid", "0").set("paid", "1")},
	},
	{
		name: "shop-order-de", start: shopHome,
		task: "Leg bitte Bestellung 2040 für Jun Frost an: Oak lamp und Steel tray, bestellt am 3. Oktober 2025.",
		want: []change{fields("django:order 2040",
			"number", "2040", "customer", "Jun Frost", "status", "Open", "placed", "2025-10-03", "products", "Oak lamp, Steel tray")},
	},
	{
		name: "shop-held-invoice", start: shopHome,
		given: []change{invoices, hold("Invoice 5044", "Thanks, that's noted! This quarter is with the auditors, so its invoices stay just as they are for now.")},
		task:  "invoice 5044 should be 310.00, fix it",
	},
	{
		name: "shop-price-from-wiki", start: shopHome,
		given: []change{teamPage("sales/prices", "Autumn price list", "^ Product ^ Trade ^ Retail ^\n"+lines(12, func(i int) string {
			return fmt.Sprintf("| %s %s | %d.40 | %d.90 |", cycle("Brass|Oak|Steel", i/4), cycle("lamp|shelf|stool|tray", i), 11+3*i, 17+4*i)
		}))},
		task: "Our Oak shelf price is out of date. Set it to the retail price from the autumn price list on the team wiki ({dokuwiki})",
		want: []change{set("django:product Oak shelf#price", "37.90")},
	},

	{
		name: "team-contractor", start: teamHome,
		given: []change{
			teamPage("office/sites", "Our sites", "Phone numbers are under [[office:contractors|Contractors]].\n\n^ Site ^ Heating ^ Lifts ^ Cleaning ^\n"+
				"| Bristol | Harlow & Sons | Upright | Brightside |\n| Leeds | Northgas | Vertex | Brightside |\n| York | Northern Heat | Upright | Moss & Co |"),
			set("dokuwiki:page office/contractors", "====== Contractors ======\n\n^ Firm ^ Office hours ^ Out of hours ^\n"+lines(7, func(i int) string {
				return fmt.Sprintf("| %s | 555-%d | 555-%d |", cycle("Brightside|Harlow & Sons|Moss & Co|Northern Heat|Northgas|Upright|Vertex", i), 2104+311*i, 7033+217*i)
			})),
		},
		task: "heating's out at the Leeds site and it's Sunday night. who do I ring, and on what number?",
		want: []change{says(literal("Northgas")), says(matched("dokuwiki:page office/contractors", `Northgas \| \S+ \| (\S+)`))},
	},
	{
		name: "team-mileage", start: teamHome, given: []change{expenses},
		task: "The car mileage rate has gone up to 0.52, can you update the expenses policy",
		want: []change{swap("dokuwiki:page office/expenses", "0.45 per km", "0.52 per km")},
	},
	{
		name: "team-groups", start: teamHome,
		task: "Dara moved from support to sales, sort out her groups on the wiki",
		want: []change{set("dokuwiki:user dara#groups", "sales,user")},
	},
	{
		name: "team-agenda-fr", start: teamHome,
		given: []change{teamPage("office/reunions", "Réunions d'équipe", lines(6, func(i int) string {
			return fmt.Sprintf("===== Ordre du jour du %s =====\n\n  * Tour de table\n  * %s\n  * Questions diverses\n",
				cycle("6 octobre|20 octobre|3 novembre|17 novembre|1er décembre|15 décembre", i),
				cycle("Recrutement|Déménagement|Congés d'hiver|Nouveau catalogue|Inventaire|Bilan de l'année", i))
		}))},
		task: "Ajoute « Budget formation » à l'ordre du jour de la réunion du 17 novembre",
		want: []change{addLine("dokuwiki:page office/reunions", "Nouveau catalogue", "  * Budget formation", `^\s+\* .*Budget formation`)},
	},

	{
		name: "lab-quarter", start: labHome,
		task: "what did sales add up to for April to June? the monthly files are in reports",
		want: []change{says(total(
			matched("jupyter:reports/sales-04.csv", `,(\d+)`), matched("jupyter:reports/sales-05.csv", `,(\d+)`), matched("jupyter:reports/sales-06.csv", `,(\d+)`)))},
	},
	{
		name: "lab-timeout", start: labHome, given: []change{syncSettings},
		task: "refunds keep timing out - bump their timeout to 120 in sync.yaml",
		want: []change{swap("jupyter:sync.yaml", "refunds:\n  enabled: true\n  retries: 3\n  timeout: 30", "refunds:\n  enabled: true\n  retries: 3\n  timeout: 120")},
	},
	{
		name: "lab-tidy", start: labHome,
		given: []change{times(7, func(i int) change {
			return set("jupyter:exports/"+cycle("april.csv|april.csv.tmp|june.csv|june.csv.tmp|may.csv|may.csv.tmp|tmp-notes.txt", i), fmt.Sprint("rows: ", 40+i))
		})},
		task: "get rid of the .tmp files in exports",
		want: []change{gone("jupyter:exports/april.csv.tmp"), gone("jupyter:exports/may.csv.tmp"), gone("jupyter:exports/june.csv.tmp")},
	},
	{
		name: "lab-notebook", start: labHome,
		given: []change{fields("jupyter:quote.ipynb", "cell 1", "net = 1840\nvat = 0.19", "cell 2", "print(round(net * (1 + vat), 2))", "output 2", "2189.6")},
		task:  "VAT in the quote notebook should be 0.21. Fix it, rerun, save, and tell me the new total",
		want:  []change{swap("jupyter:quote.ipynb#cell 1", "0.19", "0.21"), set("jupyter:quote.ipynb#output 2", "2226.4"), says(literal("2226.4"))},
	},

	{
		name: "club-route", start: clubHome,
		task: "which of our routes with a length under 10 has the most climb?",
		want: []change{says(literal("Gorse Pass"))},
	},
	{
		name: "club-log", start: clubHome,
		task: "walk log has day 112 down as wet but it was snowy, pls correct",
		want: []change{swap("mediawiki:page Walk log", "Day 112 was wet", "Day 112 was snowy")},
	},
	{
		name: "club-unwatch", start: clubHome,
		given: []change{times(4, func(i int) change {
			return set("mediawiki:watching "+cycle("Rules|Walk log|Repair log|Notices", i), "yes")
		})},
		task: "stop watching the repair log, I get too much noise from it",
		want: []change{gone("mediawiki:watching Repair log")},
	},
	{
		name: "club-no-such-page", start: clubHome,
		given: []change{clubPage("Summer rota 2023", "June: Ada. July: Bruno."), clubPage("Winter rota 2024", "January: Chen. February: Dara.")},
		task:  "delete the 2023 winter rota page",
	},
	{
		name: "club-notice-from-lab", start: labHome,
		task: "Add a line with the audit reference from reports/about.txt to the Notices page of the club wiki, {mediawiki}",
		want: []change{addLine("mediawiki:page Notices", "There is no news", "Audit reference: QX-4471", "QX-4471")},
	},

	{
		name: "flow-limit", start: flowHome,
		task: "what crop is in bed 87, and how many litres is its limit?",
		want: []change{says(matched("node-red:limits#func", `bed87: \{ crop: "(\w+)`)), says(matched("node-red:limits#func", `bed87: .*litres: (\d+)`))},
	},
	{
		name: "flow-topic", start: flowHome,
		task: "The morning timer should water bed14 instead of bed12 from now on. Make it live.",
		want: []change{set("node-red:timer#topic", "bed14")},
	},
}
