// Package arithmetic works out a chooser's sums exactly, and only from numbers that stand in the lines it cites.
package arithmetic

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/big"
	"strings"
)

const (
	maxExpression = 3000
	// maxPlaces is how many decimal places a result gets that does not come out even.
	maxPlaces = 6
)

var errForm = errors.New("write plain numbers such as 1234.5, with + - * / ( ), count(…) and round(…, places)")

// A Calculation is one expression being worked out.
type Calculation struct {
	// Cited are the numbers that it may use, each as often as it stands there. Only a whole factor or divisor need not be among them.
	Cited Numbers
	// Count says how many lines the arguments of count name.
	Count func(arguments []string) (int, error)

	// Table is what sum and rows go over. Totalled hears of each, in a sentence that ends in its result.
	Table    Table
	Totalled func(said string)

	// places is the most decimal places of any of its numbers.
	places int
}

// Result works out an expression.
func (c Calculation) Result(expression string) (string, error) {
	tree, err := parser.ParseExpr(expression[:min(len(expression), maxExpression)])
	if err != nil || len(expression) > maxExpression {
		return "", errForm
	}
	value, err := c.value(tree, false)
	if err != nil {
		return "", err
	}
	places, exact := value.FloatPrec()
	if !exact || places > maxPlaces {
		places = maxPlaces
	}
	return value.FloatString(max(places, c.places)), nil
}

func (c *Calculation) value(e ast.Expr, scales bool) (*big.Rat, error) {
	switch e := e.(type) {
	case *ast.BasicLit:
		return c.number(e.Value, scales)
	case *ast.ParenExpr:
		return c.value(e.X, scales)
	case *ast.UnaryExpr:
		if x, err := c.value(e.X, scales); err != nil {
			return nil, err
		} else if e.Op == token.SUB {
			return x.Neg(x), nil
		}
	case *ast.BinaryExpr:
		return c.combine(e)
	case *ast.CallExpr:
		return c.call(e)
	}
	return nil, errForm
}

func (c *Calculation) number(text string, scales bool) (*big.Rat, error) {
	value, ok := decimal(text)
	if !ok {
		return nil, errForm
	}
	if !scales || !value.IsInt() {
		if c.Cited[value.RatString()]--; c.Cited[value.RatString()] < 0 {
			return nil, fmt.Errorf("%s is not in the lines that you cite or kept, or not that often", text)
		}
	}
	_, fraction, _ := strings.Cut(text, ".")
	c.places = max(c.places, len(fraction))
	return value, nil
}

func (c *Calculation) combine(e *ast.BinaryExpr) (*big.Rat, error) {
	x, err := c.value(e.X, false)
	if err != nil {
		return nil, err
	}
	y, err := c.value(e.Y, e.Op == token.MUL || e.Op == token.QUO)
	switch {
	case err != nil:
		return nil, err
	case e.Op == token.ADD:
		return x.Add(x, y), nil
	case e.Op == token.SUB:
		return x.Sub(x, y), nil
	case e.Op == token.MUL:
		return x.Mul(x, y), nil
	case e.Op == token.QUO && y.Sign() == 0:
		return nil, errors.New("it divides by zero")
	case e.Op == token.QUO:
		return x.Quo(x, y), nil
	}
	return nil, errForm
}

func (c *Calculation) call(e *ast.CallExpr) (*big.Rat, error) {
	var arguments []string
	for _, argument := range e.Args {
		arguments = append(arguments, word(argument))
	}
	switch name := word(e.Fun); {
	case name == "count":
		n, err := c.Count(arguments)
		return big.NewRat(int64(n), 1), err
	case name == "sum" && len(arguments) > 0:
		return c.total(c.Table.Sum(arguments[0], arguments[1:]...))
	case name == "rows":
		return c.total(c.Table.Rows(arguments...))
	case name == "round" && len(arguments) == 2 && len(arguments[1]) == 1 && arguments[1] >= "0" && arguments[1] <= "6":
		x, err := c.value(e.Args[0], false)
		if err != nil {
			return nil, err
		}
		c.places = int(arguments[1][0] - '0')
		x.SetString(x.FloatString(c.places))
		return x, nil
	}
	return nil, errForm
}

func (c *Calculation) total(t Total, err error) (*big.Rat, error) {
	if err == nil {
		c.places = max(c.places, t.Places)
		c.Totalled(t.Said + " = " + t.Value.FloatString(t.Places))
	}
	return t.Value, err
}

// word returns the text of a name or a literal, or "".
func word(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.BasicLit:
		return strings.Trim(e.Value, "\"`")
	}
	return ""
}
