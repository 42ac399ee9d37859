package seq

import (
	"slices"
	"strings"
	"testing"
)

func TestPicking(t *testing.T) {
	names := []string{"Ann", "Bo", "Cyd", "Di"}
	short := func(name string) bool { return len(name) == 2 }
	if got := Filter(names, short); !slices.Equal(got, []string{"Bo", "Di"}) || Count(names, short) != 2 || names[0] != "Ann" {
		t.Errorf("kept %q of %q", got, names)
	}
	first, _ := First(names, short)
	last, _ := Last(names, short)
	if first != "Bo" || last != "Di" {
		t.Errorf("the first is %q and the last %q", first, last)
	}
	_, foundFirst := First(names[:1], short)
	_, foundLast := Last(names[:1], short)
	if foundFirst || foundLast {
		t.Error("found what is not there")
	}
}

func TestBestKeepsTiesAndNothingWithoutARank(t *testing.T) {
	length := func(s string) int { return len(s) }
	if best, top := Best([]string{"Bo", "Ann", "Di", "Cyd"}, length); !slices.Equal(best, []string{"Ann", "Cyd"}) || top != 3 {
		t.Errorf("got %q at %d", best, top)
	}
	if best, _ := Best([]string{"", ""}, length); best != nil {
		t.Errorf("got %q", best)
	}
}

func TestMapOfNothingIsNil(t *testing.T) {
	if got := Map([]string{"a"}, strings.ToUpper); !slices.Equal(got, []string{"A"}) || Map([]string{}, strings.ToUpper) != nil {
		t.Errorf("got %q", got)
	}
}
