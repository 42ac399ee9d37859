package api

// Checkup tests the connections that only the host can reach, for `errand doctor`.
var Checkup = Method[None, Health]{Name: "checkup", For: Person}

// Health is the result of a checkup.
type Health struct {
	// Version is the host's, and Extension the extension's.
	Version   string `json:"version"`
	Extension string `json:"extension"`
	Websocket Trip   `json:"websocket"`
	Debugger  Trip   `json:"debugger"`
	// Settings is the host's reading of the settings, the key and the secrets, with the environment that the browser gave it.
	Settings Trip `json:"settings"`
	// Goroutines lets a soak see whether the host leaks them.
	Goroutines int `json:"goroutines"`
}

// A Trip is one round trip. It has a Problem if it failed.
type Trip struct {
	Micros  int64  `json:"micros"`
	Problem string `json:"problem,omitempty"`
}
