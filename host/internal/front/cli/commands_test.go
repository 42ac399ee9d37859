package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasExamplesThatUseItsFlags(t *testing.T) {
	root := Commands()
	shellWord := regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for _, line := range regexp.MustCompile(`errand ([^&\n]*)`).FindAllStringSubmatch(cmd.Example, -1) {
			ours, _, _ := strings.Cut(line[1], " -- ")
			used, args, err := root.Find(shellWord.FindAllString(ours, -1))
			if err == nil {
				err = used.ParseFlags(args)
			}
			if err != nil {
				t.Errorf("%s: %v", line[0], err)
			}
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(root)
}
