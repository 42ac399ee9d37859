// Package wire measures the gate by what a server receives from labelled
// actions on pages that really send. testdata/README.md has the method.
//
// The measurement is a test under the build tag "wire", which keeps it out of
// `make test`. `make eval-gate` runs it.
package wire
