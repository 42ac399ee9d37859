package daemon

import (
	"slices"
	"testing"
)

func TestATaskNamesAFolderButNotASitesPath(t *testing.T) {
	folder := t.TempDir()
	if got := filesNamedIn(`go to /tmp and upload / attach "` + folder + `".`); !slices.Equal(got, []string{folder}) {
		t.Errorf("the task names %q", got)
	}
}
