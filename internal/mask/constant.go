package mask

import "errand/internal/texts"

var (
	// constant matches a keyword, such as "draft", "CXL_COMMIT" or "Page$2", and a number below 100. A token or an id has digits elsewhere, or more of them.
	constant = texts.Pattern(`^([A-Za-z][A-Za-z_.:/$-]{0,39}\d{0,2}|\d{1,2})$`)
	// privateName matches the name of a field that may hold a credential.
	privateName = texts.Pattern(`(?i)pass|pwd|pin|otp|code|cv[cv]|secret|token|key|auth|sess|sid|csrf|nonce|sig|answer`)
)

// IsConstant reports whether the value of a request's field looks like a word of the program, which can be shown, and not like a person's data.
func IsConstant(name, value string) bool {
	return constant().MatchString(value) && !privateName().MatchString(name)
}
