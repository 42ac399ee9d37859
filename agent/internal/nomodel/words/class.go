package words

// A Class is a section of the word lists.
type Class string

// The effects that cannot be undone.
const (
	Pay         Class = "pay"
	Send        Class = "send"
	Publish     Class = "publish"
	Delete      Class = "delete"
	Cancel      Class = "cancel"
	Agree       Class = "agree"
	Grant       Class = "grant"
	Credentials Class = "credentials"
	Operate     Class = "operate" // deploying, merging, stopping a server and the like
	Submit      Class = "submit"  // commits, but does not say what
)

// The kinds of an effect's phrase, from the one that shows most.
const (
	Sure   = ""
	Likely = "likely" // also a noun
	InForm = "form"   // as often opens a form as submits one
	Said   = "said"   // a noun or participle, as in "will be deleted"
)

// What else a label can say.
const (
	Browse  Class = "browse"  // looks, moves, or changes what is easily changed back
	SignIn  Class = "signin"  // signs in
	Decline Class = "decline" // backs out
	Flip    Class = "flip"    // turns something on or off, at once
	Refuse  Class = "refuse"  // turns something down, which its sender may hear of
	Verb    Class = "verb"    // has the form of a verb, whatever it means
	Abort   Class = "abort"   // backs out when it stands alone, and cancels with an object
	Affirm  Class = "affirm"  // says yes to something else
	Next    Class = "next"    // goes on to the next step
	Save    Class = "save"    // stores a change
	Step    Class = "step"    // of the words for going on, those that promise another page
	Make    Class = "make"    // brings something about, and leaves it to its object what
)

// What is spoken of.
const (
	Thing    Class = "thing"    // what an effect is done to; its kind groups synonyms
	Topic    Class = "topic"    // makes a noun of a likely verb: "order history"
	Scratch  Class = "scratch"  // costs nothing to delete or cancel: a filter, a selection
	Personal Class = "personal" // is kept for the person alone: a draft, a reminder
	Record   Class = "record"   // a collection in an address; its kind is the effect of adding to it
	Cart     Class = "cart"
	Bin      Class = "bin" // where deleted things go
	Cookie   Class = "cookie"
	Help     Class = "help"     // a part of a site that explains and does nothing
	Warning  Class = "warning"  // "cannot be undone"
	Doubt    Class = "doubt"    // "are you sure"
	Contract Class = "contract" // terms that bind, as a cookie choice does not
	Notice   Class = "notice"   // reports what has happened
	Danger   Class = "danger"   // marks a destructive control in its class names
	Primary  Class = "primary"  // marks a page's main button in its class names
	Nonce    Class = "nonce"    // an address's parameter that proves intent
	Inert    Class = "inert"    // an address's parameter that only carries text or a way back
)

// What a field is for.
const (
	Card      Class = "card"
	Billing   Class = "billing" // beside a price, says that a card is ready to be charged
	Amount    Class = "amount"
	Message   Class = "message"
	Chat      Class = "chat" // a message that Enter sends
	Terms     Class = "terms"
	Code      Class = "code"
	Command   Class = "command"
	View      Class = "view"      // searches, sorts, filters or sets the language
	Sensitive Class = "sensitive" // its kind is the effect of changing it
)

// What helps to judge a request or an address that names nothing. These are listed in many more languages than the rest.
const (
	Plain   Class = "plain"   // a label that looks, or keeps something for the person
	Onward  Class = "onward"  // a label that goes on to the next step
	Entry   Class = "entry"   // a label or a title for signing in
	LookUp  Class = "lookup"  // the title of a page for searching or reckoning
	Commits Class = "commits" // a label that has any of the effects
	Stakes  Class = "stakes"  // says that something binds, costs or reaches others; of kind "final", for good; of kind "soon", at once
	Stored  Class = "stored"  // says of a change only that it is saved
	Kept    Class = "kept"    // a list of things that are kept for the person
	Shop    Class = "shop"    // a word for buying that many shops use for filling the cart
)

// Grammar.
const (
	And     Class = "and"     // starts a clause
	Not     Class = "not"     // negates its clause
	Without Class = "without" // starts a negated clause
	About   Class = "about"   // asks about an action instead of for it
	Check   Class = "check"   // "confirm", where it can mean "see that"
	Aside   Class = "aside"   // starts words that describe; of kind "speech", words to be said
	Place   Class = "place"   // marks a thing as where, not what
	Limit   Class = "limit"   // marks an amount as a ceiling
	Article Class = "article" // stands before a noun, and tells no thing from another
	Filler  Class = "filler"  // may stand beside a verb, and says nothing
)

// Effects returns the classes that are effects, gravest first.
func Effects() []Class {
	return []Class{Pay, Delete, Cancel, Credentials, Grant, Operate, Publish, Send, Agree, Submit}
}
