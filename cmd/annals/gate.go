package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

// gateFlags are the flags that turn a plan into a check for a pipeline.
type gateFlags struct {
	command                    *cobra.Command
	failOn, accept, acceptFrom []string
}

func addGateFlags(command *cobra.Command) *gateFlags {
	g, flags := &gateFlags{command: command}, command.Flags()
	flags.StringSliceVar(&g.failOn, "fail-on", nil, "exit with 1 if the plan has such `ENTRIES`: "+strings.Join(generator.Conditions(), ", "))
	flags.StringSliceVar(&g.accept, "accept", nil, "let the entry with this `ID` or PR pass --fail-on, or all that are unchecked")
	flags.StringArrayVar(&g.acceptFrom, "accept-from", nil, "read what to accept from `FILE`, one ID on each line")
	return g
}

// read checks the conditions, and returns them with all accepted names.
func (g *gateFlags) read() (conditions, accepted []string, err error) {
	known := strings.Join(generator.Conditions(), ", ")
	if g.command.Flags().Changed("fail-on") && len(g.failOn) == 0 {
		return nil, nil, usagef("--fail-on is empty: use %s", known)
	}
	for _, condition := range g.failOn {
		if !slices.Contains(generator.Conditions(), condition) {
			return nil, nil, usagef("--fail-on does not know %q: use %s", condition, known)
		}
	}
	accepted, err = generator.ReadAccepted(g.command.Context(), nil, g.acceptFrom...)
	return g.failOn, append(accepted, g.accept...), err
}
