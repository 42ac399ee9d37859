package lists

import (
	"fmt"
	"strings"
	"testing"

	"errand/agent/routine"
	"errand/internal/seq"
	"errand/protocol"
)

var pay = routine.Routine{
	Name: "pay", Task: "pay {{amount}} to {{payee}}", Values: map[string]string{"payee": "Zed", "amount": "5"},
	Steps: []routine.Step{{Action: protocol.Action{Op: protocol.OpFill, Text: "{{payee}}", Target: protocol.Target{Locator: &protocol.Locator{Name: "Pay to:"}}}}},
}

func TestRowsGiveTheSameValuesHoweverTheFileIsLaidOut(t *testing.T) {
	for _, file := range []string{
		"payee,amount\nAnn,10\n\"Lee, Bob\",20",
		"Payments, May\n\n AMOUNT ;Note;Pay to\n10;a,b,c;Ann\n;;\n20;;Lee, Bob;;",
		",payee,amount\n,Ann,10\n,payee,amount\n,\"Lee, Bob\",20",
	} {
		table, err := readTable([]byte(file), pay, nil)
		got := fmt.Sprint(seq.Map(table.entries, func(e entry) map[string]string { return e.values }))
		if err != nil || got != "[map[amount:10 payee:Ann] map[amount:20 payee:Lee, Bob]]" {
			t.Errorf("%q gives %s, %v", file, got, err)
		}
	}
	if _, err := readTable([]byte("payee,amount\nAnn,10\nBob,20\nCy,30\nTotal,45"), pay, nil); err != nil {
		t.Errorf("a payee called Total gives %v", err)
	}
	if table, err := readTable([]byte("payee\nA;B|C"), pay, nil); err != nil || table.entries[0].values["payee"] != "A;B|C" {
		t.Errorf("one column gives %+v, %v", table, err)
	}
}

func TestAFileThatLeavesAValueInDoubtIsRefused(t *testing.T) {
	for file, want := range map[string]string{
		"Ann,10":                                    "headings amount, payee",
		"payee,amuont\nAnn,10":                      `no column names the value amount, and the column "amuont"`,
		"payee,amount,Amount\nAnn,10,20":            "both name the value amount",
		"payee,amount\nAnn,1,200":                   "row 2 has more cells",
		"payee;amount\nAnn;1,50\nBob;2\nSumme;3,50": "row 4 is the total",
		"payee,amount\n1.23457E+15,2":               "may have lost digits",
		"payee,amount\n":                            "0 rows",
		"payee\n" + strings.Repeat("Ann\n", 1001):   "1001 rows",
		"payee\n" + strings.Repeat("x", MaxBytes):   "limit of 2 MiB",
		"payee,amount\n\"Ann,10\nBob,20\nCy,30\n,":  "row 2",
	} {
		if _, err := readTable([]byte(file), pay, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v", file, err)
		}
	}
}
