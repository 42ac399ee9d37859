package model

import (
	"encoding/json"
	"errors"
	"testing"
)

// replies maps a model's text to the object in it, or to nothing if it must be refused.
var replies = map[string]string{
	`{"op":"done"}`:                             `{"op":"done"}`,
	"\uFEFF {\"op\":\"done\"}\r\n":              `{"op":"done"}`,
	"```json\n{\"op\":\"done\"}\n```":           `{"op":"done"}`,
	`Here it is: {"a":{"b":"}"}} Good luck.`:    `{"a":{"b":"}"}}`,
	`<think>{"op":"pay"}?</think>{"op":"done"}`: `{"op":"done"}`,
	`{"quote":"</think>{\"op\":\"pay\"}"}`:      `{"quote":"</think>{\"op\":\"pay\"}"}`,
	"{\"a\":\"\xff\"}":                          "{\"a\":\"\uFFFD\"}",
	`<think>{"op":"pay"}`:                       "",
	`{"steps":[{"op":"pay"}`:                    "",
	`{"op":"done"} or {"op":"pay"}`:             "",
	`{'op':'done'}`:                             "",
	`null`:                                      "",
	``:                                          "",
}

func TestParseReply(t *testing.T) {
	for text, want := range replies {
		if got, err := parseReply(text); string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func FuzzParseReply(f *testing.F) {
	for text := range replies {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		object, err := parseReply(text)
		if err != nil {
			if !errors.Is(err, ErrBadReply) {
				t.Fatalf("unclassified: %v", err)
			}
			return
		}
		if !json.Valid(object) || object[0] != '{' {
			t.Fatalf("not an object: %s", object)
		}
		if again, err := parseReply(string(object)); err != nil || string(again) != string(object) {
			t.Fatalf("%s reads again as %s, %v", object, again, err)
		}
	})
}

func FuzzOpenAIResponse(f *testing.F) {
	f.Add(200, success(OpenAI, `{"op":"done"}`).body)
	f.Add(200, `{"choices":[{"message":{"content":[{"type":"text","text":[1]},null]}}],"usage":{"prompt_tokens":-1}}`)
	f.Add(200, `{"error":{"code":1e300,"message":{}}}`)
	f.Add(429, `{"error":{"code":["x"]}}`)
	f.Add(200, `{"choices":[{"error":{"metadata":{"raw":"{\"error\":{\"metadata\":{\"raw\":7}}}"}}}]}`)
	f.Add(502, `<html>`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		var got completion
		if refusalIn(status, []byte(body)) != nil || json.Unmarshal([]byte(body), &got) != nil {
			return
		}
		a, err := got.answer()
		if status/100 != 2 || err != nil && !errors.Is(err, ErrBadReply) {
			t.Fatalf("status %d gave %+v, %v", status, a, err)
		}
	})
}
