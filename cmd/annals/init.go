package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newInit() *cobra.Command {
	command := &cobra.Command{
		Use:   "init",
		Short: "Write a commented annals.toml, and the files that deploy the site",
		Long: `init looks for release notes in the working folder and writes an annals.toml from what it finds.
A host's file is pinned to this release of annals. It overwrites nothing.`,
		Example: `  annals init
  annals init --host github`,
		Args: cobra.NoArgs,
	}
	host := &choice{allowed: []string{"netlify", "github", "cloudflare"}}
	command.Flags().Var(host, "host", "also write the file that deploys to this host")
	command.RunE = func(command *cobra.Command, _ []string) error {
		options := generator.InitOptions{Host: host.value, Version: programVersion()}
		written, diagnostics, err := generator.Init(command.Context(), options)
		printFirstDiagnostics(command.ErrOrStderr(), diagnostics)
		for _, path := range written {
			fmt.Fprintln(command.OutOrStdout(), "Wrote", path)
		}
		return err
	}
	return command
}
