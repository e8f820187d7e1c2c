package main

import (
	"errors"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

// version is set by the linker in a release build.
var version string

// newRoot makes the command tree. It calls started once the call has been found well-formed.
func newRoot(started func()) *cobra.Command {
	root := &cobra.Command{
		Use:   "annals",
		Short: "Turn release notes into a website",
		Long: `annals turns the release notes that a project already has into a cross-linked website.

A SOURCE is a file, a folder, the URL of a git repository, or git:PATH for the tags and commits of a checkout.
With none, annals reads annals.toml, or else finds CHANGELOG.md and the other usual names, or else uses git.`,
		Example: `  annals serve                  preview the changelog of this folder
  annals build -o public        write the site
  annals diff 1.2.0 1.4.1       what an upgrade brings, and what it loses
  annals snapshot 1.4.1         archive one release`,
		Version:       programVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			if err := command.ValidateFlagGroups(); err != nil {
				return err
			}
			if out := command.OutOrStdout(); isTerminal(out) {
				command.SetOut(harmless(out))
			}
			started()
			return nil
		},
	}
	root.SetVersionTemplate("annals {{.Version}}\n")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return errors.New(generator.Printable(err.Error())) })
	root.AddCommand(
		newBuild(), newCheck(), newDiff(), newExport(), newFetch(), newImport(),
		newInit(), newServe(), newShow(), newSnapshot(), newVerify(), newWhich(),
	)
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = knownTopic
	}
	return root
}

// knownTopic makes help for an unknown command a wrong call. Left alone, cobra reports success.
func knownTopic(help *cobra.Command, args []string) error {
	_, _, err := help.Root().Find(args)
	return err
}

func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
