package settings

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Key is one setting.
type Key struct {
	// Name is "section.key".
	Name string
	Doc  string
	// Allowed lists the values that it can have, if they are few.
	Allowed []string

	most  float64
	value reflect.Value
}

// anyName stands, in the name of a Key, for a name that the user chooses.
const anyName = "NAME"

// Keys lists every setting, with its value in s. A section of named entries
// gives the keys of each, or if it is empty those of one called NAME.
func (s Settings) Keys() []Key {
	var keys []Key
	for section, values := range reflect.ValueOf(s).Fields() {
		name := section.Tag.Get("koanf")
		switch {
		case values.Kind() == reflect.Struct:
			keys = append(keys, keysOf(name, values)...)
		case values.Kind() != reflect.Map:
		case values.Len() == 0:
			keys = append(keys, keysOf(name+"."+anyName, reflect.Zero(values.Type().Elem()))...)
		default:
			entries := values.MapKeys()
			slices.SortFunc(entries, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
			for _, entry := range entries {
				keys = append(keys, keysOf(name+"."+entry.String(), values.MapIndex(entry))...)
			}
		}
	}
	return keys
}

func keysOf(prefix string, values reflect.Value) (keys []Key) {
	for field, value := range values.Fields() {
		most, _ := strconv.ParseFloat(field.Tag.Get("max"), 64)
		keys = append(keys, Key{
			Name:    prefix + "." + field.Tag.Get("koanf"),
			Doc:     field.Tag.Get("doc"),
			Allowed: strings.FieldsFunc(field.Tag.Get("enum"), func(r rune) bool { return r == ',' }),
			most:    most, value: value,
		})
	}
	return keys
}

// Changed lists the keys whose values differ between s and other.
func (s Settings) Changed(other Settings) (names []string) {
	set := map[string][]any{}
	for i, side := range []Settings{s, other} {
		for _, key := range side.Keys() {
			if !key.value.IsZero() {
				if set[key.Name] == nil {
					set[key.Name] = make([]any, 2)
				}
				set[key.Name][i] = key.value.Interface()
			}
		}
	}
	maps.DeleteFunc(set, func(_ string, values []any) bool { return reflect.DeepEqual(values[0], values[1]) })
	return slices.Sorted(maps.Keys(set))
}

// is reports whether name is this key, for any entry of its section.
func (k Key) is(name string) bool {
	return slices.EqualFunc(strings.Split(k.Name, "."), strings.Split(name, "."), func(ours, theirs string) bool {
		return ours == theirs || ours == anyName
	})
}

func (k Key) strings() []string {
	switch value := k.value.Interface().(type) {
	case string:
		return []string{value}
	case []string:
		return value
	}
	return nil
}

func (k Key) number() float64 {
	switch value := k.value.Interface().(type) {
	case int:
		return float64(value)
	case float64:
		return value
	}
	return 0
}
