package protocol

// ReasonNeedsLogin says that the site asks for HTTP sign-in, through a prompt of the browser's that only the person can answer.
const ReasonNeedsLogin Reason = "needs_login"
