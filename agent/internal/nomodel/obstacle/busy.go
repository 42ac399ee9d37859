package obstacle

import (
	"strings"

	"errand/agent/internal/nomodel/words"
)

// SaysBusy reports whether a line says that its page is at work. A sentence that was there before the last action,
// such as "Deleting is permanent", does not, and "Processing" in an old row is the state of some other order.
func SaysBusy(line string, isNew bool) bool {
	const mostWords = 8
	w := words.Split(line)
	isStatus := !strings.HasSuffix(line, ".") && (len(w) <= 2 || words.Loading.In(w)) || strings.HasSuffix(line, "...") || strings.HasSuffix(line, "…")
	return len(w) <= mostWords && (words.Busy.In(w) || words.Loading.In(w)) && (isNew || isStatus && !strings.Contains(line, "\t"))
}
