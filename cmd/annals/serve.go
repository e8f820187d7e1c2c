package main

import (
	"fmt"
	"io"
	"net/url"
	"strconv"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newServe() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [SOURCE...]",
		Short: "Preview the site, and reload it on every save",
		Long: `serve renders each page when the browser asks for it, and writes nothing to the disk.
Errors and warnings show in the browser too. Ctrl-C stops it.`,
		Example: `  annals serve --open
  annals serve CHANGELOG.md --port 8080`,
	}
	options := sourceFlags(command)
	docsFlag(command, options)
	var how generator.ServeOptions
	flags := command.Flags()
	flags.IntVarP(&how.Port, "port", "p", 1313, "listen on port `N`, or with 0 on any free one; only the default moves on if it is taken")
	flags.StringVar(&how.Bind, "bind", "127.0.0.1", "listen on `ADDR`; 0.0.0.0 shares the preview with the network")
	flags.StringVar(&options.BaseURL, "base-url", "", "serve under the path of this `URL`, as the built site will be")
	open := flags.Bool("open", false, "open the site in the browser")
	command.RunE = func(command *cobra.Command, sources []string) error {
		if how.Port < 0 || how.Port > 65535 {
			return usagef("--port must be from 0 to 65535, not %d", how.Port)
		}
		options.Sources, how.NextPort = sources, !flags.Changed("port")
		log := command.ErrOrStderr()
		how.Ready = func(home string) {
			if parsed, err := url.Parse(home); err == nil && how.NextPort && parsed.Port() != strconv.Itoa(how.Port) {
				fmt.Fprintf(log, "Port %d is taken, so the preview is on port %s.\n", how.Port, parsed.Port())
			}
			fmt.Fprintf(command.OutOrStdout(), "Serving at %s (Ctrl-C stops it)\n", home)
			if *open {
				go openBrowser(log, home) // some openers do not return until the browser is closed
			}
		}
		how.Moved = func(home string) { fmt.Fprintf(command.OutOrStdout(), "Now serving at %s\n", home) }
		how.Report = reporter(log)
		return generator.Serve(command.Context(), *options, how)
	}
	return command
}

func openBrowser(log io.Writer, home string) {
	if err := browser.OpenURL(home); err != nil {
		fmt.Fprintf(log, "Cannot open a browser (%v): open the URL yourself.\n", err)
	}
}

// reporter prints errors as they come and says when they have gone. Warnings are printed again only when their
// number changes, since every new line of a changelog moves them all.
func reporter(log io.Writer) func(generator.Diagnostics) {
	failing, printed := false, 0
	return func(found generator.Diagnostics) {
		if err := found.Err(); err != nil {
			fmt.Fprintln(log, err)
			failing = true
			return
		}
		if failing {
			fmt.Fprintln(log, "Fixed: the preview is up to date.")
		}
		if len(found) != printed {
			printFirstDiagnostics(log, found)
		}
		failing, printed = false, len(found)
	}
}
