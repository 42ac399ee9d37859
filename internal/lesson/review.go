package lesson

// A Review is what the person is shown of a lesson, and chooses from. It holds no secret's value.
type Review struct {
	Steps  []Line  `json:"steps"`
	Values []Value `json:"values"`
	// Secrets are those that the routine types and that are not stored yet.
	Secrets []Secret `json:"secrets"`
	// Suggestions are lines that came up at the end, the likeliest proof first. There are none if the lesson has its proof.
	Suggestions []string `json:"suggestions"`
	Cautions    []string `json:"cautions"`
}

// A Line is a step in plain words.
type Line struct {
	ID      int    `json:"id"`
	Summary string `json:"summary"`
	// Note says when it is taken, or why it cannot be.
	Note string `json:"note,omitempty"`
}

// A Value is a text of the lesson that could be another at each replay.
type Value struct {
	Key  string `json:"key"`
	Text string `json:"text"`
	// Usual says that it becomes a parameter unless the person says otherwise.
	Usual bool `json:"usual"`
}

// Choices are the person's answers to a review. The zero Choices take the usual values, and the first suggestion.
type Choices struct {
	// Keys gives values, by the keys that were offered, the names that they are to have. One named "" stays as it is.
	Keys map[string]string `json:"keys,omitempty"`
	// Set makes parameters of other words, by name.
	Set map[string]string `json:"set,omitempty"`
	// Proof holds words that a page showed, and that prove that it worked. NoProof takes no suggestion in their place.
	Proof   string `json:"proof,omitempty"`
	NoProof bool   `json:"no_proof,omitempty"`
}
