package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newVerify() *cobra.Command {
	return &cobra.Command{
		Use:     "verify ARCHIVE...",
		Short:   "Check snapshots against their manifests",
		Long:    "verify names each missing, changed or extra file of each snapshot. It takes archives and unpacked folders.",
		Example: "  annals verify snapshots/*.zip",
		Args:    atLeast(1, "verify needs the path of a snapshot"),
		RunE: func(command *cobra.Command, paths []string) (failure error) {
			for _, path := range paths {
				if err := command.Context().Err(); err != nil {
					return err
				}
				verified, err := generator.Verify(path)
				if err != nil {
					fmt.Fprintln(command.ErrOrStderr(), err)
					failure = errReported
					continue
				}
				if verified.Product != "" {
					verified.Version = verified.Product + "@" + verified.Version
				}
				line := fmt.Sprintf("%s: OK (%s, %s)", path, verified.Version, counted(verified.Files, "file"))
				fmt.Fprintln(command.OutOrStdout(), generator.Printable(line))
			}
			return failure
		},
	}
}
