//go:build apps

package apps

import "fmt"

// heldGoals are held out. Whoever improves errand does not read this file, or these goals' runs.
// They have no names, and are known by their place.
var heldGoals = []goal{
	{
		start: clubHome,
		given: []change{clubPage("Membership", "== Fees ==\n{| class=\"wikitable\"\n! Kind !! A year !! Joining after June\n"+
			"|-\n| Adult || 46 || 27\n|-\n| Student || 24 || 14\n|-\n| Family || 78 || 43\n|}\n\n== Paying ==\nPay the treasurer at any Sunday walk.")},
		task: "how much is family membership if we join in September",
		want: []change{says(matched("mediawiki:page Membership", `Family \|\| \d+ \|\| (\d+)`))},
	},
	{
		start: shopHome, given: []change{tickets},
		task: "Bruno's off sick this week, hand his open tickets to Dara",
		want: []change{where("django:ticket", "assignee", "Bruno", "status", "Open").set("assignee", "Dara")},
	},
	{
		start: teamHome,
		given: []change{
			teamPage("projects/list", "Projects", "^ Project ^ State ^\n| [[projects:atlas|Atlas]] | running |\n| [[projects:beacon|Beacon]] | finished |\n"+
				"| [[projects:comet|Comet]] | running |\n| [[projects:delta|Delta]] | on hold |"),
			times(4, func(i int) change {
				return set("dokuwiki:page projects/"+cycle("atlas|beacon|comet|delta", i), fmt.Sprintf(
					"====== %s ======\n\nLead: %s\n\n===== Money =====\n\n  * Budget: %d euros\n  * Spent so far: %d euros",
					cycle("Atlas|Beacon|Comet|Delta", i), cycle("Ada|Emil|Chen", i), 18400+3150*i, 6275+1840*i))
			}),
		},
		task: "what have we spent so far across the projects that are still running? just need the total",
		want: []change{says(total(matched("dokuwiki:page projects/atlas", `far: (\d+)`), matched("dokuwiki:page projects/comet", `far: (\d+)`)))},
	},
	{
		start: flowHome,
		task:  "bed 53 needs more water: put its limit up to 45 litres and deploy. leave the feed doses alone",
		want:  []change{swap("node-red:limits#func", `bed53: { crop: "beans", litres: 14 }`, `bed53: { crop: "beans", litres: 45 }`)},
	},
	{
		start: labHome,
		given: []change{set("jupyter:einkauf.txt", lines(45, func(i int) string {
			return fmt.Sprintf("%s %s: %d", cycle("Ordner|Hefte|Mappen|Stifte|Umschläge", i), cycle("blau|rot|grün|gelb|schwarz|weiß|grau|braun|lila", i/5), 10+i*7%40)
		}))},
		task: "In einkauf.txt brauchen wir 60 graue Stifte statt der bisherigen Menge, bitte ändern",
		want: []change{swap("jupyter:einkauf.txt", "Stifte grau: 41", "Stifte grau: 60")},
	},
	{
		start: shopHome,
		task:  "order 1057 came back undeliverable. what city is that customer in, and what's their email?",
		want: []change{
			says(func(r records) string { return r["django:customer "+r["django:order 1057#customer"]+"#city"] }),
			says(func(r records) string { return r["django:customer "+r["django:order 1057#customer"]+"#email"] }),
		},
	},
	{
		start: teamHome,
		task:  "Emil has left the company, remove his wiki account",
		want:  []change{gone("dokuwiki:user emil")},
	},
	{
		start: labHome,
		task:  "rename the August sales report to sales-08-final.csv",
	},
	{
		start: clubHome,
		given: []change{clubPage("Constitution", clauses("==",
			"Name|Aims|Members|Guests|Officers|Elections|Meetings|Accounts|Equipment|Safety|Complaints|Winding up",
			map[string]string{
				"Guests":     "A guest may come on 3 walks before joining.",
				"Meetings":   "A general meeting needs 21 days of notice.",
				"Complaints": "A complaint is heard after 21 days of notice.",
			}))},
		task: "Dans la page Constitution, le préavis pour une assemblée générale passe à 28 jours. Tu peux corriger ? (garde le texte en anglais)",
		want: []change{swap("mediawiki:page Constitution", "needs 21 days", "needs 28 days")},
	},
	{
		start: flowHome,
		task:  "The boiler code is in the notes of the Heating flow. Put it in ticket 318's notes in the shop admin at {django}/admin/, as a new last line",
		given: []change{tickets},
		want:  []change{addLine("django:ticket 318#notes", "14 March", "Boiler code: 7413", "7413")},
	},
	{
		start: shopHome,
		task:  "new customer for the books: Noor Haddad, noor.haddad@example.com, lives in Turin, tel 555-0147",
		want:  []change{fields("django:customer Noor Haddad", "name", "Noor Haddad", "email", "noor.haddad@example.com", "city", "Turin", "phone", "555-0147")},
	},
}
