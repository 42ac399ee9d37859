// Package routine keeps complete runs in a form that can be replayed: their
// steps with locators in place of refs, in readable JSON files. A routine holds
// the names of secrets and never their values.
package routine

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/internal/seq"
	"errand/protocol"
)

// version is the format of the files that this package writes and the newest that it reads.
const version = 1

// Recorded is the Chooser of a routine whose steps the person took.
const Recorded = "recorded"

// A Routine is a task and the steps that completed it.
type Routine struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	// Named says that the person saved it. The others are remembered runs, of which only the newest are kept.
	Named bool `json:"named,omitempty"`
	// Imported says that it came from a file. The sites and files that its task names are then not the person's word.
	Imported bool   `json:"imported,omitempty"`
	Task     string `json:"task"`
	Start    string `json:"start"`
	// Schema is the JSON Schema of the data that it collects.
	Schema json.RawMessage `json:"schema,omitempty"`
	// Files are those that the person gave it to read or upload. A replay may do so again.
	Files []string `json:"files,omitempty"`
	// Values are the defaults for the blanks, written {{key}}, in its texts.
	Values map[string]string `json:"values,omitempty"`
	// Chooser names what first picked its steps.
	Chooser string `json:"chooser"`
	Steps   []Step `json:"steps"`
	// Proof is what showed the task done. Without it, every replay goes to the verifier.
	Proof  Proof     `json:"proof,omitzero"`
	Answer string    `json:"answer,omitempty"`
	Saved  time.Time `json:"saved"`
}

// A Proof holds the facts that proved a run complete. A replay that finds their like needs no verifier.
type Proof struct {
	Facts []Fact `json:"facts,omitempty"`
	// Changed says that they showed a change, and not only a look-up.
	Changed bool `json:"changed,omitempty"`
	// Lasted says that a reload brought back nothing that the change had removed, and Reloaded that the facts were still there after it.
	Lasted   bool `json:"lasted,omitempty"`
	Reloaded bool `json:"reloaded,omitempty"`
}

// A Fact is one piece of a proof. Its steps count from 1.
type Fact struct {
	// Kind is empty for a quote. The Text of a file is its extension.
	Kind protocol.EvidenceKind `json:"kind,omitempty"`
	Text string                `json:"text"`
	// After is the last action before the page on which it held. Reload says that errand had then loaded that page again.
	After  int  `json:"after,omitempty"`
	Reload bool `json:"reload,omitempty"`
	// By is the action that brought it about, if any. First says that no page had said it before that.
	By    int  `json:"by,omitempty"`
	First bool `json:"first,omitempty"`
}

// A Step is an action whose targets are locators, or a note or done with its quotes.
type Step struct {
	Summary string `json:"summary,omitempty"`
	protocol.Action
	Quotes []string `json:"quotes,omitempty"`
	// InFile says that its quotes or its data are in the file that was last downloaded or read, and not on the page.
	InFile bool `json:"in_file,omitempty"`
	// Downloads are the numbers of the steps whose downloads an upload or a read takes, beside its Files.
	Downloads []int `json:"downloads,omitempty"`
	// Layout says where a collect finds its data. Without it, the data is found by the schema's names. AllPages follows a list to its end.
	Layout   []Pattern `json:"layout,omitempty"`
	AllPages bool      `json:"all_pages,omitempty"`
	// Page is a hash of the page's text, for a step that depends on what the page says.
	Page string `json:"page,omitempty"`
	// Decide says that the step cannot be replayed, and goes to the chooser every time.
	Decide bool `json:"decide,omitempty"`
	// Optional steps, such as closing a banner, are passed over if their control is not there.
	Optional bool `json:"optional,omitempty"`
	// SignIn steps are taken only when the site asks for a sign-in, wherever that is. The last one
	// may say which page the sign-in Leads to, for a replay that is signed in already and finds itself on another.
	SignIn bool   `json:"sign_in,omitempty"`
	Leads  string `json:"leads,omitempty"`
	// Value is where a note of a recording finds the value that the person wants.
	Value *Place `json:"value,omitempty"`
	// OpenedBy is, for a switch of a recording, the number of the step that opened the tab. Zero means the first tab.
	OpenedBy int `json:"opened_by,omitempty"`
	// Slow says that the page was not ready for the step at once.
	Slow bool `json:"slow,omitempty"`
	// Accepted says that the server accepted a request that the step made.
	Accepted bool `json:"accepted,omitempty"`
	// Said holds a hash of the wording of each line that came up, for a step that may have changed something.
	Said string `json:"said,omitempty"`
	// Reached is the built-in chooser's bookmark, by which it finds its place when it has to mend a later step.
	Reached int `json:"reached,omitempty"`
}

// A Pattern matches the lines that hold some values, or those of each item of a list. A value stands in
// them as its path, as in «/total» or «/orders/*/id». «#» stands for any number, and «…» for any text.
type Pattern struct {
	// Above matches the line before them, or before a list's first item.
	Above string   `json:"above,omitempty"`
	Lines []string `json:"lines"`
}

// NameFor returns the name under which a task from a start page is remembered.
func NameFor(task, start string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(task), " ") + "\n" + start))
	return fmt.Sprintf("%s-%x", slug(task, 4, "task"), sum[:4])
}

// unnamed are the words that a name leaves out. Stored routines are found by name, so the list must stay as it is.
var unnamed = strings.Fields(`a an the my our your its this that these those it me i we you s of for to in into on at from with by as and
	is are was were be been has have do does did am please called caled named labelled labeled titled now currently again`)

// slug joins the first words of a text that are plain letters, or returns the fallback.
func slug(text string, most int, fallback string) string {
	all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' })
	kept := seq.Filter(all, func(w string) bool { return len(w) <= 12 && !slices.Contains(unnamed, w) })
	return cmp.Or(strings.Join(kept[:min(len(kept), most)], "-"), fallback)
}
