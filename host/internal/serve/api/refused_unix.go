//go:build !windows

package api

import "syscall"

// errRefused is the answer of a socket that nobody listens on.
const errRefused = syscall.ECONNREFUSED
