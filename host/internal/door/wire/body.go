package wire

import (
	"encoding/json"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"errand/internal/texts"
)

// What is kept of a body.
const (
	maxFields     = 60
	maxOperations = 12
	maxTokens     = 20_000 // of a GraphQL document
)

// orderFields are the fields whose values tell a server what to do. No other value leaves this package.
var orderFields = strings.Fields("action method op operation operationname do cmd command intent task type verb")

// code matches a name in a program, which no sentence, address or amount is.
var code = texts.Pattern(`^[A-Za-z_][\w./:-]{0,59}$`)

// A body is what a request's body says that it does.
type body struct{ operations, fields []string }

// readBody reads JSON, a form or GraphQL. Of a body that is cut short, it reads the start.
func readBody(contentType, text string) (b body) {
	kind, parameters, _ := mime.ParseMediaType(contentType)
	switch start := strings.TrimSpace(text); {
	case kind == "application/graphql":
		b.add("query", text, true)
	case strings.HasPrefix(kind, "multipart/"):
		parts := multipart.NewReader(strings.NewReader(text), parameters["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			value, _ := io.ReadAll(part) // what was read is enough
			b.addField(part.FormName(), string(value))
		}
	case strings.HasPrefix(start, "{"), strings.HasPrefix(start, "["):
		b.readJSON(text)
	case strings.Contains(text, "="):
		for pair := range strings.SplitSeq(text, "&") {
			values, _ := url.ParseQuery(pair) // one at a time keeps their order
			for name := range values {
				b.addField(name, values.Get(name))
			}
		}
	}
	return b
}

// addField adds a form's field. A GraphQL upload has its operations in one, as JSON.
func (b *body) addField(name, value string) {
	if b.add(name, value, true); name == "operations" {
		b.readJSON(value)
	}
}

// readJSON takes the names of a value's fields, three objects deep.
func (b *body) readJSON(text string) {
	const deepest = 3
	decoder := json.NewDecoder(strings.NewReader(text))
	var open []json.Delim
	name, depth := "", 0
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		isName := name == "" && len(open) > 0 && open[len(open)-1] == '{'
		value, isText := token.(string)
		if isName && isText {
			name = value + " " // never empty, so that the next token is its value
			continue
		}
		if name != "" && depth <= deepest {
			b.add(strings.TrimSuffix(name, " "), value, depth == 1)
		}
		switch name = ""; token {
		case json.Delim('{'), json.Delim('['):
			open = append(open, token.(json.Delim))
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
		default:
			continue
		}
		if token == json.Delim('{') {
			depth++
		} else if token == json.Delim('}') {
			depth--
		}
	}
}

// add notes a field's name and, if it stands at the top and gives an order, its value.
func (b *body) add(name, value string, top bool) {
	if name = texts.Clip(name, 60); len(b.fields) < maxFields && !slices.Contains(b.fields, name) {
		b.fields = append(b.fields, name)
	}
	var operations []string
	switch key := strings.ToLower(strings.Trim(name, "_")); {
	case !top:
	case key == "query":
		operations = graphQL(value)
	case slices.Contains(orderFields, key) && code().MatchString(value):
		operations = []string{name + "=" + value}
	}
	for _, operation := range operations {
		// Past the limit, what may change something takes the place of what does not.
		if at := slices.IndexFunc(b.operations, isQuery); len(b.operations) >= maxOperations && at >= 0 && !isQuery(operation) {
			b.operations[at] = operation
		} else if len(b.operations) < maxOperations && !slices.Contains(b.operations, operation) {
			b.operations = append(b.operations, operation)
		}
	}
}

func isQuery(operation string) bool { return strings.HasPrefix(operation, "query ") }

// graphQL returns the operations of a document, each with the field that it selects, whatever its alias. Any other text has none.
func graphQL(text string) (operations []string) {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: text}, maxTokens)
	if err != nil {
		if strings.Contains(text, "mutation") && strings.Contains(text, "{") {
			return []string{"mutation"}
		}
		return nil
	}
	for _, operation := range document.Operations {
		for _, selection := range operation.SelectionSet {
			name := operation.Name
			if field, ok := selection.(*ast.Field); ok {
				name = field.Name
			}
			operations = append(operations, string(operation.Operation)+" "+texts.Clip(name, 60))
		}
	}
	return operations
}
