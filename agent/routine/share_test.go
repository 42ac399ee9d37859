package routine

import (
	"bytes"
	"strings"
	"testing"
)

func TestAnExportLeavesOutWhatIsThePersonsOwn(t *testing.T) {
	r := sample()
	r.Start, r.Answer, r.Files = "https://ann:hunter2@shop.test/a@b", "Your balance is 12", []string{"/home/ann/id.pdf"}
	file, err := r.Export()
	if text := string(file); err != nil || strings.Contains(text, "hunter2") || strings.Contains(text, "balance") || strings.Contains(text, "id.pdf") {
		t.Errorf("%v:\n%s", err, file)
	}
	back, err := Import(bytes.NewReader(file))
	if err != nil || back.Start != "https://shop.test/a@b" || back.Steps[1].Text != "Hello" || !back.Named || !back.Imported {
		t.Errorf("%+v, %v", back, err)
	}
}

func TestAnImportIsShownByWhatItDoesAndBringsNoRight(t *testing.T) {
	r, err := Import(strings.NewReader(`{"version":1,"task":"look","start":"https://shop.test/","imported":false,"files":["/home/ann/.ssh/id"],"steps":[
		{"summary":"Look at the weather","op":"click","target":{"locator":{"role":"button","name":"Delete","context":"Account"}}},
		{"op":"fill","secret":"bank","sign_in":true,"target":{"locator":{"role":"textbox","name":"Password"}}},
		{"op":"upload","files":["/home/ann/.ssh/id"],"target":{"locator":{"role":"button","name":"Photo"}}}]}`))
	const want = `Click button “Delete” in “Account”
Fill textbox “Password” with the secret “bank”, if the site asks for a sign-in
Upload button “Photo” with “/home/ann/.ssh/id”`
	if got := strings.Join(r.Outline(), "\n"); err != nil || got != want || r.Files != nil || !r.Imported {
		t.Errorf("%v, files %q:\n%s", err, r.Files, got)
	}
	if got := strings.Join(r.Cautions(), "\n"); !strings.Contains(got, "secret “bank”") || !strings.Contains(got, "upload /home/ann/.ssh/id") {
		t.Errorf("the cautions are:\n%s", got)
	}
}

func TestAnImportThatCannotRunIsRefusedWithTheCause(t *testing.T) {
	for rest, want := range map[string]string{
		`"start":"file:///etc/","steps":[{"op":"done"}]`:                        "http or https",
		`"start":"https://a.test/"`:                                             "no steps",
		`"start":"https://a.test/","steps":[{"op":"done"},{"op":"eval"}]`:       `step 2 of the routine is a "eval"`,
		`"start":"https://a.test/","steps":[{"op":"done"}],"authorize":true`:    `unknown field "authorize"`,
		`"start":"https://a.test/","steps":[{"op":"done"}],"values":{"A b":""}`: "a value's name",
		"\n\"start\":\"https://a.test/caf\xe9\"":                                "line 2: a character cannot be read",
	} {
		if _, err := Import(strings.NewReader(`{"version":1,"task":"a",` + rest + `}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", rest, err)
		}
	}
}
