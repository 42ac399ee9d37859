package prompt

import (
	"encoding/json"
	"slices"
	"strings"

	"errand/agent/internal/extract"
	"errand/internal/schema"
	"errand/internal/seq"
)

// wholePage stands where a ref could, for the page itself.
const wholePage = "page"

// A form is one shape that a step can take: its operations, and the properties that follow "op".
type form struct {
	ops        []string
	properties []schema.Property
}

// replySchema is the same at every step of a run. It lists no refs, so code checks them.
func replySchema(data *extract.Schema) json.RawMessage {
	steps := seq.Map(forms(data), func(f form) *schema.Schema {
		return schema.Object(append([]schema.Property{schema.Named("op", schema.String(f.ops...))}, f.properties...)...)
	})
	named, text, numbers := schema.Named, schema.String(), schema.Array(schema.Of("integer"))
	return schema.JSON(schema.Object(
		named("why", text), named("checklist", schema.Array(text)), named("changes", schema.Of("boolean")), named("ticked", numbers),
		named("memory", text), named("keep", numbers), named("steps", schema.Array(schema.AnyOf(steps...))),
	))
}

// forms returns the forms that a step may take, in a run that collects such data or none.
func forms(data *extract.Schema) (all []form) {
	kinds := map[string]*schema.Schema{
		"enter": schema.Of("boolean"), "lines": schema.Array(schema.Of("integer")),
		"direction": schema.String("down", "up", "left", "right", "top", "bottom"),
	}
	add := func(ops, properties string) {
		f := form{ops: strings.Fields(ops)}
		for name := range strings.FieldsSeq(properties) {
			kind := kinds[name]
			if slices.Contains([]string{"x", "y", "to_x", "to_y", "part", "tab"}, name) {
				kind = schema.Of("integer")
			} else if kind == nil {
				kind = schema.String()
			}
			f.properties = append(f.properties, schema.Named(name, kind))
		}
		all = append(all, f)
	}
	add("click double_click right_click hover download check uncheck confirm", "ref")
	add("fill", "ref text enter")
	add("append type select upload fill_secret look", "ref text")
	add("replace", "ref old text")
	add("drag", "ref to")
	add("click_at hover_at wheel_up wheel_down", "ref x y")
	add("drag_at", "ref x y to_x to_y")
	add("scroll", "ref direction")
	add("read", "ref part")
	add("read_file", "text part")
	add("look_page", "part")
	add("press find open accept ask unproven wait_gone", "text")
	add("back reload wait dismiss sign_in bot_check insist", "")
	add("switch close_tab", "tab")
	add("done give_up", "lines text")
	if data != nil {
		kinds["data"] = data.Strict()
		add("collect", "lines data")
	}
	return all
}
