package choice

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
)

// LineOverhead is the bytes of a line's number in a prompt.
const LineOverhead = 6

// Bearing scores each line by the words that it shares with the task, in any language. A word counts for
// less the more lines have it, and for nothing if many do. A line gets a part of its neighbours' scores.
func Bearing(lines []string, task string) []float64 {
	const shortest, mostLines, neighbourly = 3, 8, 0.3
	having := map[string][]int{}
	for _, word := range texts.Split(task) {
		if utf8.RuneCountInString(word) >= shortest || texts.Numeric(word) {
			having[word] = []int{}
		}
	}
	for i, line := range lines {
		for _, word := range texts.Split(line) {
			if at, inTask := having[word]; inTask && (len(at) == 0 || at[len(at)-1] != i) {
				having[word] = append(at, i)
			}
		}
	}
	scores := make([]float64, len(lines))
	for _, word := range slices.Compact(slices.Sorted(slices.Values(texts.Split(task)))) {
		if at := having[word]; len(at) <= mostLines {
			for _, i := range at {
				for near := max(i-1, 0); near <= min(i+1, len(lines)-1); near++ {
					scores[near] += neighbourly / float64(len(at))
				}
				scores[i] += 1 / float64(len(at))
			}
		}
	}
	return scores
}

// Best returns the lines with the highest scores that fit in so many bytes, in their order, with a gap where others are left out. The gaps fit too.
// A line that scores nothing is left out.
func Best(lines []string, scores []float64, room int) (best []string) {
	order := make([]int, len(lines))
	for i := range order {
		order[i] = i
	}
	order = seq.Filter(order, func(i int) bool { return scores[i] > 0 })
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	chosen := map[int]bool{}
	const gap = len(ledger.Gap) + LineOverhead
	room -= gap
	for _, i := range order {
		size := len(lines[i]) + LineOverhead
		if !chosen[i-1] && !chosen[i+1] {
			size += gap // it splits a stretch that is left out
		}
		if size <= room {
			chosen[i], room = true, room-size
		}
	}
	for i, line := range lines {
		if chosen[i] {
			best = append(best, line)
		} else if i == 0 || chosen[i-1] {
			best = append(best, ledger.Gap)
		}
	}
	return best
}
