package schema

import "testing"

func TestAnObjectIsClosedAndKeepsItsOrder(t *testing.T) {
	inner := Object(Named("z", String("a", "b")), Named("a", Array(Of("integer"))))
	got := string(JSON(AnyOf(inner)))
	want := `{"anyOf":[{"type":"object","properties":{"z":{"type":"string","enum":["a","b"]},"a":{"type":"array","items":{"type":"integer"}}},` +
		`"required":["z","a"],"additionalProperties":false}]}`
	if got != want {
		t.Errorf("got %s", got)
	}
}
