package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"saccade/internal/guard"
)

func keysCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "keys", Short: "Create, list and revoke the keys of HTTP clients", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	create := &cobra.Command{
		Use: "create NAME", Short: "Print a new key, which cannot be shown again", Args: cobra.ExactArgs(1), RunE: createKey,
		Example: "  saccade keys create laptop --role viewer --expires 30d",
	}
	create.Flags().String("role", guard.DefaultRole, "one of the roles in the settings")
	create.Flags().String("expires", "never", "`when` it stops working: after 30d or 12h, or at 2030-01-31 or 2030-01-31T12:00:00Z")
	cmd.AddCommand(create,
		&cobra.Command{Use: "list", Short: "List the keys, wherever they come from", Args: cobra.NoArgs, RunE: listKeys},
		&cobra.Command{Use: "revoke NAME", Short: "End a key at once, with its calls and its desktop", Args: cobra.ExactArgs(1), RunE: revokeKey},
	)
	return cmd
}

func createKey(cmd *cobra.Command, args []string) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	name, role := args[0], cmd.Flag("role").Value.String()
	if _, err := guard.RoleOf(s, role); err != nil {
		return err
	}
	expires, err := parseExpiry(cmd.Flag("expires").Value.String())
	if err != nil {
		return err
	}
	if key, ok := keyNamed(guard.NewKeyring(s), name); ok {
		return fmt.Errorf("there is already a key %q, in %s; choose another name, or revoke it", name, key.Source)
	}
	text, err := guard.KeysIn(s.State.Path()).Create(name, role, expires)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), text)
	return err
}

// parseExpiry returns the zero time for never.
func parseExpiry(text string) (time.Time, error) {
	if text == "never" {
		return time.Time{}, nil
	}
	at, err := guard.ParseDate(text)
	if life, lifeErr := time.ParseDuration(text); lifeErr == nil {
		at, err = time.Now().Add(life), nil
	} else if count, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16)
		at = time.Now().AddDate(0, 0, int(days))
	}
	if err != nil || !at.After(time.Now()) {
		return at, fmt.Errorf("--expires %q is no time to come; write it as 30d, 12h, 2030-01-31 or never", text)
	}
	return at, nil
}

func keyNamed(ring *guard.Keyring, name string) (guard.Key, bool) {
	keys, _ := ring.Load() // list reports the files that cannot be read
	if i := slices.IndexFunc(keys, func(k guard.Key) bool { return k.Name == name }); i >= 0 {
		return keys[i], true
	}
	return guard.Key{}, false
}

func listKeys(cmd *cobra.Command, _ []string) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	keys, err := guard.NewKeyring(s).Load()
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tROLE\tEXPIRES\tSOURCE")
	for _, key := range keys {
		expires := key.Expires.Format(time.RFC3339)
		if key.Expires.IsZero() {
			expires = "never"
		} else if key.Expired() {
			expires = "expired " + expires
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", key.Name, key.Role, expires, key.Source)
	}
	return errors.Join(table.Flush(), err)
}

func revokeKey(cmd *cobra.Command, args []string) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	name := args[0]
	revoked, err := guard.KeysIn(s.State.Path()).Revoke(name)
	if err != nil {
		return err
	}
	if key, ok := keyNamed(guard.NewKeyring(s), name); ok {
		return fmt.Errorf("key %q is written in %s; remove it there", name, key.Source)
	} else if !revoked {
		return fmt.Errorf("there is no key %q; see saccade keys list", name)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), "revoked", name)
	return err
}
