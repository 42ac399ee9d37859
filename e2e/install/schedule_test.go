package install

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestTwoProfilesShareTheSchedules(t *testing.T) {
	t.Run("also each runs once, on the minute, and in its own profile if it has one", func(t *testing.T) {
		e, site := rig.NewHome(t), rig.NewSite(t)
		start := func(name string) func() {
			return launch(t, install(t, e, name), "--load-extension="+extensionPath(e), "--user-agent="+name)
		}
		quit := start("work")
		awaitBrowsers(t, e, 1)
		for _, name := range []string{"any", "mine"} {
			site.Handle("/"+name, func(w http.ResponseWriter, r *http.Request) {
				site.Log(fmt.Sprint(name, " ", name == "any" || r.UserAgent() == "home"))
				site.Write(w, `<h1>Kettle</h1><p>Price: $5.00</p>`)
			})
			var run protocol.Run
			e.JSON(&run, "run", "find the price", "--start", site.A+"/"+name)
			e.Must("routine", "save", run.ID, name)
		}
		quit()
		awaitBrowsers(t, e, 0)
		site.Take()

		e.Must("schedule", "add", "any", "--cron", "@yearly")
		start("work")
		start("home")
		awaitBrowsers(t, e, 2)
		if r := e.Run("schedule", "add", "mine", "--cron", "* * * * *"); r.Code != 2 {
			t.Errorf("with no browser named: %+v", r)
		}
		e.Oversleep("any")
		e.Must("schedule", "add", "mine", "--cron", "@yearly", "--browser", "home") // this wakes both hosts
		rig.Eventually(t, "the missed run", func() bool { return e.Schedule("any").Last.Status == protocol.StatusComplete })
		var added struct{ Next time.Time }
		e.JSON(&added, "schedule", "add", "mine", "--cron", "* * * * *", "--browser", "home", "--replace")
		time.Sleep(time.Until(added.Next)) // the real clock is what is tested
		site.Expect("any true", "mine true")
	})
}
