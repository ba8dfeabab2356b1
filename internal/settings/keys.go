package settings

import (
	"reflect"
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

// Keys lists every setting, with its value in s.
func (s Settings) Keys() []Key {
	var keys []Key
	for section, values := range reflect.ValueOf(s).Fields() {
		for field, value := range values.Fields() {
			most, _ := strconv.ParseFloat(field.Tag.Get("max"), 64)
			keys = append(keys, Key{
				Name:    section.Tag.Get("koanf") + "." + field.Tag.Get("koanf"),
				Doc:     field.Tag.Get("doc"),
				Allowed: strings.FieldsFunc(field.Tag.Get("enum"), func(r rune) bool { return r == ',' }),
				most:    most, value: value,
			})
		}
	}
	return keys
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
