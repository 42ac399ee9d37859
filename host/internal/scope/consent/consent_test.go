package consent

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errand/host/internal/state/home"
	"errand/protocol"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stands(t *testing.T, s *Store, kind Kind, site string) bool {
	t.Helper()
	has, err := s.Has(kind, site)
	check(t, err)
	return has
}

func TestGrantsStandUntilAnyProcessRevokesThem(t *testing.T) {
	dir := home.Dir(t.TempDir())
	host, shell := NewStore(dir), NewStore(dir)
	for range 2 {
		check(t, host.Grant(Visit, "a.com"))
		check(t, host.Grant(Borrow, "b.com"))
	}
	if grants, _ := shell.List(); len(grants) != 2 {
		t.Errorf("the grants are %v", grants)
	}
	if !stands(t, host, Visit, "a.com") || stands(t, host, Borrow, "a.com") {
		t.Error("a grant must stand for its own kind alone")
	}
	check(t, shell.Revoke("a.com"))
	if stands(t, host, Visit, "a.com") || !stands(t, host, Borrow, "b.com") {
		t.Error("revoking must take back that site alone")
	}
	if info, _ := os.Stat(string(host.consents)); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", info.Mode())
	}
}

func TestAFileThatCannotBeReadGrantsNothingAndIsKept(t *testing.T) {
	for content, want := range map[string]string{
		`{"version":2,"grants":{"a.com":true}}`:         "newer errand",
		`{"grants":[{"site":"a.com","kind":"visit"}]}`:  "damaged",
		`{"version":1,"grants":[{"site":"a.com","kind"`: "damaged",
	} {
		s := NewStore(home.Dir(t.TempDir()))
		check(t, os.WriteFile(string(s.consents), []byte(content), 0o600))
		if has, err := s.Has(Visit, "a.com"); has || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %t, %v; want %q", content, has, err, want)
		}
		err := s.Grant(Visit, "b.com")
		if after, _ := os.ReadFile(string(s.consents)); err == nil || string(after) != content {
			t.Errorf("%s became %s", content, after)
		}
	}
}

// ask puts a request and returns once it waits.
func ask(ctx context.Context, d *Queue) <-chan error {
	done := make(chan error, 1)
	go func() {
		_, err := d.Ask(ctx, Request{Kind: Borrow, Site: "a.com"})
		done <- err
	}()
	synctest.Wait()
	return done
}

func TestAnswers(t *testing.T) {
	for answer, want := range map[Answer]protocol.Reason{No: protocol.ReasonOutOfScope, Once: "", Always: ""} {
		synctest.Test(t, func(t *testing.T) {
			d := NewQueue(NewStore(home.Dir(t.TempDir())))
			changes := 0
			d.OnChange = func() { changes++ }
			done := ask(t.Context(), d)
			id := d.Pending()[0].ID
			if err := d.Answer(id, "yes please"); protocol.ReasonOf(err) != protocol.ReasonInvalid {
				t.Errorf("an unknown answer: %v", err)
			}
			check(t, d.Answer(id, answer))
			if err := <-done; protocol.ReasonOf(err) != want {
				t.Errorf("%s: %v", answer, err)
			}
			if got := stands(t, d.Store, Borrow, "a.com"); got != (answer == Always) {
				t.Errorf("after %s, consent stands: %t", answer, got)
			}
			if err := d.Answer(id, Always); protocol.ReasonOf(err) != protocol.ReasonNotFound || changes != 2 {
				t.Errorf("a second answer: %v, after %d changes", err, changes)
			}
		})
	}
}

func TestSilenceMeansNo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := NewQueue(NewStore(home.Dir(t.TempDir())))
		start := time.Now()
		err := <-ask(t.Context(), d)
		if protocol.ReasonOf(err) != protocol.ReasonOutOfScope || time.Since(start) != Timeout || len(d.Pending()) > 0 {
			t.Errorf("%v after %v, with %v pending", err, time.Since(start), d.Pending())
		}
	})
}

func TestRequestsAreLimitedAndLeaveWithTheirCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := NewQueue(NewStore(home.Dir(t.TempDir())))
		ctx, cancel := context.WithCancel(t.Context())
		for range MaxPending {
			ask(ctx, d)
		}
		if over := ask(ctx, d); len(over) != 1 || len(d.Pending()) != MaxPending {
			t.Errorf("%d requests wait", len(d.Pending()))
		}
		cancel()
		synctest.Wait()
		if len(d.Pending()) > 0 {
			t.Errorf("%v outlive their callers", d.Pending())
		}
	})
}

func TestAnApprovalStandsForOneActionOfOneEffectOnOneSite(t *testing.T) {
	s := NewStore(home.Dir(t.TempDir()))
	if err := errors.Join(s.Grant(Visit, "a.test"), s.Approve("a.test", "delete", "Remove"), s.Approve("a.test", "send", "Reply")); err != nil {
		t.Fatal(err)
	}
	if !s.Approved("a.test", "delete", "Remove") || s.Approved("b.test", "delete", "Remove") || s.Approved("a.test", "cancel", "Remove") {
		t.Error("the approval is not held to its site and its effect")
	}
	if err := s.RevokeApproval("a.test", "Remove"); err != nil || s.Approved("a.test", "delete", "Remove") || !s.Approved("a.test", "send", "Reply") {
		t.Errorf("one approval was not taken back alone: %v", err)
	}
	err := s.Revoke("a.test")
	if left, _ := s.List(); err != nil || len(left) > 0 {
		t.Errorf("%v is left: %v", left, err)
	}
}
