package main

import (
	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newDiff() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff FROM TO [SOURCE...]",
		Short: "Show what an upgrade brings, breaks and loses",
		Long: `diff lists each change that TO has and FROM does not, with what needs action first.
It also lists the fixes of FROM's branch that TO does not have yet, and the advisories that still affect TO.

--uses reads your own files for the names that the notes remove, or that have left the project's source,
and narrows the plan to them. Only names and places are printed.
What could not be checked is listed with the reason, and fails --fail-on until it is accepted.

A version may be typed with or without v, as product@version, as "latest", or as deployed: 1.4.2-eks-48e63af.`,
		Example: `  annals diff 1.2.3 latest
  annals diff v1.2.3 v1.4.0 CHANGELOG.md --format markdown > upgrade.md
  annals diff 1.2.3 1.4.0 --uses deploy/ --fail-on removal,lost --accept 1234
  annals diff cli@2.0.0 2.3.1 --component sync --format json
  annals diff --all --since main --uses deploy/ --fail-on action,removal`,
		Args: atLeast(2, "diff needs two versions, FROM and TO"),
	}
	options := sourceFlags(command)
	format := formatFlag(command, "text", "markdown", "json")
	var narrowing generator.PlanOptions
	flags := command.Flags()
	flags.StringArrayVar(&narrowing.Uses, "uses", nil, "narrow the plan to what the file or folder `PATH` uses; - is standard input")
	flags.StringVar(&narrowing.SIG, "sig", "", "show only the changes of this `SIG`")
	flags.StringVar(&narrowing.Kind, "kind", "", "show only the changes of this `KIND`, such as removal")
	flags.StringVar(&narrowing.Component, "component", "", "show only the changes that name this `COMPONENT`")
	gate, stack := addGateFlags(command), addStackFlags(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		conditions, accepted, err := gate.read()
		if err != nil {
			return err
		}
		narrowing.FailOn = conditions
		if stack.all {
			return runStack(command, *options, generator.StackOptions{PlanOptions: narrowing, Since: stack.since, Accept: accepted}, format.value)
		}
		options.Product = generator.ProductOf(args[0], args[1])
		project, err := load(command, options, args[2:])
		if err != nil {
			return err
		}
		plan, err := project.Plan(command.Context(), args[0], args[1], narrowing)
		if err != nil {
			printBriefDiagnostics(command.ErrOrStderr(), project.Diagnostics())
			return err
		}
		printBriefDiagnostics(command.ErrOrStderr(), project.DiagnosticsOf(plan))
		printAll(command.ErrOrStderr(), plan.Diagnostics())
		if err := plan.Write(command.OutOrStdout(), format.value); err != nil || len(conditions) == 0 {
			return err
		}
		verdict, err := plan.Check(conditions, accepted)
		if err != nil {
			return err
		}
		printAll(command.ErrOrStderr(), verdict)
		if verdict.Err() != nil {
			return errReported
		}
		return nil
	}
	return command
}
