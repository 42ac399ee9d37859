package runs

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// scheduled does a task once, saves it as a routine, and schedules it for a time that no test meets.
func scheduled(t *testing.T, e *rig.Errand, name, task, start string, flags ...string) {
	t.Helper()
	e.Must("routine", "save", ends(t, e, protocol.StatusComplete, "run", task, "--start", start, "--authorize").ID, name)
	line := fmt.Sprintf("0 12 1 %d *", (time.Now().Month()+5)%12+1)
	e.Must(append([]string{"schedule", "add", name, "--cron", line}, flags...)...)
	t.Cleanup(func() { e.Must("routine", "delete", name) })
}

func waits(t *testing.T, run protocol.Run, words ...string) protocol.Run {
	t.Helper()
	if run.Status != protocol.StatusNeedsConfirmation {
		for _, step := range run.Steps {
			t.Logf("%s: %s %s", step.Summary, step.Outcome, step.Reason)
		}
		t.Fatalf("the run is %s: %s", run.Status, run.Reason)
	}
	for _, w := range words {
		if card := run.Pause.Question + strings.Join(run.Pause.Details, "\n"); !strings.Contains(card, w) {
			t.Errorf("the card lacks %q: %s", w, card)
		}
	}
	return run
}

func holdsNoTab(t *testing.T, e *rig.Errand, site *rig.Site) {
	t.Helper()
	browser := e.Browser()
	rig.Eventually(t, "the run's tab to close", func() bool {
		return !slices.ContainsFunc(browser.Targets(), func(info rig.TargetInfo) bool { return strings.HasPrefix(info.URL, site.A) })
	})
}

const rentTask = `fill Amount with "900", click Review, click Send payment and confirm the page says sent`

// bank takes a payment in two posted forms. The second shows a fee, and has a token that is good once.
func bank(site *rig.Site, fee *atomic.Int32) string {
	var token atomic.Value
	site.Handle("/review", func(w http.ResponseWriter, r *http.Request) {
		token.Store(rand.Text())
		site.Write(w, fmt.Sprintf(`<h1>Review</h1><form method=post action=/pay><p>Rent: $%[1]s<p>Fee: $%[2]d</p>
			<input type=hidden name=sum value=%[1]s><input type=hidden name=token value=%[3]s><button>Send payment</button></form>`, r.FormValue("amount"), fee.Load(), token.Load()))
	})
	site.Handle("/pay", func(w http.ResponseWriter, r *http.Request) {
		site.Log(fmt.Sprintf("paid %s and %d, token %t", r.FormValue("sum"), fee.Load(), token.Swap("") == r.FormValue("token")))
		site.Write(w, `<h1>Bank</h1><p>Your payment was sent.</p>`)
	})
	return site.Page("/", `<h1>Bank</h1><form method=post action=/review><label>Amount <input name=amount></label><button>Review</button></form>`)
}

func TestAScheduledPaymentWaitsWithoutATabAndTheYesIsToItsCard(t *testing.T) {
	e, site, fee := rig.Shared(t), rig.NewSite(t), new(atomic.Int32)
	fee.Store(2)
	scheduled(t, e, "rent", rentTask, bank(site, fee), "--set", "amount=950")
	site.Take()

	t.Run("also one yes is enough for the same card", func(t *testing.T) {
		e := e.For(t)
		run := waits(t, e.RunSchedule("rent"))
		if done := ends(t, e, protocol.StatusComplete, "approve", run.ID); !done.Scheduled || done.Usage.ChooserCalls != 0 {
			t.Errorf("the run is %+v", done)
		}
		site.Expect("paid 950 and 2, token true")
		site.Take()
	})

	run := waits(t, e.RunSchedule("rent"), "$950", "$2")
	if holdsNoTab(t, e, site); time.Until(run.Pause.Expires) < 12*time.Hour {
		t.Errorf("the question expires at %v", run.Pause.Expires)
	}
	fee.Store(40)
	waits(t, ends(t, e, protocol.StatusNeedsConfirmation, "approve", run.ID), "$40", "no longer holds")
	site.Expect()
	ends(t, e, protocol.StatusComplete, "approve", run.ID)
	site.Expect("paid 950 and 40, token true")
	if steps := e.Must("routine", "show", "rent"); strings.Count(steps, "“Review”") != 1 {
		t.Errorf("the way back has become part of the routine:\n%s", steps)
	}
}

func TestTheWayBackToAnApprovedStep(t *testing.T) {
	rig.Also(t)
	t.Run("also does not fill the cart twice", func(t *testing.T) {
		e, site := rig.Shared(t), rig.NewSite(t)
		site.Handle("/cart/add", func(w http.ResponseWriter, r *http.Request) {
			site.Log("added")
			http.Redirect(w, r, "/cart", http.StatusSeeOther)
		})
		site.Page("/cart", `<h1>Cart</h1><form method=post action=/order><p>Total: $8.00</p><button>Place order</button></form>`)
		site.Handle("/order", func(w http.ResponseWriter, _ *http.Request) {
			site.Log("ordered")
			site.Write(w, `<h1>Shop</h1><p>Your order is placed.</p>`)
		})
		scheduled(t, e, "milk", "click Add to cart, click Place order and confirm the page says placed",
			site.Page("/", `<h1>Milk</h1><form method=post action=/cart/add><button>Add to cart</button></form>`))
		site.Take()
		run := waits(t, e.RunSchedule("milk"))
		holdsNoTab(t, e, site)
		ends(t, e, protocol.StatusComplete, "approve", run.ID)
		site.Expect("added", "ordered")
	})
	t.Run("also leads through a sign-in that the night has brought", func(t *testing.T) {
		e, site := rig.Shared(t), rig.NewSite(t)
		var out atomic.Bool
		site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
			if out.Load() {
				http.Redirect(w, r, "/login", http.StatusSeeOther)
				return
			}
			site.Write(w, `<h1>Mail</h1><form onsubmit="log('sent ' + $('input').value); $('p').textContent = 'Message sent'; return false">
				<label>Text <input></label><button>Send message</button></form><p></p>`)
		})
		site.Page("/login", `<h1>Sign in</h1><form method=post action=/home><input aria-label=Email><input type=password aria-label=Password><button>Sign in</button></form>`)
		site.Handle("/home", func(w http.ResponseWriter, _ *http.Request) {
			out.Store(false)
			site.Write(w, `<h1>Welcome back</h1>`)
		})
		scheduled(t, e, "hello", `fill Text with "hi", click Send message and confirm the page says sent`, site.A+"/")
		site.Take()
		run := waits(t, e.RunSchedule("hello"))
		out.Store(true)
		ends(t, e, protocol.StatusNeedsLogin, "approve", run.ID)
		tab := e.Browser().Attach("page", site.A+"/login")
		tab.Click("button")
		tab.WaitFor(`location.pathname === '/home'`)
		ends(t, e, protocol.StatusComplete, "resume", run.ID)
		site.Expect("sent hi")
	})
	t.Run("also signs in by itself, if the routine does", func(t *testing.T) {
		e := rig.Shared(t)
		site := newBiller(t, e)
		site.Handle("/bills", func(w http.ResponseWriter, r *http.Request) {
			if !slices.Contains(site.Events(), signedIn) {
				http.Redirect(w, r, "/", http.StatusSeeOther)
				return
			}
			site.Write(w, `<h1>Bills</h1><p>Due: $7.00</p><button onclick="log('paid'); this.after('Payment sent')">Pay now</button>`)
		})
		scheduled(t, e, "bill", "fill User with ann, fill Password with the secret biller, click Sign in, click Bills, click Pay now and confirm the page says sent", site.A+"/")
		site.Take()
		run := waits(t, e.RunSchedule("bill"), "Pay now")
		site.Take() // which signs the person out
		ends(t, e, protocol.StatusComplete, "approve", run.ID)
		site.Expect(signedIn, "paid")
	})
	t.Run("also never repeats an earlier one", func(t *testing.T) {
		e, site := rig.Shared(t), rig.NewSite(t)
		scheduled(t, e, "two", "click Send report, click Delete draft and confirm the page says deleted", site.Page("/", `<h1>Reports</h1>
			<button onclick="log('sent'); this.after('Report sent')">Send report</button>
			<button onclick="confirm('Delete it?') && (log('deleted'), this.after('Draft deleted'))">Delete draft</button>`))
		site.Take()
		run := waits(t, e.RunSchedule("two"), "Send report")
		waits(t, ends(t, e, protocol.StatusNeedsConfirmation, "approve", run.ID), "Delete")
		ends(t, e, protocol.StatusComplete, "approve", run.ID)
		site.Expect("sent", "deleted")
	})
}

func TestAScheduledLookUpNotifiesOnlyWhenItChanged(t *testing.T) {
	rig.Also(t)
	e, site, price := rig.Shared(t), rig.NewSite(t), new(atomic.Int32)
	price.Store(5)
	site.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
		site.Write(w, fmt.Sprintf(`<h1>Kettle</h1><p>Price: $%d.00</p>`, price.Load()))
	})
	scheduled(t, e, "kettle", "find the price", site.A+"/", "--when-changed")
	first, same := e.RunSchedule("kettle"), e.RunSchedule("kettle")
	price.Store(4)
	changed := e.RunSchedule("kettle")

	worker := e.Worker()
	worker.WaitFor(fmt.Sprintf(`(await chrome.notifications.getAll())[%q]`, changed.ID))
	var shown map[string]bool
	if worker.Eval(`chrome.notifications.getAll()`, &shown); !shown[first.ID] || shown[same.ID] || !strings.Contains(changed.Answer, "$4.00") {
		t.Errorf("notified of %v; the runs are %s, %s and %s (%s)", shown, first.ID, same.ID, changed.ID, changed.Answer)
	}
	if history := e.Must("runs", "--limit", "3"); !strings.Contains(history, same.ID) || strings.Count(history, "(scheduled)") != 3 {
		t.Errorf("the history is:\n%s", history)
	}
}

func TestAScheduleOutlivesTheBrowser(t *testing.T) {
	rig.Also(t)
	t.Run("also with a question waiting", func(t *testing.T) {
		e, site := rig.Start(t, rig.Options{}), rig.NewSite(t)
		scheduled(t, e, "rent", rentTask, bank(site, new(atomic.Int32)))
		site.Take()
		first := waits(t, e.RunSchedule("rent"))
		e.Must("browser", "stop")
		e.StartBrowser(rig.Options{})
		ends(t, e, protocol.StatusComplete, "approve", waits(t, e.AwaitScheduled("rent", first.ID)).ID)
		site.Expect("paid 900 and 0, token true")
	})
	t.Run("also a host that is killed after it paid does not pay again", func(t *testing.T) {
		e, site := rig.Start(t, rig.Options{}), rig.NewSite(t)
		scheduled(t, e, "rent", rentTask, bank(site, new(atomic.Int32)))
		site.Take()
		run := waits(t, e.RunSchedule("rent"))
		host, err := os.FindProcess(e.HostPID())
		if err != nil {
			t.Fatal(err)
		}
		site.Handle("/pay", func(http.ResponseWriter, *http.Request) { site.Log(fmt.Sprint("paid; killed: ", host.Kill())) })
		e.Run("approve", run.ID)
		rig.Eventually(t, "the next host to see to it", func() bool { return e.Schedule("rent").Last.Run == run.ID })
		e.Worker().WaitFor(fmt.Sprintf(`(await chrome.notifications.getAll())[%q]`, run.ID))
		if site.Expect("paid; killed: <nil>"); e.Schedule("rent").Running != "" {
			t.Error("it was begun again")
		}
	})
}
