package arithmetic

import (
	"strings"
	"testing"
)

func TestASumIsExactAndUsesOnlyCitedNumbers(t *testing.T) {
	const cited = "0.902 and 0.742\nRent\t1.234,50 €\t2 400 zł\n$1,000.10, 12, 12, 3 and 0 and ١٢"
	for expression, want := range map[string]string{
		"0.902 - 0.742": "0.160", "1234.50 + 2400 + 1000.1": "4634.60", "12 + 12": "24", "-12 + 3": "-9", "12 * 100": "1200",
		"(12 + 12 + 3) / 3": "9", "12 / 7": "1.714286", "round(12 / 7, 1)": "1.7", "count(4, 5) + 3": "5", "3 * 0.742": "2.226",

		"12 + 12 + 12": "not that often", "12 + 5": "5 is not in the lines", "12 * 1.19": "1.19 is not in the lines", "123450": "not in the lines",
		"12 / 0": "divides by zero", "12 % 3": "write plain", "1e9": "write plain", "0x0c": "write plain", "12,3": "write plain", "open(12)": "write plain",
		"round(12, 99)": "write plain", "": "write plain", strings.Repeat("(", 5000): "write plain",
	} {
		c := Calculation{Cited: In(cited), Count: func(lines []string) (int, error) { return len(lines), nil }}
		if got, err := c.Result(expression); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s = %q, %v; want %s", expression, got, err, want)
		}
	}
}

func TestANumberIsFoundHoweverItIsWritten(t *testing.T) {
	page := In("Due 04.03.2026: 1.234,50 €, of 12,500 items. Rows 7 100\n05,1040\n9,3.25,8")
	for answer, missing := range map[string]string{
		"4 March 2026": "", "2026-03-04": "", "1,234.5": "", "12500": "", "7 or 100": "", "none": "", "1040 and 3.25": "",
		"123450": "123450", "1234.05": "1234.05", "12 of them": "12", "on 6 March": "6",
	} {
		if got := page.Missing(answer); got != missing {
			t.Errorf("%q lacks %q, want %q", answer, got, missing)
		}
	}
}
