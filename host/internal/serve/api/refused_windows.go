package api

import "golang.org/x/sys/windows"

// errRefused is the answer of a socket that nobody listens on.
const errRefused = windows.WSAECONNREFUSED
