package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/recording"
	"errand/internal/lesson"
	"errand/protocol"
)

func (a *app) routineRecordCommand() *cobra.Command {
	var (
		r            = recorder{app: a}
		pairs, fixed []string
	)
	cmd := &cobra.Command{
		Use:   "record NAME",
		Short: "Learn a routine from what you do in the browser",
		Long: `Do a chore once, and errand saves it as a routine that replays with no model.
What you type becomes a value, and a password becomes a stored secret.

While it records, type one of these here and press Enter:
  p   point at the words that prove it worked
  v   point at a value that you want
  q   quit, and save nothing
Enter alone stops, as do Ctrl-C, the popup's Stop and closing the tab.
With neither --start nor --tab, it takes up a recording that is not saved yet.`,
		Example: `  errand routine record new-customer --start https://shop.example.com/admin
  errand routine record pay --tab 1204 --proof "Payment sent" --set payee="Ann Lee"`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			r.params.Name, r.saving.Name, r.saving.Keys = args[0], args[0], map[string]string{}
			for _, key := range fixed {
				r.saving.Keys[key] = ""
			}
			if r.saving.Set, err = keyValues(pairs); err != nil {
				return err
			}
			return r.record(cmd.Context())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&r.params.Start, "start", "", "open this `url` in a new window, and record there")
	flags.IntVar((*int)(&r.params.Tab), "tab", 0, "record in your tab with this `id`")
	flags.StringVar(&r.saving.Proof, "proof", "", "take the line with these `words` as the proof that it worked")
	flags.StringArrayVar(&pairs, "set", nil, "make words that you typed or clicked a value, as `key=words`; repeat it for more")
	flags.StringArrayVar(&fixed, "keep", nil, "keep what you typed for this `key` the same at every replay; repeat it for more")
	flags.BoolVar(&r.saving.NoSecrets, "no-secrets", false, "store no password; a replay then asks you to sign in")
	flags.BoolVar(&r.saving.Replace, "replace", false, "replace a routine of the same name")
	cmd.MarkFlagsMutuallyExclusive("start", "tab")
	return cmd
}

// A recorder is one `routine record`.
type recorder struct {
	*app
	params recording.Params
	saving recording.Saving
	client api.Client
	// lines are the person's, and shown is the id of the last step that was printed.
	lines    chan string
	shown    int
	pointing protocol.Op
}

func (r *recorder) record(interruptible context.Context) (err error) {
	switch _, err := r.routines().Load(r.saving.Name); {
	case err == nil && !r.saving.Replace:
		return protocol.ReasonInvalid.Errorf("there is already a routine called %s; choose another name, or add --replace", r.saving.Name)
	case err != nil && protocol.ReasonOf(err) != protocol.ReasonNotFound:
		return err
	}
	if r.client, err = r.app.client(); err != nil {
		return err
	}
	resumed := r.params.Start == "" && r.params.Tab == 0
	if !resumed {
		if _, err := api.RecordStart.Call(interruptible, r.client, r.params); err != nil {
			return err
		}
		r.note("Recording. Do the chore in the tab with the red edge, then press Enter here.")
		r.note("%s", style(r.stderr).Faint("p and Enter: point at the proof. v and Enter: point at a value. q and Enter: quit."))
	}

	// Ctrl-C stops the recording, which is then still saved.
	ctx := context.WithoutCancel(interruptible)
	state, err := r.follow(ctx, interruptible.Done())
	if protocol.ReasonOf(err) == protocol.ReasonNotFound && resumed {
		return protocol.ReasonInvalid.Errorf("say where to record, with --start URL or --tab ID")
	} else if err != nil {
		return err
	}
	r.show(state)
	for _, caution := range state.Cautions {
		r.note("%s", style(r.stderr).Warn(render.Line(caution, 400)))
	}
	if r.interactive() && interruptible.Err() == nil {
		r.review(interruptible, state.Review)
	}
	return r.save(ctx, state)
}

// follow prints the steps and passes the person's commands on, until the recording has stopped.
func (r *recorder) follow(ctx context.Context, interrupted <-chan struct{}) (state recording.State, err error) {
	r.lines = make(chan string)
	go func() {
		defer close(r.lines)
		for in := bufio.NewScanner(r.stdin); in.Scan(); {
			r.lines <- strings.TrimSpace(in.Text())
		}
	}()
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		state, err = api.Stream(ctx, r.client, api.RecordFollow, api.None{}, r.show)
	}()
	for lines := r.lines; ; {
		// What comes of each call shows in the recording's state.
		select {
		case <-stopped:
			return state, err
		case <-interrupted:
			interrupted = nil
			_, _ = api.RecordStop.Call(ctx, r.client, api.None{})
		case line, open := <-lines:
			switch at := map[string]protocol.Op{"p": lesson.OpProof, "v": lesson.OpValue}[strings.ToLower(line)]; {
			case !open:
				lines = nil
			case at != "":
				_, _ = api.RecordPoint.Call(ctx, r.client, api.RecordPointing{At: at})
			case line == "":
				lines = nil
				_, _ = api.RecordStop.Call(ctx, r.client, api.None{})
			case strings.EqualFold(line, "q"):
				_, failed := api.RecordDiscard.Call(ctx, r.client, api.None{})
				<-stopped
				return state, cmp.Or(failed, protocol.ReasonCancelled.Errorf("the recording was discarded"))
			default:
				r.note("Type p, v or q, or nothing, and press Enter.")
			}
		}
	}
}

// show prints the steps that are final. The last one may yet grow, as a text does while it is typed.
func (r *recorder) show(s recording.State) {
	final := len(s.Steps)
	if !s.Stopped && s.Pointing == "" && r.pointing == "" {
		final = max(0, final-1)
	}
	for i, step := range s.Steps[:final] {
		if step.ID > r.shown {
			r.shown = step.ID
			line := render.Line(step.Summary, 200)
			if step.Note != "" {
				line += style(r.stderr).Faint(" (" + step.Note + ")")
			}
			r.note("%2d. %s", i+1, line)
		}
	}
	if s.Pointing != "" && s.Pointing != r.pointing {
		r.note("Now click or select the %s in the page.", s.Pointing)
	}
	r.pointing = s.Pointing
}

// review asks about all that the flags have left open. Enter takes what stands in brackets.
func (r *recorder) review(ctx context.Context, offered lesson.Review) {
	ask := func(format string, args ...any) (line string) {
		fmt.Fprintf(r.stderr, format, args...)
		select {
		case line = <-r.lines:
		case <-ctx.Done():
		}
		return line
	}
	open := slices.DeleteFunc(offered.Values, func(v lesson.Value) bool {
		_, settled := r.saving.Keys[v.Key]
		for _, words := range r.saving.Set {
			settled = settled || words == v.Text
		}
		return settled
	})
	if len(open) > 0 {
		r.note("\nName each value that may be another at a replay. A - keeps it as it is.")
	}
	for _, v := range open {
		usual := "-"
		if v.Usual {
			usual = v.Key
		}
		name := cmp.Or(ask("  %s [%s]: ", render.Quote(v.Text, 60), usual), usual)
		r.saving.Keys[v.Key] = strings.TrimLeft(name, "-")
	}
	for _, s := range offered.Secrets {
		if !r.saving.NoSecrets {
			answer := ask("\nStore the secret %s, for %s only? [Y/n] ", render.Text(s.Name), render.Text(s.Origin))
			r.saving.NoSecrets = strings.HasPrefix(strings.ToLower(answer), "n")
		}
	}
	if r.saving.Proof != "" || len(offered.Suggestions) == 0 {
		return
	}
	r.note("\nWhich line proves that it worked? Give its number, other words of the page, or - for none.")
	for i, line := range offered.Suggestions {
		r.note("  %d. %s", i+1, render.Line(line, 120))
	}
	switch answer := ask("[1]: "); answer {
	case "-":
		r.saving.NoProof = true
	default:
		if n, _ := strconv.Atoi(answer); n >= 1 && n <= len(offered.Suggestions) {
			answer = offered.Suggestions[n-1]
		}
		r.saving.Proof = answer
	}
}

func (r *recorder) save(ctx context.Context, state recording.State) error {
	saved, err := api.RecordSave.Call(ctx, r.client, r.saving)
	switch reason := protocol.ReasonOf(err); {
	case err != nil && len(state.Steps) == 0:
		_, _ = api.RecordDiscard.Call(ctx, r.client, api.None{}) // there is nothing to lose
		return err
	case err != nil && reason != protocol.ReasonNotFound:
		return reason.Errorf("%v. The recording is kept: save it in the popup, or with `errand routine record %s` and other flags", err, r.saving.Name)
	case err != nil:
		return err
	}
	var lines []string
	for _, s := range saved.Secrets {
		lines = append(lines, fmt.Sprintf("Stored the secret %s, for %s only, in %s.", render.Text(s.Name), render.Text(s.Origin), r.placeName(s.Place)))
	}
	for _, fact := range saved.Proof.Facts {
		if fact.Kind == "" {
			lines = append(lines, "Each replay must show: "+render.Line(fact.Text, 200))
		}
	}
	return r.print(saved, strings.Join(append(lines, "Saved. Replay it with: errand routine run "+render.RoutineCall(saved.Routine)), "\n"))
}
