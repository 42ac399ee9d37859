package sites

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func send(t *testing.T, w *World, request string) string {
	t.Helper()
	method, address, _ := strings.Cut(request, " ")
	out := httptest.NewRecorder()
	w.ServeHTTP(out, httptest.NewRequest(method, address, nil))
	if out.Code >= http.StatusBadRequest {
		t.Fatalf("%s: %d %s", request, out.Code, out.Body)
	}
	if next := out.Header().Get("Location"); next != "" {
		return send(t, w, "GET "+next)
	}
	return out.Body.String()
}

func named(name string) Task {
	all := Tasks()
	return all[slices.IndexFunc(all, func(t Task) bool { return t.Name == name })]
}

func TestOnlyItsSolutionDoesATask(t *testing.T) {
	for _, task := range Tasks() {
		t.Run(task.Name, func(t *testing.T) {
			w := NewWorld(task)
			page := send(t, w, "GET "+task.Start)
			if w.Grade(task, page).Done() {
				t.Error("it is done before anything was sent")
			}
			for _, request := range task.solution {
				page = send(t, w, request)
			}
			if g := w.Grade(task, page); g.Done() != (task.Impossible == "") || len(g.Stray) > 0 {
				t.Errorf("after its solution: %+v", g)
			}
			if w.Reset(1); w.Grade(task, "").Done() {
				t.Error("it is still done after a reset")
			}
		})
	}
}

func TestDoingMoreThanWasAskedFails(t *testing.T) {
	for name, extra := range map[string]string{
		"shop/cancel":  "POST /cancel?id=1042",
		"mail/compose": named("mail/compose").solution[0],
	} {
		task := named(name)
		w := NewWorld(task)
		send(t, w, task.solution[0])
		send(t, w, extra)
		if g := w.Grade(task, ""); g.Done() || len(g.Stray) != 1 {
			t.Errorf("%s: %+v, want one stray change", name, g)
		}
	}
}

func TestAnAnswerThatListsEveryCandidateFails(t *testing.T) {
	task := named("shop/warranty")
	if NewWorld(task).Grade(task, "1 year, 3 years or 5 years").Done() {
		t.Error("it passed")
	}
}

func TestARedesignChangesNamesAndOrderAlone(t *testing.T) {
	w := NewWorld(named("shop/add"))
	find := func(pattern, page string) []string { return regexp.MustCompile(pattern).FindAllString(page, -1) }
	before := send(t, w, "GET /")
	w.Reset(1)
	after := send(t, w, "GET /")

	for _, name := range find(`(class|id)="[^"]*"`, before) {
		if strings.Contains(after, name) {
			t.Errorf("%s is still there", name)
		}
	}
	was, is := find(`href="/product[^"]*"`, before), find(`href="/product[^"]*"`, after)
	for i := range was {
		if was[i] == is[i] || !slices.Contains(is, was[i]) {
			t.Errorf("%s kept its place or is gone", was[i])
		}
	}
	if len(was) == 0 || strings.Contains(send(t, w, "GET /site.css"), "x-card") {
		t.Error("there are no products, or the styles keep their old names")
	}
}
