package proof

import (
	"slices"
	"strings"
	"unicode"

	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
)

// A page can refuse in any words, so no list of refusals is kept. A line counts only if all of it is understood:
//
//	[courtesy or label,] [what the task names] [is | was | has been] OUTCOME [what the task names, or values]
//
// One word that is not accounted for, as "only" or "hold", leaves it unproven.

// stated returns the first new line that plainly says that the change is done.
func (s scene) stated() []ledger.Fact {
	var short []string
	for _, span := range s.news() {
		switch plain, whole := s.plain(span); {
		case !plain || s.m.Before.HadAllBut(s.led.Quote(span), nil) || s.m.wrote(span):
		case slices.ContainsFunc(s.beside(span), func(line string) bool { return reserves(line) || !s.follows(line) }):
			return nil
		case whole:
			return []ledger.Fact{s.led.Quote(span).Fact()}
		default:
			short = append(short, span)
		}
	}
	// "Saved" and "Thank you" do not say for what, so they count only if the page has nothing else to say.
	if len(short) == 0 || slices.ContainsFunc(s.remarks(), func(span string) bool { return !slices.Contains(short, span) }) {
		return nil
	}
	return []ledger.Fact{s.led.Quote(short[0]).Fact()}
}

// beside returns the remarks next to a line, any of which may take it back.
func (s scene) beside(span string) []string {
	const before, after = 1, 2
	at, remarks := slices.Index(s.led.Spans, span), s.remarks()
	return seq.Filter(s.led.Spans[max(at-before, 0):min(at+after+1, len(s.led.Spans))], func(line string) bool {
		return at >= 0 && line != span && slices.Contains(remarks, line)
	})
}

// reserves reports whether a line denies something, sets a condition or leaves something to do. "If you have questions, …" does not.
func reserves(line string) bool {
	said := words.Split(term().ReplaceAllString(line, ""))
	denies := words.Negations.In(said) && !words.Endings.In(said)
	return denies || words.Conditions.In(said) && said[0] != "if" || words.Reservations.In(said)
}

// follows reports whether a line reads as what follows from a change: it tells the person what they get, or gives a value. A label says nothing either way.
func (s scene) follows(line string) bool {
	said := words.Split(line)
	plain, _ := s.plain(line)
	isLabel := !strings.HasSuffix(line, ".") && !strings.HasSuffix(line, "!")
	return isLabel || plain || words.Courtesies.Is(said) || words.Sequels.In(said) || words.Endings.In(said) || slices.ContainsFunc(strings.Fields(line), isValue)
}

var (
	// term matches how long something lasts, as in "until 3 May" and "until the end of the month".
	term      = texts.Pattern(`(?i)until (?:(?:\S+ )?\d|the end|then)`)
	quotation = texts.Pattern(`“[^”]*”|"[^"]*"`)
	// shortfall matches a count that is less than all.
	shortfall = texts.Pattern(`(?:^|\s)\p{Sc}?0(?:[.,]00)?%?(?:\s|$)|\d (?:out )?of \d`)
	// amount matches a clause such as "10% off".
	amount = texts.Pattern(`^\S*(?:\d%|\p{Sc}\d|\d\p{Sc})\S*(?: \S+)?$`)
	// sequel matches what follows from a change, as "and you will get a receipt".
	sequel      = texts.Pattern(`,? and (?:you|we)(?: will|['’]ll| won['’]t) .*`)
	contraction = texts.Pattern(`['’][vr]e\b`)
	boundary    = texts.Pattern(`[,;:.!](?:\s+|$)|\s[-–—·|]\s|[\t()–—。、，：！]`)
)

func clauses(span string) []string {
	return seq.Filter(seq.Map(boundary().Split(span, -1), strings.TrimSpace), func(c string) bool { return len(words.Split(c)) > 0 })
}

// plain reports whether a span says no more and no less than that the change is done, and whether it says of what.
func (s scene) plain(span string) (plain, whole bool) {
	if strings.Contains(span, "?") || shortfall().MatchString(span) || words.Conditions.In(words.Split(span)) && !words.Conditions.In(words.Split(s.task.Text)) {
		return false, false
	}
	for _, clause := range clauses(quotation().ReplaceAllString(sequel().ReplaceAllString(span, ""), "1")) {
		says, of := s.says(clause, strings.HasSuffix(span, "."))
		// The other cells of a row, and a label such as "Status", stood there before.
		label := (isRow(span) || !plain) && !qualified(words.Split(clause)) && s.m.Before.Count(texts.Key(clause)) > 0
		if !says && !label && !s.onlyNames(clause, false) && !words.Courtesies.Is(words.Split(clause)) && !amount().MatchString(clause) {
			return false, false
		}
		plain, whole = plain || says, whole || says && (of || isRow(span))
	}
	return plain, whole
}

// says reports whether a clause says that the change is done, and whether it says of what.
func (s scene) says(clause string, sentence bool) (says, of bool) {
	fields := slices.DeleteFunc(strings.Fields(contraction().ReplaceAllString(clause, "")), func(f string) bool { return words.Adverbs.Is(words.Split(f)) || len(words.Split(f)) == 0 })
	for i := range fields {
		subject, rest := fields[:i], fields[i+1:]
		for len(subject) > 0 && words.Auxiliaries.Is(words.Split(subject[len(subject)-1])) {
			subject = subject[:len(subject)-1]
		}
		head, isSubject := s.subject(subject)
		said, tail := words.Split(strings.Join(fields[i:], " ")), strings.Join(rest, " ")
		switch verb := said[0]; {
		case !isSubject:
		case words.Losses.Prefix(said) > 0:
			says = s.does("revoke") && s.named.Has(head) && len(said) <= words.Losses.Prefix(said)+1
		case s.isOthers(fields[:i], rest):
		case !s.onlyNames(tail, s.m.Risky && words.Split(fields[i])[0] == fields[i]) || s.turnsRound(said):
		case words.Successes.Is(said[:1]):
			// "Booking confirmed" says that a booking was made, and not that one was cancelled.
			says = (head == "" || s.outcomes.Has(head)) && len(rest) == 0 || s.isOutcome(verb) && s.verbs[0] == words.Stem(verb)
		case verb == "thank" || verb == "thanks":
			return s.does("thank"), len(rest) > 1
		case head != "" && slices.Contains([]string{"has", "have"}, fields[i-1]):
			// "The file has changed" says what the file did, and not what was done to it.
		case s.isOutcome(verb):
			// "Saved searches" is a heading.
			says = i > 0 || len(rest) == 0 || sentence || isSmall(said[1]) || isValue(rest[0]) || isCapitalized(rest[0])
		}
		if says {
			return true, len(subject)+len(rest) > 0
		}
	}
	return false, false
}

// isOthers reports whether the words around an outcome may make it somebody else's, as in "This table is reserved" and "booked by Ann Lee".
func (s scene) isOthers(lead, rest []string) bool {
	said := strings.Fields(strings.ToLower(strings.Join(lead, " ")))
	points := len(said) > 2 && (said[0] == "this" || said[0] == "that" || said[0] == "all" && !s.does("save"))
	justNow := slices.ContainsFunc(s.news(), func(line string) bool { return words.Adverbs.In(words.Split(line)) })
	standing := points && slices.Contains([]string{"is", "are"}, said[len(said)-1]) && !justNow
	return standing || len(rest) > 1 && rest[0] == "by" && isCapitalized(rest[1]) && !s.knows(words.Split(rest[1])[0])
}

// isOutcome reports whether a word is the past participle of something that the change does.
func (s scene) isOutcome(word string) bool {
	return (strings.HasSuffix(word, "ed") || words.Participles.Is(words.Words{word})) && s.does(word)
}

// turnsRound reports whether words end in a particle that the change lacks, as "signed out" does for one that signs in.
func (s scene) turnsRound(said words.Words) bool {
	last := said[len(said)-1]
	return slices.Contains([]string{"on", "off", "in", "out", "up"}, last) && !words.Split(s.clause.Text+" "+s.m.Name()).Has(last)
}

// subject reports whether words can stand for what was changed, and returns the stem of their noun, if they have one.
// That must be one that the task or its controls name. The words before it may also be the page's own.
func (s scene) subject(fields []string) (head string, is bool) {
	said := words.Split(strings.Join(slices.DeleteFunc(slices.Clone(fields), isValue), " "))
	if n := len(fields); n > 2 && isValue(fields[n-1]) && isSmall(fields[n-2]) {
		return s.subject(fields[:n-2]) // as in "Payment of $20"
	}
	if len(said) == 0 || len(said) == 1 && words.Pronouns.Is(said) {
		return "", true
	}
	last := said[len(said)-1]
	heading := s.does("save") && s.m.Before.Has(last) // as "Profile", above the form that was saved
	if isSmall(last) && len(said) > 1 || qualified(said) || !s.knows(last) && !heading {
		return "", false
	}
	return words.Stem(last), !slices.ContainsFunc(said, func(w string) bool { return !s.knows(w) && s.opener.Before.Count(w) == 0 })
}

// onlyNames reports whether a text has nothing but values, and words that the task or its controls name. With names, any capitalized word is a value.
func (s scene) onlyNames(text string, names bool) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(field string) bool {
		said := words.Split(field)
		return qualified(said) && !s.task.Mentions(text) || !isValue(field) && (!names || !isCapitalized(field)) && s.strangers(said) > 0
	})
}

// strangers counts the words that the scene does not account for. Three characters of a script without spaces count as one.
func (s scene) strangers(said words.Words) int {
	unknown := seq.Filter(said, func(w string) bool { return !s.knows(w) && !words.Numeric(w) })
	return len(unknown) - seq.Count(unknown, texts.IsUnspaced)*2/3
}

func (s scene) knows(word string) bool {
	w := words.Words{word}
	return isSmall(word) || words.Subjects.Is(w) || words.Adverbs.Is(w) || s.named.Like(words.Stem(word))
}

// denies reports whether a line says that something is wrong, or that the change's own outcome did not come about.
func (s scene) denies(span string) bool {
	if words.Errors.In(words.Split(span)) && !words.Errors.In(words.Split(s.task.Text)) && !isRow(span) {
		return true
	}
	return slices.ContainsFunc(clauses(span), func(clause string) bool {
		said := words.Split(clause)
		at := slices.IndexFunc(said, func(w string) bool { return s.isOutcome(w) && s.verbs.Like(words.Stem(w)) })
		return at > 0 && words.Negations.In(said[:at]) && !said.Has("wil") && !s.task.Mentions(clause) // Split writes "will" with one l
	})
}

// qualified reports whether words deny, hedge or limit what they stand beside.
func qualified(said words.Words) bool {
	return words.Negations.In(said) || words.Modals.In(said) || words.Conditions.In(said)
}

func isSmall(word string) bool { return words.Small.Is(words.Words{word}) }

// isValue reports whether a word, as it is written, is a number, a reference or a mail address.
func isValue(field string) bool { return words.Numeric(field) || strings.Contains(field, "@") }

func isCapitalized(field string) bool { return unicode.IsUpper(texts.First(field)) }
