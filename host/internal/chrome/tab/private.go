package tab

import "github.com/chromedp/cdproto/cdp"

// notePrivate keeps a document's last word on its passwords, so that one which is being typed counts only when it is whole.
func (t *Tab) notePrivate(document cdp.LoaderID, values []string) {
	if len(values) == 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.private == nil {
		t.private = map[cdp.LoaderID][]string{}
	}
	t.private[document] = values
}

// Private returns, once, the passwords and card numbers that the tab's documents have told of.
func (t *Tab) Private() (values []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, own := range t.private {
		values = append(values, own...)
	}
	clear(t.private)
	return values
}
