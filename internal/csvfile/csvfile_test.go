package csvfile

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const plain = "name,amount\nZoë,\"12,50\"\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("name\tamount\r\nZoë\t12,50\r\n")
	for _, file := range []string{
		plain, "\ufeff" + plain, utf16, strings.ReplaceAll(plain, "\n", "\r"), plain + ",\n\n",
		"name;amount\nZoë;12,50", "name|amount\nZoë|12,50", "sep=;\n\"name\";\"amount\"\nZoë;12,50", "name , amount\n Zoë, \"12,50\"",
	} {
		if rows, err := Read([]byte(file)); err != nil || fmt.Sprintf("%v", rows) != "[{1 [name amount]} {2 [Zoë 12,50]}]" {
			t.Errorf("%q reads as %v, %v", file, rows, err)
		}
	}
}

func TestRowsHaveASpreadsheetsNumbers(t *testing.T) {
	rows, err := Read([]byte("Title\n\na,\"two\nlines\"\n,\nb,c"))
	if got := fmt.Sprintf("%v", rows); err != nil || got != "[{1 [Title]} {3 [a two\nlines]} {5 [b c]}]" {
		t.Errorf("%s, %v", got, err)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for file, want := range map[string]string{"a,b\nZo\xeb,1": "line 2", "a;b\n1;2\n\"open;3\n4;5": "row 3", "PK\x03\x04\x00": "CSV UTF-8"} {
		if _, err := Read([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", file, err)
		}
	}
}

func TestNoCellIsWrittenAsAFormula(t *testing.T) {
	got := string(Write([][]string{{"=1+1", " @A1", "+49 30", "-2+3", "-12.50", "a;=1", `5" disk`, ""}}))
	if want := "\ufeff'=1+1,' @A1,'+49 30,'-2+3,-12.50,\"a;=1\",\"5\"\" disk\",\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoCellIsCopiedAsAFormula(t *testing.T) {
	got := Tabbed([][]string{{"=1+1", "a\t=1", "b\r\n=1", `"=1"`}, {"-12.50", "a, b", `"big" one`, ""}})
	if want := "'=1+1\ta =1\tb =1\t'\"=1\"\n-12.50\ta, b\t\"\"\"big\"\" one\"\t"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
