package main

import (
	"fmt"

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
	options := configFlag(command)
	command.RunE = func(command *cobra.Command, urls []string) error {
		options.Sources = urls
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
