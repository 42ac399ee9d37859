package words

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func grammar() []Class {
	return []Class{
		Browse, SignIn, Decline, Affirm, Next, Save, Thing, Topic, Scratch, Cart, Bin, Help, Warning, Doubt, Contract, Notice,
		Step, Make, Personal, Flip, Refuse, Billing, Card, Amount, Message, Chat, Terms, View, Sensitive, And, Not, Without, About, Place, Limit, Article, Filler,
	}
}

func TestEveryLanguageFillsEveryClass(t *testing.T) {
	optional := []Class{Abort, Verb, Cookie, Danger, Primary, Nonce, Inert, Code, Command, Aside, Check, Record}
	names, _ := fs.Glob(classFiles, "lists/??.txt")
	if len(names) < 8 {
		t.Fatalf("only %v", names)
	}
	for _, name := range append(names, "lists/signs.txt") {
		data, _ := classFiles.ReadFile(name)
		missing := append(Effects(), grammar()...)
		for _, p := range parseList(string(data)) {
			missing = slices.DeleteFunc(missing, func(c Class) bool { return c == p.class })
			isEffect := slices.Contains(Effects(), p.class)
			if !isEffect && !slices.Contains(grammar(), p.class) && !slices.Contains(optional, p.class) {
				t.Fatalf("%s: unknown class %q", name, p.class)
			}
			if isEffect && !slices.Contains([]string{Sure, Likely, InForm, Said}, p.kind) || (p.class == Sensitive || p.class == Record) && !slices.Contains(Effects(), Class(p.kind)) {
				t.Fatalf("%s: unknown kind %q of %s", name, p.kind, p.class)
			}
		}
		if len(missing) > 0 && name != "lists/signs.txt" {
			t.Errorf("%s has no %v", name, missing)
		}
	}
}

func TestTokenize(t *testing.T) {
	for text, want := range map[string]string{
		"Löschen, JETZT!":           "loschen , jetzt .",
		"Don't pay $4.99 for a.pdf": "don t pay $ 4 99 for a pdf",
		"ＰＡＹ\u200bnow":              "paynow",
		"pаy, удали":                "pay , удали",
		"ｶﾞｲﾄﾞを見る？":                 "ガ イ ド を 見 る ?",
	} {
		if got := Read(text).String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPhraseNotation(t *testing.T) {
	list := parseList("[pay] # a comment\r\nclose|end ... *konto, cancell*\n")
	for text, want := range map[string]int{
		"end my old Bankkonto now": 4,
		"close konto":              2,
		"cancelling":               1,
		"close a b c d konto":      0,
		"close, konto":             0,
		"cancel":                   0,
	} {
		got := 0
		for _, p := range list {
			got = max(got, length(p.parts, tokenize(text)))
		}
		if got != want {
			t.Errorf("%q: matched %d tokens, want %d", text, got, want)
		}
	}
}

func TestTheLongestPhraseWins(t *testing.T) {
	if found := Read("close my account").Find(Decline, Delete); len(found) != 1 || found[0].Class != Delete {
		t.Errorf("got %+v", found)
	}
}

func TestClauses(t *testing.T) {
	var got []string
	for _, clause := range Read("Open it, pay and leave without saving.").Clauses() {
		got = append(got, clause.String())
	}
	if want := "open it|pay|leave|without saving"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}
