package door

import (
	"strings"
	"testing"

	"errand/protocol"
)

func TestASpliceTypesOnlyTheWordsThatChange(t *testing.T) {
	for _, c := range []struct{ held, old, text, typed string }{
		{"Due on Friday. See", "on Friday.", "on Monday.", "Monday"},
		{"🙂 a b", "a b", "a new b", "new "},
		{"a b c", "a b c", "a c", ""},
		{"same", "same", "same", ""},
		{"👩‍👧!", "👩‍👧", "👩‍👦", "👩‍👦"},
	} {
		s, err := spliceFor(c.held, c.old, c.text, nil)
		want := strings.Replace(c.held, c.old, c.text, 1)
		if err != nil || string(s.text) != c.typed || s.result() != want || s.widened(span{0, len(s.old)}).result() != want {
			t.Errorf("%q in %q: types %q and gives %q (%v)", c.old, c.held, string(s.text), s.result(), err)
		}
	}
}

func TestASpliceFindsNothingInASecret(t *testing.T) {
	stored := secrets{{Value: "tök-123"}}
	if _, err := spliceFor("key=tök-123;", "=tö", "", stored); protocol.ReasonOf(err) != protocol.ReasonNotFound {
		t.Errorf("a right guess gives %v", err)
	}
	if s, err := spliceFor("key=tök-123;1", "1", "2", stored); err != nil || s.result() != "key=tök-123;2" {
		t.Errorf("an edit beside it gives %q (%v)", s.result(), err)
	}
}
