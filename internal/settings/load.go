package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/adrg/xdg"
	"github.com/go-viper/mapstructure/v2"
	"github.com/knadh/koanf/parsers/yaml"
	"github.com/knadh/koanf/providers/file"
	"github.com/knadh/koanf/v2"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	envPrefix = "SACCADE_"
	// maxFile is the largest settings file, in bytes.
	maxFile = 1 << 20
	seeDocs = "see docs/settings.md for the settings and their values"
)

// DefaultFile returns the path of the user's settings file.
func DefaultFile() string { return filepath.Join(xdg.ConfigHome, "saccade", "config.yaml") }

// Load reads the file at path, then the SACCADE_SECTION__KEY entries of
// environ, then flags, which maps keys to values. An empty path means
// DefaultFile, which need not exist.
func Load(path string, environ []string, flags map[string]string) (Settings, error) {
	k := koanf.New(".")
	if err := loadFile(k, cmp.Or(path, DefaultFile())); err != nil && (path != "" || !errors.Is(err, fs.ErrNotExist)) {
		return Settings{}, err
	}
	for _, entry := range environ {
		variable, value, _ := strings.Cut(entry, "=")
		name, ours := strings.CutPrefix(variable, envPrefix)
		if !ours || !strings.Contains(name, "__") {
			continue
		}
		if err := set(k, strings.ToLower(strings.ReplaceAll(name, "__", ".")), value, variable); err != nil {
			return Settings{}, err
		}
	}
	for key, value := range flags {
		if err := set(k, key, value, "the flags"); err != nil {
			return Settings{}, err
		}
	}

	s := Settings{File: path}
	if err := k.UnmarshalWithConf("", &s, koanf.UnmarshalConf{DecoderConfig: &mapstructure.DecoderConfig{
		WeaklyTypedInput: true, DecodeHook: mapstructure.DecodeHookFuncType(asPeopleWrite),
	}}); err != nil {
		return Settings{}, fault.New(fault.InvalidArgument, seeDocs, "settings: %s", strings.Join(strings.Fields(err.Error()), " "))
	}
	return s, s.Validate()
}

func loadFile(k *koanf.Koanf, path string) error {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFile {
		return fault.New(fault.InvalidArgument, "name the right file", "settings file %s is over 1 MiB", path)
	}
	read := koanf.New(".")
	if err := read.Load(file.Provider(path), yaml.Parser()); err != nil {
		return fault.New(fault.InvalidArgument, "correct the file, which must be YAML", "settings file %s: %w", path, err)
	}
	for _, key := range read.Keys() {
		value := read.Get(key)
		section, _ := value.(map[string]any)
		emptySection := (value == nil || section != nil) && slices.ContainsFunc(Settings{}.Keys(), func(known Key) bool {
			return strings.HasPrefix(known.Name, key+".")
		})
		if emptySection {
			continue
		}
		if err := set(k, key, value, path); err != nil {
			return err
		}
	}
	return nil
}

func set(k *koanf.Koanf, key string, value any, source string) error {
	section, _, _ := strings.Cut(key, ".")
	var neighbours []string
	for _, known := range (Settings{}).Keys() {
		if known.is(key) {
			return k.Set(key, value)
		}
		if strings.HasPrefix(known.Name, section+".") || strings.HasSuffix(known.Name, "."+key) {
			neighbours = append(neighbours, known.Name)
		}
	}
	hint := seeDocs
	if len(neighbours) > 0 {
		hint = "use one of: " + strings.Join(neighbours, ", ")
	}
	return fault.New(fault.InvalidArgument, hint, "unknown setting %s in %s", observe.Quote(key), source)
}

// asPeopleWrite accepts "a, b" for a list, yes and no for a switch, and ~ for
// the home folder.
func asPeopleWrite(_, to reflect.Type, value any) (any, error) {
	if on, isSwitch := value.(bool); isSwitch && to.Kind() == reflect.String {
		value = strconv.FormatBool(on) // the program true, not "1"
	}
	text, isText := value.(string)
	if !isText {
		return value, nil
	}
	text = strings.TrimSpace(text)
	switch lower := strings.ToLower(text); {
	case to == reflect.TypeFor[Command]():
		return splitCommand(text)
	case to == reflect.TypeFor[Phrases]() || to == reflect.TypeFor[[]Command]():
		return strings.FieldsFunc(text, func(r rune) bool { return r == ',' }), nil
	case to.Kind() == reflect.Slice:
		return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }), nil
	case to.Kind() == reflect.Bool && slices.Contains([]string{"yes", "on", "no", "off"}, lower):
		return lower == "yes" || lower == "on", nil
	case text == "~" || strings.HasPrefix(filepath.ToSlash(text), "~/"):
		return filepath.Join(xdg.Home, text[1:]), nil
	}
	return text, nil
}
