package sites

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"

	"golang.org/x/net/html"
)

// A look is one design of a site. Look 0 is the pages as they are written. Any
// other renames each class and id, which all start with "x-", and reorders the
// children of each element that has the attribute data-mix.
type look uint64

var styleName = regexp.MustCompile(`\bx-[a-z]+`)

func (l look) rename(text []byte) []byte {
	if l == 0 {
		return text
	}
	return styleName.ReplaceAllFunc(text, func(name []byte) []byte {
		return fmt.Appendf(nil, "c%x", crc32.ChecksumIEEE(fmt.Append(nil, l, name)))
	})
}

func (l look) render(out io.Writer, page []byte) error {
	root, err := html.Parse(bytes.NewReader(l.rename(page)))
	if err != nil {
		return err
	}
	for _, node := range slices.Collect(root.Descendants()) {
		if l != 0 && slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "data-mix" }) {
			l.mix(node)
		}
	}
	return html.Render(out, root)
}

// mix moves every child element to another place, the same way on each load.
func (l look) mix(parent *html.Node) {
	children := slices.DeleteFunc(slices.Collect(parent.ChildNodes()), func(n *html.Node) bool { return n.Type != html.ElementNode })
	random := rand.New(rand.NewPCG(uint64(l), 0))
	for i := len(children) - 1; i > 0; i-- {
		j := random.IntN(i) // never i itself, so that no child keeps its place
		children[i], children[j] = children[j], children[i]
	}
	for _, child := range children {
		parent.RemoveChild(child)
		parent.AppendChild(child)
	}
}
