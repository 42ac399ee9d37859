package protocol

// OpRow is the operation of each step of a list: one row, whose own run the step's By names.
const OpRow Op = "row"

// ListProgress says how far a routine has come through the rows of a list.
type ListProgress struct {
	Rows int `json:"rows"`
	// Done counts the rows that have a result. Of those, Failed did not complete, and Earlier have theirs from an earlier start.
	Done    int `json:"done"`
	Failed  int `json:"failed"`
	Earlier int `json:"earlier"`
	// Current is the id of the run of the row that is under way.
	Current string `json:"current,omitempty"`
	// Output is the file that the results are written to.
	Output string `json:"output,omitempty"`
}
