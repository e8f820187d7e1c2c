package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newCheck() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [SOURCE...]",
		Short: "Report what is wrong with the notes, without writing the site",
		Long: `check reads the notes as build does, and lists every error, warning and note.
It tries the hand-written pages and your own templates too.
It fails on errors, and with --strict on warnings too.`,
		Example: `  annals check
  annals check --strict --format github    annotate a pull request from GitHub Actions`,
	}
	options := sourceFlags(command)
	format := formatFlag(command, "text", "json", "github")
	command.RunE = func(command *cobra.Command, sources []string) error {
		options.Sources = sources
		found, err := generator.Check(command.Context(), *options)
		if err != nil {
			return err
		}
		if statusOf(found) == wrongCall {
			return found
		}
		if err := writeFindings(command.OutOrStdout(), format.value, found); err != nil {
			return err
		}
		errs, warnings := len(found.Only(generator.SeverityError)), len(found.Only(generator.SeverityWarning))
		fmt.Fprintf(command.ErrOrStderr(), "%s, %s\n", counted(errs, "error"), counted(warnings, "warning"))
		if errs > 0 || options.Strict && warnings > 0 {
			return errReported
		}
		return nil
	}
	return command
}

func writeFindings(w io.Writer, format string, found generator.Diagnostics) error {
	if format == "json" {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(struct {
			Format      int                   `json:"format"`
			Diagnostics generator.Diagnostics `json:"diagnostics"`
		}{1, append(generator.Diagnostics{}, found...)})
	}
	out := bufio.NewWriter(w)
	for _, diagnostic := range found {
		if format == "github" {
			fmt.Fprintln(out, annotation(diagnostic))
		} else {
			fmt.Fprintln(out, diagnostic.Error())
		}
	}
	return out.Flush()
}
