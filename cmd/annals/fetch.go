package main

import (
	"fmt"
	"io"
	"sync"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newFetch() *cobra.Command {
	command := &cobra.Command{
		Use:   "fetch [URL...]",
		Short: "Update the clones of repositories that are sources",
		Long: `fetch updates the clones that annals.toml names or, if it names none, all in the cache.
Other commands clone only what is missing. The cache is in your cache folder, or in ANNALS_CACHE_DIR.`,
		Example: `  annals fetch
  annals fetch https://github.com/example/widget`,
	}
	options := &generator.Options{}
	command.Flags().StringVar(&options.Config, "config", "", "read this `FILE` instead of ./annals.toml")
	command.RunE = func(command *cobra.Command, urls []string) error {
		options.Sources, options.Cloning = urls, cloneReporter(command.ErrOrStderr)
		updated, err := generator.Fetch(command.Context(), *options)
		if len(updated) > 0 {
			fmt.Fprintf(command.OutOrStdout(), "Updated %s.\n", counted(len(updated), "clone"))
		} else if err == nil {
			fmt.Fprintln(command.OutOrStdout(), "There is no clone to update.")
		}
		return err
	}
	return command
}

// cloneReporter prints a line for each repository, and on a terminal git's progress below those.
func cloneReporter(log func() io.Writer) func(url, step string) {
	var mutex sync.Mutex
	line := sync.OnceValue(func() *progress { return newProgress(log()) })
	return func(url, step string) {
		mutex.Lock()
		defer mutex.Unlock()
		switch step {
		case generator.CloneStarted:
			line().clear()
			fmt.Fprintf(log(), "Fetching %s\n", generator.Printable(url))
		case generator.CloneEnded:
			line().clear()
		default:
			line().show("%s (%s)", step, url)
		}
	}
}
