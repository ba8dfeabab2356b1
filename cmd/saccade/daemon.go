package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"syscall"

	"github.com/spf13/cobra"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/roster"
	"saccade/internal/server"
)

// startDaemon returns once the daemon of the desktop that s names takes calls.
// It hands the settings over on standard input, and is answered with null or an error.
func startDaemon(ctx context.Context, s saccade.Settings) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := roster.In(s.State.Path()).NewLog(s.Desktop.Name)
	if err != nil {
		return err
	}
	defer log.Close()
	daemon := exec.Command(self, "desktop", "daemon", s.Desktop.Name)
	daemon.Dir, daemon.SysProcAttr, daemon.Stderr = "/", detached(), log
	orders, inErr := daemon.StdinPipe()
	answer, answering, outErr := os.Pipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	defer answer.Close()
	daemon.Stdout = answering
	if err := errors.Join(daemon.Start(), answering.Close()); err != nil {
		return err
	}
	go func() { _ = daemon.Wait() }() // a server may outlive it
	defer context.AfterFunc(ctx, func() { _ = daemon.Process.Signal(syscall.SIGTERM) })()

	var failure *fault.Error
	if err := errors.Join(json.NewEncoder(orders).Encode(s), orders.Close(), json.NewDecoder(answer).Decode(&failure)); err != nil {
		return fault.New(fault.Unavailable, "read "+log.Name()+", and run saccade doctor", "the desktop's daemon ended as it started: %w", err)
	}
	if failure != nil {
		return failure
	}
	return nil
}

func daemonCommand() *cobra.Command {
	return &cobra.Command{
		Use: "daemon NAME", Hidden: true, Args: cobra.ExactArgs(1), // the name is there for ps
		RunE: func(cmd *cobra.Command, _ []string) error {
			var s saccade.Settings
			if err := json.NewDecoder(cmd.InOrStdin()).Decode(&s); err != nil {
				return err
			}
			answer := json.NewEncoder(cmd.OutOrStdout())
			err := server.Keep(cmd.Context(), server.Options{
				Settings: s, Log: newLog(cmd, s),
				Open: func(ctx context.Context, s saccade.Settings) (*saccade.Engine, error) { return saccade.Open(ctx, s) },
			}, func() error { return answer.Encode(nil) })
			if err != nil {
				_ = answer.Encode(fault.From(err)) // after the start no one listens
			}
			return err
		},
	}
}
