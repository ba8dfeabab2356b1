package system

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

// plain turns a value of D-Bus into one of JSON's kinds.
func plain(value any) any {
	switch value := value.(type) {
	case dbus.Variant:
		return plain(value.Value())
	case dbus.Signature:
		return value.String()
	}
	switch v := reflect.ValueOf(value); {
	case !v.IsValid():
		return nil
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return fmt.Sprint(value)
	case v.Kind() == reflect.String:
		return v.String()
	case v.Kind() == reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = plain(v.Index(i).Interface())
		}
		return items
	case v.Kind() == reflect.Struct:
		var fields []any
		for _, field := range v.Fields() {
			fields = append(fields, plain(field.Interface()))
		}
		return fields
	case v.Kind() == reflect.Map:
		entries := map[string]any{}
		for key, item := range v.Seq2() {
			entries[fmt.Sprint(key)] = plain(item.Interface())
		}
		return entries
	}
	return value
}

var simpleTypes = map[byte]any{
	'y': byte(0), 'b': false, 'n': int16(0), 'q': uint16(0), 'i': int32(0), 'u': uint32(0), 'x': int64(0), 't': uint64(0),
	'd': 0.0, 's': "", 'o': dbus.ObjectPath(""), 'v': dbus.Variant{},
}

// firstType returns the Go type of the first type in a valid signature, and what follows it.
func firstType(signature string) (t reflect.Type, rest string, err error) {
	switch {
	case strings.HasPrefix(signature, "a{"):
		key, rest, err := firstType(signature[2:])
		if err != nil {
			return nil, "", err
		}
		if t, rest, err = firstType(rest); err != nil {
			return nil, "", err
		}
		if key.Kind() == reflect.Struct || !key.Comparable() {
			return nil, "", errors.New("a key must be of a simple type")
		}
		return reflect.MapOf(key, t), rest[1:], nil
	case signature[0] == 'a':
		if t, rest, err = firstType(signature[1:]); err != nil {
			return nil, "", err
		}
		return reflect.SliceOf(t), rest, nil
	case signature[0] == '(':
		var fields []reflect.StructField
		for rest = signature[1:]; rest[0] != ')'; {
			if t, rest, err = firstType(rest); err != nil {
				return nil, "", err
			}
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", len(fields)), Type: t})
		}
		if len(fields) == 0 {
			return nil, "", errors.New("a struct needs a field")
		}
		return reflect.StructOf(fields), rest[1:], nil
	case simpleTypes[signature[0]] == nil:
		return nil, "", errors.New("file descriptors and signatures cannot be sent")
	}
	return reflect.TypeOf(simpleTypes[signature[0]]), signature[1:], nil
}

func oneType(signature string) (reflect.Type, error) {
	if _, err := dbus.ParseSignature(signature); err == nil && signature != "" {
		if t, rest, err := firstType(signature); rest == "" {
			return t, err
		}
	}
	return nil, fmt.Errorf("%s is not one type", show(signature))
}

// argument reads text as a value of that type: a string as it is, and anything else as JSON.
func argument(signature, text string) (any, error) {
	t, err := oneType(signature)
	if err == nil {
		if t.Kind() == reflect.String || signature == "v" && !json.Valid([]byte(text)) {
			text = string(quoteJSON(text))
		}
		v := reflect.New(t).Elem()
		if err = fill(v, []byte(text)); err == nil {
			return v.Interface(), nil
		}
	}
	return nil, fault.New(fault.InvalidArgument, `write it in JSON, a struct as an array, and a variant as {"type": "u", "value": 1}`,
		"%s is no value of type %s: %v", show(text), show(signature), err)
}

func quoteJSON(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}

func fill(v reflect.Value, data json.RawMessage) error {
	if strings.TrimSpace(string(data)) == "null" {
		return errors.New("there is no null in D-Bus")
	}
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[dbus.Variant]():
		return fillVariant(v, data)
	case kind == reflect.Slice || kind == reflect.Struct:
		var items []json.RawMessage
		if err := json.Unmarshal(data, &items); err != nil {
			return errors.New("an array is needed")
		}
		part := v.Field
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
			part = v.Index
		} else if len(items) != v.NumField() {
			return fmt.Errorf("a struct of %d fields is needed", v.NumField())
		}
		for i, item := range items {
			if err := fill(part(i), item); err != nil {
				return err
			}
		}
		return nil
	case kind == reflect.Map:
		return fillMap(v, data)
	}
	if json.Unmarshal(data, v.Addr().Interface()) != nil {
		return fmt.Errorf("a value of kind %s is needed", v.Kind())
	}
	if path, ok := v.Interface().(dbus.ObjectPath); ok && !path.IsValid() || v.Kind() == reflect.String && strings.ContainsRune(v.String(), 0) {
		return errors.New("it holds characters that are not allowed")
	}
	return nil
}

func fillMap(v reflect.Value, data json.RawMessage) error {
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(data, &entries); err != nil {
		return errors.New("an object is needed")
	}
	v.Set(reflect.MakeMap(v.Type()))
	for name, data := range entries {
		key, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if key.Kind() == reflect.String {
			name = string(quoteJSON(name))
		}
		if err := errors.Join(fill(key, []byte(name)), fill(item, data)); err != nil {
			return err
		}
		v.SetMapIndex(key, item)
	}
	return nil
}

// fillVariant takes a string, a truth value or an int32 as it is. Anything else must name its type.
func fillVariant(v reflect.Value, data json.RawMessage) error {
	typed := struct {
		Type  string
		Value json.RawMessage
	}{Value: data}
	text := strings.TrimSpace(string(data))
	switch _, notInt := strconv.ParseInt(text, 10, 32); {
	case strings.HasPrefix(text, `"`):
		typed.Type = "s"
	case text == "true" || text == "false":
		typed.Type = "b"
	case notInt == nil:
		typed.Type = "i"
	default:
		if typed.Value = nil; json.Unmarshal(data, &typed) != nil || typed.Value == nil {
			return errors.New("this variant needs a type and a value")
		}
	}
	t, err := oneType(typed.Type)
	if err != nil {
		return err
	}
	inner := reflect.New(t).Elem()
	if err := fill(inner, typed.Value); err != nil {
		return err
	}
	v.Set(reflect.ValueOf(dbus.MakeVariant(inner.Interface())))
	return nil
}
