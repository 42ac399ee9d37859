package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"path"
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
	maxValues     = 200
	maxTokens     = 20_000 // of a GraphQL document
)

// orderFields are the fields whose values tell a server what to do, and innerOrderFields those that do so inside
// another value too, as in a batch of calls. Of other values, only constants leave this package.
var (
	innerOrderFields = strings.Fields("method methodname meth action op command")
	orderFields      = append(strings.Fields("operation operationname do cmd intent task type verb mode func act aktion akce akcja acao accion aksi islem"), innerOrderFields...)
)

// statement matches the first word of SQL that changes something.
var statement = texts.Pattern(`(?i)(?:^|;)\s*(insert\s+into|update\s+\S+\s+set|delete\s+from|(?:drop|truncate|alter)\s+(?:table|database|schema))\b`)

// selection matches SQL that only selects. A few functions and SELECT INTO change things too.
var (
	selection   = texts.Pattern(`(?is)^\s*select\s[^;]*\sfrom\s[^;]*;?\s*$`)
	sideEffects = texts.Pattern(`(?i)\b(into|for\s+update|pg_\w+|lo_\w+|dblink\w*|setval|nextval|xp_\w+)\b`)
)

// call matches a request inside a batch, and element the start of one in XML.
var (
	call    = texts.Pattern(`(?m)^(GET|POST|PUT|PATCH|MERGE|DELETE) ([^\s?]+)`)
	element = texts.Pattern(`<(?:\w+:)?(\w+)(?:[^<>]*? Name="(\w+)")?`)
)

// code matches a name in a program, which no sentence, address or amount is.
var code = texts.Pattern(`^[A-Za-z_][\w./:-]{0,59}$`)

// A body is what a request's body says that it does.
type body struct {
	operations, fields []string
	values             []value
}

// A value is a text, a number or a truth, with the name of the field or the list that it is in.
type value struct{ name, text string }

// readBody reads JSON, a form, GraphQL, XML or a batch of requests. Of a body that is cut short, it reads the start.
func readBody(contentType, text string) (b body) {
	kind, parameters, _ := mime.ParseMediaType(contentType)
	switch start := strings.TrimSpace(text); {
	case kind == "application/graphql":
		b.add("query", text, true)
	case kind == "multipart/mixed":
		for _, found := range call().FindAllStringSubmatch(text, -1) {
			b.add("method", found[1], true)
			b.keep("path", path.Base(found[2]))
		}
	case strings.HasPrefix(kind, "multipart/"):
		parts := multipart.NewReader(strings.NewReader(text), parameters["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			value, _ := io.ReadAll(part) // what was read is enough
			b.addField(part.FormName(), string(value))
		}
	case strings.HasPrefix(start, "{"), strings.HasPrefix(start, "["):
		b.readJSON(text, true)
	case strings.HasPrefix(start, "<"):
		for _, found := range element().FindAllStringSubmatch(text, maxFields) {
			b.add(found[1], found[2], false)
		}
	case strings.Contains(text, "=") && !strings.Contains(kind, "grpc"):
		for pair := range strings.SplitSeq(text, "&") {
			values, _ := url.ParseQuery(pair) // one at a time keeps their order
			for name := range values {
				b.addField(name, values.Get(name))
			}
		}
	}
	return b
}

// addField adds a form's field, and those of the JSON that it may hold, as a GraphQL upload's does.
func (b *body) addField(name, value string) {
	b.add(name, value, true)
	if strings.ContainsAny(value, "{[") && json.Valid([]byte(value)) {
		b.readJSON(value, name == "operations")
	} else {
		b.keep(name, value)
	}
}

func (b *body) keep(name, text string) {
	if len(b.values) < maxValues {
		b.values = append(b.values, value{texts.Clip(name, 60), text})
	}
}

// readJSON takes the names of a value's fields, three objects deep. Top says that the value is the whole of a call.
func (b *body) readJSON(text string, top bool) {
	const deepest = 3
	decoder := json.NewDecoder(strings.NewReader(text))
	var open []json.Delim
	name, list, depth := "", "", 0
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		isName := name == "" && len(open) > 0 && open[len(open)-1] == '{'
		value, isText := token.(string)
		if isName && isText {
			name = value + " " // never empty, so that the next token is its value
			continue
		}
		if name != "" && depth <= deepest {
			b.add(strings.TrimSuffix(name, " "), value, top && depth == 1)
		}
		list = cmp.Or(strings.TrimSuffix(name, " "), list)
		if _, nests := token.(json.Delim); !nests && token != nil {
			b.keep(list, fmt.Sprint(token))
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

// add notes a field's name and, if it gives an order, its value.
func (b *body) add(name, value string, top bool) {
	if name = texts.Clip(name, 60); len(b.fields) < maxFields && !slices.Contains(b.fields, name) {
		b.fields = append(b.fields, name)
	}
	var operations []string
	switch key := strings.ToLower(strings.Trim(name, "_")); {
	case key == "query" || key == "sql" || key == "statement":
		if top {
			operations = graphQL(value)
		}
		if found := statement().FindStringSubmatch(value); operations == nil && found != nil {
			operations = []string{"mutation " + strings.ToLower(strings.Fields(found[1])[0])}
		} else if selection().MatchString(value) && !sideEffects().MatchString(value) {
			b.keep("sql", "lookup")
		}
	case (top && slices.Contains(orderFields, key) || slices.Contains(innerOrderFields, key)) && code().MatchString(value):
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
