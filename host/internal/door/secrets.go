package door

import (
	"cmp"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"errand/protocol"
)

// mask stands for a password or a secret. The page's script uses the same.
const mask = "••••••"

// shortestHint is the shortest beginning of a secret that is masked where text was cut off.
const shortestHint = 3

// A Secret is a named value that may be typed only into frames of one origin.
type Secret struct {
	Name, Origin, Value string
}

type secrets []Secret

// valueFor returns a secret's value, if it may be typed into a frame of the origin.
func (s secrets) valueFor(name, origin string) (string, error) {
	i := slices.IndexFunc(s, func(secret Secret) bool { return secret.Name == name })
	if i < 0 {
		return "", protocol.ReasonNotFound.Errorf("no secret is called %q; see `errand secret list`", name)
	}
	if s[i].Origin != origin {
		return "", protocol.ReasonOutOfScope.Errorf("the secret %q is for %s, and the field is in a frame of %s", name, s[i].Origin, origin)
	}
	return s[i].Value, nil
}

// masker returns the function that masks every secret in a text: as it is, as
// a URL or a reading would spell it, and where a length limit cut it short.
func (s secrets) masker() func(string) string {
	var forms []string
	for _, secret := range s {
		v := secret.Value
		forms = append(forms, v, strings.Join(strings.Fields(v), " "), url.QueryEscape(v), url.PathEscape(v),
			strings.ReplaceAll(url.QueryEscape(v), "+", "%20"), strings.ReplaceAll(v, " ", "%20"))
		for end := range v {
			if end >= shortestHint {
				forms = append(forms, v[:end]+"…")
			}
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, form := range forms {
		if form != "" {
			pairs = append(pairs, form, mask)
		}
	}
	return strings.NewReplacer(pairs...).Replace
}

// masked returns a copy of a value with the secrets masked in all of its text.
// It goes by reflection so that a field added later cannot be forgotten.
func masked[T any](s secrets, value T) T {
	if len(s) > 0 {
		maskAll(reflect.ValueOf(&value).Elem(), s.masker())
	}
	return value
}

func maskAll(v reflect.Value, mask func(string) string) {
	switch v.Kind() {
	case reflect.String:
		// Named string types, such as Ref and Reason, are errand's own words.
		if v.Type() == reflect.TypeFor[string]() {
			v.SetString(mask(v.String()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			copied := reflect.New(v.Type().Elem())
			copied.Elem().Set(v.Elem())
			maskAll(copied.Elem(), mask)
			v.Set(copied)
		}
	case reflect.Slice:
		if v.Len() > 0 && v.Type().Elem().Kind() != reflect.Uint8 {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
			for i := range v.Len() {
				maskAll(v.Index(i), mask)
			}
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				maskAll(value, mask)
			}
		}
	}
}
