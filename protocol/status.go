package protocol

// A Status is where a run stands.
type Status string

// The statuses. A run with a Pause goes on when the person answers. It has one
// of the three "needs" statuses, or "blocked" at a bot check.
const (
	StatusRunning           Status = "running"
	StatusComplete          Status = "complete"
	StatusError             Status = "error"
	StatusNeedsConfirmation Status = "needs_confirmation"
	StatusNeedsLogin        Status = "needs_login"
	StatusNeedsInput        Status = "needs_input"
	StatusBlocked           Status = "blocked"
	StatusBudgetExceeded    Status = "budget_exceeded"
	StatusUnavailable       Status = "unavailable"
	StatusStuck             Status = "stuck"
	StatusUnverified        Status = "unverified"
	StatusCancelled         Status = "cancelled"
)
