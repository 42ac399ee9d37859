package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"errand/agent/model"
	"errand/host/internal/state/config"
	"errand/installer"
	"errand/internal/schema"
	"errand/internal/seq"
)

// A load is the size of a role's requests, in lines of about 20 tokens, and how long a run waits for one.
type load struct {
	system, prompt int
	patience       time.Duration
}

func loadOf(roles []config.Role) load {
	if len(roles) == 1 && roles[0] == config.Judge {
		return load{system: 25, prompt: 25, patience: time.Minute}
	}
	return load{system: 70, prompt: 150, patience: 10 * time.Minute}
}

// model tries the model that some roles share, under the name of the first. It reports whether it answered.
func (e *exam) model(ctx context.Context, roles []config.Role, settings model.Settings) bool {
	role := roles[0]
	m, err := model.New(settings)
	switch {
	case err != nil:
		e.broken(string(role), "", role.Explain(err).Error(), "See `errand config`.")
		return false
	case m == nil && role != config.Chooser:
		return false
	case m == nil:
		e.add(Finding{Leg: string(role), State: Note,
			Detail: "none is set, so errand follows only tasks whose steps name their controls",
			Fix:    "For any other task, set model.provider and model.key with `errand config set`, or set model.base_url to a compatible server."})
		return false
	}
	start := time.Now()
	reply, err := ask(ctx, m, loadOf(roles))
	if err != nil {
		err = &installer.Fault{Problem: fmt.Sprintf("%s: %v", m.Name(), err), Fix: fixFor(role, err)}
	}
	size := "a prompt of real size"
	if reply.InputTokens > 0 {
		size = fmt.Sprintf("a prompt of %d tokens", reply.InputTokens)
	}
	jobs := strings.Join(seq.Map(roles, jobOf), ", ")
	return e.check(string(role), "", fmt.Sprintf("%s (%s) answered in %.1f s, to %s", m.Name(), jobs, time.Since(start).Seconds(), size), err)
}

func jobOf(role config.Role) string {
	if role == config.Chooser {
		return "chooser"
	}
	return string(role)
}

// Try makes the request with which the doctor tries a chooser's model.
func Try(ctx context.Context, m model.Model) error {
	_, err := ask(ctx, m, loadOf(config.Roles()))
	return err
}

// ask makes one request that only a model which follows a schema can answer. It is as long
// as a real one, since a context that is too small, or a server that is too slow, passes a short one.
func ask(ctx context.Context, m model.Model, size load) (model.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, size.patience)
	defer cancel()
	reply, err := m.Generate(ctx, model.Request{
		System: "This is a test of the connection. The numbered lines are there for their length.\n" + filler(size.system),
		Prompt: filler(size.prompt) + `Answer with {"ready": true}.`,
		Schema: schema.JSON(schema.Object(schema.Named("ready", schema.Of("boolean")))),
	})
	var answer struct{ Ready *bool }
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("no answer in %v, which is as long as a run waits", size.patience)
	case err == nil && (json.Unmarshal(reply.JSON, &answer) != nil || answer.Ready == nil):
		err = fmt.Errorf("%w: it does not follow the schema", model.ErrBadReply)
	}
	return reply, err
}

func filler(lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "%d. This line stands for a row of a page, with a link and a button.\n", i+1)
	}
	return text.String()
}

func fixFor(role config.Role, err error) string {
	switch {
	case errors.Is(err, model.ErrBadKey):
		return fmt.Sprintf("Store the right key with `errand config set %s`. A key in the environment comes before a stored one.", role.KeyName())
	case errors.Is(err, model.ErrBadReply):
		return fmt.Sprintf("Set %s.name to a model that can answer in JSON that follows a schema.", role)
	}
	return fmt.Sprintf("Check the server, and that %s.provider, %[1]s.base_url and %[1]s.name in `errand config` are right.", role)
}
