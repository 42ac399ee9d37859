package scrape

import "testing"

func TestACellsPlainText(t *testing.T) {
	for cell, want := range map[string]string{
		" Lamp ":                   "Lamp",
		"[image: A red lamp] Lamp": "Lamp",
		"Paid [icon: tick]":        "Paid",
		"[icon: In stock]":         "In stock",
		"~~$12.00~~ $9.00":         "$9.00",
		"~~$12~~ ~~$10~~ $9":       "$9",
		"~~$12.00~~":               "",
		"[icon: Sale] ~~$12.00~~":  "Sale",
		"[draft] about ~5 kg":      "[draft] about ~5 kg",
	} {
		if got := plain(cell); got != want {
			t.Errorf("plain(%q) = %q, want %q", cell, got, want)
		}
	}
}
