package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"saccade/internal/promise"
)

func TestPromisedCommands(t *testing.T) {
	var lines []string
	var list func(*cobra.Command)
	list = func(cmd *cobra.Command) {
		lines = append(lines, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			lines = append(lines, cmd.CommandPath()+" --"+flag.Name+" "+flag.Value.Type())
			if flag.Shorthand != "" {
				lines = append(lines, cmd.CommandPath()+" -"+flag.Shorthand+" is --"+flag.Name)
			}
		})
		for _, sub := range cmd.Commands() {
			if !sub.Hidden {
				list(sub)
			}
		}
	}
	list(rootCommand())
	promise.Keep(t, "testdata/commands.txt", lines)
}

func TestExampleCommandsParse(t *testing.T) {
	for path, page := range promise.Pages(t) {
		script := strings.ReplaceAll(strings.Join(promise.Examples(page, "sh"), ""), "\\\n", "")
		for _, line := range regexp.MustCompile(`(?m)^(?:bin/)?saccade (.*?)(?: +#.*)?$`).FindAllStringSubmatch(script, -1) {
			words, err := shellquote.Split(line[1])
			if end := slices.IndexFunc(words, func(word string) bool { return strings.IndexAny(word, "|>&") == 0 }); end >= 0 {
				words = words[:end]
			}
			if err == nil {
				err = parse(words)
			}
			if err != nil {
				t.Errorf("%s: %s: %v", path, line[0], err)
			}
		}
	}
}

func parse(words []string) error {
	cmd, rest, err := rootCommand().Find(words)
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	if err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}
