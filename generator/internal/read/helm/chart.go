// Package helm reads a chart's Chart.yaml: the changes that it lists for Artifact Hub, and the version of its app.
package helm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	malformedChart   = diag.Define("chart-malformed", diag.Error)
	malformedChanges = diag.Define("chart-changes", diag.Warning)
)

// Chart is one version of a Chart.yaml.
type Chart struct {
	Name        string `yaml:"name"`
	Version     string `yaml:"version"`
	AppVersion  string `yaml:"appVersion"`
	Annotations struct {
		// Changes is a YAML list, inside a string.
		Changes yaml.Node `yaml:"artifacthub.io/changes"`
	} `yaml:"annotations"`
}

// Parse reads a Chart.yaml. Its error is a diag.Diagnostic.
func Parse(path string, text []byte) (*Chart, error) {
	chart := &Chart{}
	if err := decode(path, text, chart); err != nil {
		line, cause := limits.YAMLFault(err)
		return nil, malformedChart.At(path, line, "cannot read this chart: %s", cause).WithFix("Run `helm lint` on it.")
	}
	if _, ok := version.Parse(chart.Version); !ok {
		return nil, malformedChart.At(path, 0, "the version of this chart, %q, is not a version", chart.Version).WithFix("Write it like 1.2.3.")
	}
	return chart, nil
}

func decode(path string, text []byte, target any) error {
	bodies, err := limits.ParseYAML(path, 1, text)
	if err != nil || len(bodies) == 0 {
		return err
	}
	return bodies[0].Decode(target)
}

// change is an entry of the annotation: a bare description, or an object.
type change struct {
	Kind        string `yaml:"kind"`
	Description string `yaml:"description"`
	Links       []struct {
		Name string `yaml:"name"`
		URL  string `yaml:"url"`
	} `yaml:"links"`
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (c *change) UnmarshalYAML(node *yaml.Node) error {
	type plain change
	if node.Kind == yaml.ScalarNode {
		c.Description = node.Value
		return nil
	}
	if err := node.Decode((*plain)(c)); err != nil || c.Description != "" {
		return err
	}
	if len(node.Content) != 2 || node.Content[1].Kind != yaml.ScalarNode || c.Kind != "" {
		return errors.New("an entry has no description")
	}
	c.Description = node.Content[0].Value + ": " + node.Content[1].Value // "- Fixed: the probe", without quotes
	return nil
}

// sections are Artifact Hub's kinds, which are those of Keep a Changelog.
var sections = []string{"Added", "Changed", "Deprecated", "Removed", "Fixed", "Security"}

// markdown writes the changes as the body of a release.
func (c *Chart) markdown() (string, error) {
	var changes []change
	list := &c.Annotations.Changes
	if list.Kind == yaml.SequenceNode {
		if err := list.Decode(&changes); err != nil {
			return "", err
		}
	} else if err := decode("", []byte(list.Value), &changes); err != nil {
		return "", err
	}
	rank := func(c change) int { return slices.Index(sections, kinds.Capitalize(strings.ToLower(c.Kind))) }
	slices.SortStableFunc(changes, func(a, b change) int { return rank(a) - rank(b) })
	var out strings.Builder
	section := -1
	for _, one := range changes {
		if rank(one) != section {
			section = rank(one)
			fmt.Fprintf(&out, "\n### %s\n\n", sections[section])
		}
		out.WriteString("- " + strings.Join(strings.Fields(one.Description), " "))
		for _, link := range one.Links {
			if url := markup.SafeURL(link.URL); url != "" && !strings.ContainsAny(url, "<>\n") {
				fmt.Fprintf(&out, " ([%s](<%s>))", compose.Label(strings.Join(strings.Fields(cmp.Or(link.Name, url)), " ")), url)
			}
		}
		out.WriteString("\n")
	}
	return out.String(), nil
}

// Release returns the chart's version with its changes as notes. A list that is no YAML is read as Markdown, with a warning.
func (c *Chart) Release(in changelog.Input) (*notes.Release, diag.List) {
	var warnings diag.List
	line := c.Annotations.Changes.Line
	body, err := c.markdown()
	if err != nil {
		_, cause := limits.YAMLFault(err)
		body = c.Annotations.Changes.Value
		warnings = append(warnings, malformedChanges.At(in.Path, line, "artifacthub.io/changes of %s is shown as typed: %s", c.Version, cause).
			WithFix("Write a list, and put each description in quotes."))
	}
	in.Text, in.Version, in.Body = []byte(body), strings.TrimPrefix(c.Version, "v"), true
	result := changelog.Read(in, markdown.Parse)
	repository := in.FindRepository(result.Evidence)
	release := &notes.Release{Repository: repository.URL, Forge: repository.Forge()}
	if read, _ := changelog.Resolve(result.Drafts, repository); len(read) > 0 {
		release = read[0]
	}
	release.Version, release.Source = in.Version, notes.Position{File: in.Name, Line: line}
	for _, note := range release.Notes {
		note.Source = release.Source
	}
	return release, warnings
}

// HasChangesOf reports whether the chart lists the same changes as another, as it does if nobody has updated the list.
func (c *Chart) HasChangesOf(other *Chart) bool {
	own, ownErr := c.markdown()
	others, othersErr := other.markdown()
	if ownErr != nil || othersErr != nil {
		return c.Annotations.Changes.Value == other.Annotations.Changes.Value
	}
	return own == others
}
