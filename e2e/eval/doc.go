// Package eval measures how well errand finishes tasks, on the sites of package
// sites and on MiniWoB++. `make eval` runs it with the model that the
// environment names, and docs/evaluation.md gives the method and the results.
//
// The runs are tests under the build tag "eval", which keeps them out of `make test`.
package eval
