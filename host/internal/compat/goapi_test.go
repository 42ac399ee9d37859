package compat

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// goFacts describes every package that another module can import, from the compiler's export data.
func goFacts(t *testing.T) (f facts) {
	// With the tests' own -race setting, the packages are already compiled.
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	list := exec.Command("go", "list", fmt.Sprint("-race=", race), "-export", "-f", "{{.ImportPath}}\t{{.Export}}\t{{.Dir}}",
		"errand/agent/...", "errand/extension/...", "errand/installer/...", "errand/protocol/...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		path, export, dir := fields[0], fields[1], fields[2]
		// Reading the folder keeps go test from answering from its cache after a file in it has changed.
		if _, err := os.ReadDir(dir); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(path, "/internal/") {
			continue
		}
		open := func(string) (io.ReadCloser, error) { return os.Open(export) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		f = append(f, describePackage(pkg)...)
	}
	return f
}

func describePackage(pkg *types.Package) (f facts) {
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		subject := "go " + strings.TrimPrefix(pkg.Path(), "errand/") + "." + name
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			f.add(subject, "const %s = %s", spell(object.Type()), object.Val().ExactString())
		case *types.Var:
			f.add(subject, "var %s", spell(object.Type()))
		case *types.Func:
			f.add(subject, "%s", spell(object.Type()))
		case *types.TypeName:
			f.addType(subject, object.Type())
		}
	}
	return f
}

func (f *facts) addType(subject string, t types.Type) {
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		f.add(subject, "struct")
		if types.Comparable(t) {
			f.add(subject, "comparable")
		}
		f.addFields(subject, underlying)
	case *types.Interface:
		f.add(subject, "interface")
		for method := range underlying.Methods() {
			f.add(subject, "requires %s", method.Name()) // of whoever implements it
		}
	default:
		f.add(subject, "type %s", spell(underlying))
	}
	onValue := types.NewMethodSet(t)
	for selection := range onValue.Methods() {
		f.addMethod(subject, "method", selection.Obj())
	}
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method := selection.Obj(); onValue.Lookup(method.Pkg(), method.Name()) == nil {
			f.addMethod(subject, "pointer method", method)
		}
	}
}

func (f *facts) addMethod(subject, kind string, method types.Object) {
	if method.Exported() {
		f.add(subject, "%s %s%s", kind, method.Name(), strings.TrimPrefix(spell(method.Type()), "func"))
	}
}

func (f *facts) addFields(subject string, s *types.Struct) {
	for i := range s.NumFields() {
		field := s.Field(i)
		if embedded, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			f.addFields(subject, embedded)
		}
		if !field.Exported() {
			continue
		}
		fact := "field " + field.Name() + " " + spell(field.Type())
		if name, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ","); name != "" {
			fact += ", JSON " + name
		}
		f.add(subject, "%s", fact)
	}
}

// spell writes a type. It leaves out the names of parameters and results, which no caller depends on.
func spell(t types.Type) string {
	unnamed := func(list *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range list.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	if s, ok := t.(*types.Signature); ok && s.TypeParams() == nil {
		t = types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func TestAChangedGoAPIIsNoticed(t *testing.T) {
	const released = "package p\n" +
		"const Limit = 3\n" +
		"func Run(task string) error\n" +
		"type Browser interface{ Observe() }\n" +
		"type Config struct{ Task string `json:\"task\"` }\n" +
		"func (Config) Check() bool\n"
	describe := func(source string) facts {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return describePackage(pkg)
	}
	for _, c := range []struct{ old, new, want string }{
		{"task string", "goal string", ""},
		{"struct{", "struct{ Steps int;", ""},
		{"Run", "run", "p.Run: func(string) error"},
		{"task string", "task string, steps int", "p.Run: func(string) error"},
		{"= 3", "= 4", "p.Limit: const"},
		{"Observe()", "Observe(); Act()", "p.Browser: requires Act"},
		{"Observe()", "", "p.Browser: method Observe()"},
		{"Task string", "Task int", "p.Config: field Task string"},
		{`"task"`, `"goal"`, "JSON task"},
		{"struct{", "struct{ Files []string;", "p.Config: comparable"},
		{"(Config)", "(*Config)", "p.Config: method Check() bool"},
	} {
		expectBreak(t, describe(released), describe(strings.Replace(released, c.old, c.new, 1)), c.want)
	}
}
