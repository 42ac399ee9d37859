// Package installer sets errand up in a browser. It knows where each browser
// is installed on each system, unpacks the extension, registers the native host,
// checks that registration, and starts and stops errand's own browser.
package installer
