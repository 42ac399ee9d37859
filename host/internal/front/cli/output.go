package cli

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"errand/host/internal/front/render"
)

// print writes a command's result to stdout: the value under --json, which must
// be an object, and otherwise the text. Call it once.
func (a *app) print(value any, text string) error {
	if a.json {
		var err error
		if text, err = render.JSON(value); err != nil {
			return err
		}
	}
	if text == "" {
		return nil
	}
	_, err := fmt.Fprintln(a.stdout, strings.TrimRight(text, "\n"))
	return err
}

// printList prints rows in columns. With no rows, it writes none to stderr.
func (a *app) printList(value any, rows [][]string, none string) error {
	if len(rows) == 0 && !a.json {
		a.note("%s", none)
	}
	return a.print(value, aligned(rows))
}

// aligned lays rows out in columns.
func aligned(rows [][]string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	w.Flush()
	return out.String()
}

// note writes a line of progress to stderr.
func (a *app) note(format string, args ...any) {
	fmt.Fprintf(a.stderr, format+"\n", args...)
}

// interactive reports whether a person is there to read a question and answer it.
func (a *app) interactive() bool { return isTerminal(a.stdin) && isTerminal(a.stderr) }

// style returns the style for text that goes to the stream.
func style(stream any) render.Style {
	// The old Windows console prints colour codes as they are.
	capable := os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
	return render.Style{Color: capable && os.Getenv("NO_COLOR") == "" && isTerminal(stream)}
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
