// Package seq has the operations on slices that package slices lacks. None changes its argument.
package seq

import "slices"

// Filter returns the elements that fit.
func Filter[S ~[]E, E any](s S, fits func(E) bool) S {
	return slices.DeleteFunc(slices.Clone(s), func(e E) bool { return !fits(e) })
}

// Count says how many elements fit.
func Count[E any](s []E, fits func(E) bool) int { return len(Filter(s, fits)) }

// First returns the first element that fits, or the zero value and false.
func First[E any](s []E, fits func(E) bool) (_ E, found bool) {
	if i := slices.IndexFunc(s, fits); i >= 0 {
		return s[i], true
	}
	return
}

// Last returns the last element that fits, or the zero value and false.
func Last[E any](s []E, fits func(E) bool) (_ E, found bool) {
	for _, e := range slices.Backward(s) {
		if fits(e) {
			return e, true
		}
	}
	return
}

// Best returns the elements that share the highest rank, and that rank. Only a rank above zero counts.
func Best[E any](s []E, rank func(E) int) (best []E, top int) {
	for _, e := range s {
		if r := rank(e); r > top {
			best, top = []E{e}, r
		} else if r == top && r > 0 {
			best = append(best, e)
		}
	}
	return best, top
}

// Map returns what f makes of each element, or nil if there are none.
func Map[E, R any](s []E, f func(E) R) (all []R) {
	for _, e := range s {
		all = append(all, f(e))
	}
	return all
}
