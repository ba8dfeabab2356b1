package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"saccade/internal/guard/audit"
	"saccade/internal/settings"
	"saccade/observe"
)

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "audit", Short: "List and verify the log of what agents did", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.PersistentFlags().String("dir", "", "the log's `folder` (default: audit in the state folder)")
	cmd.AddCommand(auditListCommand(), auditVerifyCommand())
	return cmd
}

func auditFolder(cmd *cobra.Command) (audit.Folder, settings.Settings, error) {
	s, err := loadSettings(cmd)
	return cmp.Or(audit.Folder(cmd.Flag("dir").Value.String()), audit.In(s.State.Path())), s, err
}

func auditVerifyCommand() *cobra.Command {
	var given []string
	cmd := &cobra.Command{
		Use: "verify", Short: "Find edited, removed and reordered records", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			folder, s, err := auditFolder(cmd)
			if err != nil {
				return err
			}
			key, err := audit.ReadKey(s.Audit.KeyFile)
			if err != nil {
				return err
			}
			anchors := make([]audit.Anchor, len(given))
			for i, text := range given {
				if anchors[i], err = audit.ParseAnchor(text); err != nil {
					return err
				}
			}
			report, err := audit.Verify(folder, key, anchors...)
			if err != nil {
				return err
			}
			if _, err := fmt.Fprint(cmd.OutOrStdout(), reportText(report, len(key) > 0)); err != nil || len(report.Problems) == 0 {
				return err
			}
			return errReported
		},
	}
	cmd.Flags().StringArrayVar(&given, "anchor", nil, "what an earlier verify printed, which the log must still hold")
	return cmd
}

func reportText(r audit.Report, keyed bool) string {
	var text strings.Builder
	for _, problem := range r.Problems {
		fmt.Fprintln(&text, problem)
	}
	if len(r.Problems) > 0 {
		fmt.Fprintf(&text, "not intact; problems: %d\n", len(r.Problems)+r.More)
		return text.String()
	}
	hash := "SHA-256, no key"
	if keyed {
		hash = "HMAC-SHA-256"
	}
	fmt.Fprintf(&text, "intact (%s); records: %d, files: %d\n", hash, r.Records, r.Files)
	if r.Expired > 0 {
		fmt.Fprintf(&text, "records up to %d have expired\n", r.Expired)
	}
	if r.Torn {
		text.WriteString("a process ended in the middle of the last line, which the next writer drops\n")
	}
	if r.Records > 0 {
		fmt.Fprintf(&text, "anchor %s\n", r.Last)
	}
	return text.String()
}

// An auditFilter picks the records that are listed.
type auditFilter struct {
	since           time.Duration
	tool, key       string
	arguments       string
	withoutReads    bool
	digester        audit.Digester
	matchedByDigest map[string]bool
}

func (f *auditFilter) picks(r audit.Record) bool {
	if f.arguments != "" && r.Digest != "" && r.Digest == f.digester.Digest(r.ID, []byte(f.arguments)) {
		f.matchedByDigest[r.ID] = true
	}
	return (f.since == 0 || time.Since(r.Time) <= f.since) && (f.tool == "" || r.Tool == f.tool) && (f.key == "" || r.Key == f.key) &&
		(!f.withoutReads || r.Risk != "reads") && (f.arguments == "" || f.matchedByDigest[r.ID])
}

func auditListCommand() *cobra.Command {
	filter, asJSON := auditFilter{matchedByDigest: map[string]bool{}}, false
	cmd := &cobra.Command{
		Use: "list", Short: "Print the calls and steps, oldest first", Args: cobra.NoArgs,
		Example: "  saccade audit list --since 2h --no-reads",
		RunE: func(cmd *cobra.Command, _ []string) error {
			folder, s, err := auditFolder(cmd)
			if err == nil && filter.arguments != "" {
				if !json.Valid([]byte(filter.arguments)) {
					return fmt.Errorf(`--arguments must be JSON, such as '{"target": "OK"}'`)
				}
				filter.digester, err = audit.ReadDigester(s.State.Path())
			}
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			var calls audit.Calls
			var failure error
			for r, err := range audit.Records(folder) {
				switch {
				case err != nil:
					cmd.PrintErrln("saccade:", err)
					failure = errReported
				case !filter.picks(r):
				case asJSON:
					_ = json.NewEncoder(out).Encode(r) // Flush reports it
				default:
					printCalls(out, calls.Add(r))
				}
			}
			printCalls(out, calls.Rest())
			return cmp.Or(out.Flush(), failure)
		},
	}
	flags := cmd.Flags()
	flags.DurationVar(&filter.since, "since", 0, "only the last stretch of time, such as 2h")
	flags.StringVar(&filter.tool, "tool", "", "only this tool")
	flags.StringVar(&filter.key, "key", "", "only the client with the API key of this `name`")
	flags.StringVar(&filter.arguments, "arguments", "", "only calls with exactly these arguments, as `JSON`")
	flags.BoolVar(&filter.withoutReads, "no-reads", false, "leave out calls that only read")
	flags.BoolVar(&asJSON, "json", false, "print every record as a line of JSON")
	return cmd
}

func printCalls(out *bufio.Writer, calls []audit.Record) {
	for _, r := range calls {
		caller, what, outcome := plain(r.Transport), plain(cmp.Or(r.Tool, "?")), plain(r.Outcome)
		if r.Key != "" {
			caller = "key " + plain(r.Key)
		}
		if r.Status != 0 {
			what = fmt.Sprintf("(request from %s: %d)", plain(r.Address), r.Status)
		}
		if r.Step > 0 {
			what = fmt.Sprintf("  %d. %s", r.Step, what)
		}
		for _, detail := range [][2]string{{" ", r.Action}, {" ", r.Subject}, {" ", r.Role}, {" in ", r.App}} {
			if detail[1] != "" {
				what += detail[0] + plain(detail[1])
			}
		}
		switch r.Event {
		case audit.Begin:
			outcome = "began; no end is recorded"
		case audit.Refused:
			outcome = "refused: " + outcome
		case audit.End:
			outcome += fmt.Sprintf(", %d ms", r.TookMS)
		case audit.Pruned:
			what, outcome = "(the log)", fmt.Sprintf("records up to %d expired", r.Through)
		default:
			what, outcome = "(the log)", plain(string(r.Event))
		}
		if r.InputSent {
			outcome += ", input was sent"
		}
		if r.Approval != "" {
			outcome += ", approved by " + plain(r.Approval)
		}
		fmt.Fprintf(out, "%6d  %s  %-8s %-7s  %-36s  %s\n", r.Seq, r.Time.Local().Format(time.DateTime), caller, plain(r.Desktop), what, outcome)
	}
}

// plain quotes a text that could pass for several words, or steer a terminal.
func plain(text string) string {
	if quoted := observe.Quote(text); quoted != `"`+text+`"` || strings.Contains(text, " ") {
		return quoted
	}
	return text
}
