package main

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"saccade"
	"saccade/internal/settings"
)

// settingOf maps each flag that overrides a setting to its key.
var settingOf = map[string]string{
	"desktop":           "desktop.kind",
	"allow-host-input":  "desktop.allow_host_input",
	"desktop-name":      "desktop.name",
	"stop-on-close":     "desktop.stop_with_viewer",
	"log-level":         "log.level",
	"bind":              "http.bind",
	"results":           "server.results",
	"category":          "server.categories",
	"allow-tools":       "server.allow_tools",
	"deny-tools":        "server.deny_tools",
	"readonly":          "server.readonly",
	"trace":             "trace.enabled",
	"allow-destructive": "approval.allow_destructive",
}

func addDesktopFlags(flags *pflag.FlagSet) {
	flags.String("config", "", "settings `file` (default $XDG_CONFIG_HOME/saccade/config.yaml)")
	flags.String("desktop", settings.DefaultKind(), "private, a headless desktop of saccade's own, or host, the user's session")
	flags.String("desktop-name", "", "use the private desktop of this `name`; see saccade desktop")
	flags.Bool("allow-host-input", false, "let the agent act on the host desktop, which is otherwise read-only")
	flags.String("log-level", "warn", "debug, info, warn or error")
}

func addToolFlags(flags *pflag.FlagSet) {
	flags.String("results", "text", "text, compact for models, or json, structured for programs")
	flags.StringSlice("category", nil, "categories of tools to offer, or all (default see,input,apps)")
	flags.StringSlice("allow-tools", nil, "offer only these tools")
	flags.StringSlice("deny-tools", nil, "never offer these tools")
	flags.Bool("readonly", false, "offer and run only what changes nothing")
	flags.Bool("allow-destructive", false, "run destructive calls without approval")
	flags.Bool("trace", false, "keep pictures of each step, for saccade trace")
}

// loadSettings layers the flags that were given over the file and the environment.
func loadSettings(cmd *cobra.Command) (saccade.Settings, error) {
	overrides := map[string]string{}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		if key := settingOf[flag.Name]; key != "" {
			overrides[key] = value
		} else if flag.Name == "json" && value == "true" {
			overrides[settingOf["results"]] = "json"
		}
	})
	if overrides["desktop.name"] != "" {
		if overrides["desktop.kind"] == "host" {
			return saccade.Settings{}, errors.New("--desktop-name is for a private desktop: leave out that or --desktop host")
		}
		overrides["desktop.kind"] = cmp.Or(overrides["desktop.kind"], "private")
	}
	return settings.Load(cmd.Flag("config").Value.String(), os.Environ(), overrides)
}
