package model

import "testing"

func TestForGeminiOrdersEveryObject(t *testing.T) {
	got := forGemini([]byte(`{"properties":{"z":{"items":{"anyOf":[{"properties":{"op":{"const":"fill"},"const":true}}]}},"a":{}}}`))
	want := `{"properties":{"z":{"items":{"anyOf":[{"properties":{"op":{"enum":["fill"]},"const":true},"propertyOrdering":["op","const"]}]}},"a":{}},"propertyOrdering":["z","a"]}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestIsStrict(t *testing.T) {
	for schema, want := range map[string]bool{
		string(question.Schema):                    true,
		`{"properties":{"a":{}},"required":["a"]}`: false,
		`{"properties":{"a":{},"b":{}},"required":["a"],"additionalProperties":false}`:               false,
		`{"properties":{"a":{"properties":{"b":{}}}},"required":["a"],"additionalProperties":false}`: false,
		`{"anyOf":[{"type":"object"}]}`: false,
	} {
		if got := isStrict([]byte(schema)); got != want {
			t.Errorf("%s: got %v", schema, got)
		}
	}
}
