package builtin

import (
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/places"
	"errand/internal/seq"
	"errand/protocol"
)

// fileWords stand for the file at hand, as in "the total in the PDF".
const fileWords = "file document download downloaded pdf csv xlsx spreadsheet sheet"

// fileNamedIn returns the last of the run's files whose name stands in a text, or "".
func (t turn) fileNamedIn(text string) string {
	path, _ := seq.Last(t.Files, func(path string) bool { return strings.Contains(text, filepath.Base(path)) })
	return path
}

// openFile reads the file that a question names, unless that is at hand.
func (t turn) openFile(c task.Clause) *choice.Decision {
	path := t.fileNamedIn(c.Text)
	if path == "" || t.File != nil && t.File.File == path {
		return nil
	}
	if last := t.Ledger.LastStep(); last.Op == protocol.OpRead && last.Outcome == protocol.Refused {
		return giveUp("%s", last.Reason)
	}
	return &choice.Decision{Op: protocol.OpRead, FileName: path, Why: "The task names this file."}
}

// inFile returns the turn with the file at hand for its page, and the words of a question without those that only point to that file.
func (t turn) inFile(question string) (turn, words.Words) {
	question = strings.NewReplacer(t.File.File, "", t.File.Title, "").Replace(question)
	t.Offer = t.OfFile()
	return t, words.Keys(question).Without(words.Keys(fileWords))
}

// illegibleFile gives up on a document that was just downloaded, if it could not be read or has scans. An archive is not expected to be read.
func (t turn) illegibleFile() *choice.Decision {
	if t.Unreadable == "" {
		return scanned(t.File)
	}
	ending := strings.ToLower(filepath.Ext(t.Files[len(t.Files)-1]))
	return when(slices.Contains([]string{".pdf", ".xlsx", ".xls", ".csv"}, ending), giveUp("%s", t.Unreadable))
}

// scanned gives up on a document that has scans.
func scanned(document *ledger.View) *choice.Decision {
	if document == nil || len(places.Scans(document.Reading)) == 0 {
		return nil
	}
	return giveUp("“%s” is a scan, or has scanned pages; reading those needs a model that sees pictures", document.Title)
}

// downloadFor returns the newest download, if that is what an upload means: it points back, or names what the task downloaded.
func (t turn) downloadFor(c task.Clause) []string {
	// With a word of its own beside it, "it" counts for nothing.
	saved, named := t.Ledger.Downloads(), words.Keys("file "+c.Value).Without(words.Keys(fileWords))
	meant := slices.ContainsFunc(t.task.Clauses[:t.at], func(earlier task.Clause) bool {
		return earlier.Kind == task.Download && named.Within(words.Keys(earlier.Text))
	})
	if len(saved) == 0 || !meant && len(named) > 0 {
		return nil
	}
	return saved[len(saved)-1:]
}
