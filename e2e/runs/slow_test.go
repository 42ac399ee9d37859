package runs

import (
	"net/http"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestARunWaitsOutAPageThatIsBusyForLongerThanACommandMayTake(t *testing.T) {
	rig.Also(t)
	t.Parallel() // it mostly waits
	e, site := rig.Shared(t), rig.NewSite(t)
	site.Handle("/report", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(10 * time.Second):
		case <-r.Context().Done():
		}
	})
	// A synchronous request stops the page as a long script does, and leaves the processor to other tests.
	url := site.Page("/", `<button onclick="log('clicked'); setTimeout(work, 50)">Show report</button><p></p><script>function work() {
		const request = new XMLHttpRequest; request.open('GET', '/report', false); request.send();
		$('p').innerHTML = 'Total: 42 <a href=#more>More</a>' }</script>`)
	ends(t, e, protocol.StatusComplete, "run", "click Show report and confirm the page says Total: 42", "--start", url)
	site.Expect("clicked")
}
