package rules

import (
	"net/http"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
)

// codeNames returns the parts of a path or an order, such as /api/orders.list, that are neither ids nor the same for any call.
func codeNames(path string) []string {
	segments := slices.DeleteFunc(strings.Split(path, "/"), func(segment string) bool { return strings.ContainsAny(segment, "@%") })
	names := strings.FieldsFunc(strings.Join(segments, "."), func(r rune) bool { return r == '.' || r == ':' })
	return seq.Filter(names, func(name string) bool { return texts.Shape(texts.Spaced(name)) != "" && !is("neutral", name) })
}

// ordersIn returns what a request's operations tell the server to do. A field such as "type" holds plain data as often as
// an order, so it counts only with a word that a list knows. An operation's name counts only without its document.
func ordersIn(operations []string) (orders []string) {
	hasDocument := slices.ContainsFunc(operations, func(operation string) bool { return strings.Contains(operation, " ") })
	for _, operation := range operations {
		field, _, _ := strings.Cut(operation, "=")
		order := operation[strings.LastIndexAny(operation, " =")+1:]
		// A socket's "order:12" names a channel.
		known := effectOf(order).class != "" && !strings.Contains(order, ":") || among("reads", order) || among("keeps", order) || among("reports", order) || among("signs in", order) || among("acts", order) || is("channel", order)
		if order == http.MethodPost {
			orders = append(orders, "") // it is the method of a call in a batch, and no word for publishing
		} else if len(codeNames(order)) > 0 && (known || !is("loose fields", field)) && (!hasDocument || field != "operationName") {
			orders = append(orders, order)
		}
	}
	return orders
}

// onlyReads reports whether a name starts with a word for reading, or ends in one after no plain command: "getInvoice", "transfer_quote".
func onlyReads(name string) bool {
	own := stems(name)
	if last := len(own) - 1; last > 1 && own[last] == "request" {
		own = own[:last]
	}
	// German and Dutch put the verb last.
	if len(own) == 0 || joins(name) || strings.HasSuffix(name, "en") && is("acts", own[len(own)-1]) {
		return false
	}
	return is("reads", name) || among("reads", own[0]) || (among("reads", own[len(own)-1]) || is("reads", strings.Join(own, ""))) && effectOf(name).kind != words.Sure
}

// namesReading is onlyReads, with the word for reading anywhere in a name that has none for an effect.
func namesReading(name string) bool {
	return onlyReads(name) || among("reads", name) && effectOf(name).class == "" && !joins(name) && !among("acts", name)
}

// joins reports whether a name has a word that makes a verb for reading part of something else, as in "checkOut" and "validateAndPay".
func joins(name string) bool {
	own := stems(name)
	return slices.Contains(own, "and") || len(own) > 1 && own[0] == "check" && is("particles", own[1])
}

// IsAddressWord reports whether a word is one that any address may have, such as "index" or "edit".
func IsAddressWord(word string) bool { return is("address", word) }
