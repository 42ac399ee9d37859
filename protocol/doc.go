// Package protocol is errand's vocabulary: what a page offers (Observation),
// what is asked of it (Action), what the gate sees and says (Proposal,
// Verdict), what happened (Receipt) and how a task went (Run).
//
// These types are also the JSON that the CLI and the MCP server print. The
// package imports nothing else of errand's.
package protocol
