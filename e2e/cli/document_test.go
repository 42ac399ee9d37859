package cli

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/internal/timeout"
)

const orders = "Order;City\n17;Bonn\n\n7;Bern\n"

func ordersFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "orders.csv")
	if err := os.WriteFile(path, []byte(orders), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFileIsReadWithNoBrowserAndWithinATimeLimit(t *testing.T) {
	e, path := rig.NewHome(t), ordersFile(t)
	if got, want := e.Must("read", "--file", path, "--query", "7"), "file "+path+"\n| 1: Order\tCity\n| 4: 7\tBern\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	e.Shorten(timeout.Document, time.Microsecond)
	if r := e.Run("read", "--file", path); r.Code != 1 || !strings.Contains(r.Stderr, "takes longer than the limit") {
		t.Errorf("%+v", r)
	}
}

func TestMCPReadsOnlyTheFilesThatItDownloaded(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	site.Handle("/orders.csv", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/csv")
		_, _ = io.WriteString(w, orders)
	})
	url := site.Page("/", `<a href=/orders.csv>Orders</a>`)
	c := connect(t, e, "plain", "--allow-site", site.A)
	saved := func(result event) string {
		return regexp.MustCompile(`/[^"\n]*/Downloads/[^"\n]*?\.csv`).FindString(result.Text)
	}

	page := c.call("act", object{"op": "open", "url": url}, "Orders").Text
	own := saved(c.call("act", object{"op": "download", "ref": refIn(t, page, "Orders")}, "confirmed download"))
	c.call("read", object{"file": own, "query": "bern"}, "| 4: 7\tBern")
	ofItsRun := saved(c.call("run", object{"task": "download Orders and find the city of order 17", "start": url}, "row 2 of file://"))
	c.call("read", object{"file": ofItsRun}, "Bonn")
	c.call("read", object{"file": ordersFile(t)}, "out_of_scope")
	c.call("screenshot", object{"file": ordersFile(t)}, "out_of_scope")
}
