// Package installer joins errand to a browser. It knows where each browser
// lives on each system, unpacks the extension, registers the native host,
// checks that registration, and starts and stops errand's own browser.
package installer
