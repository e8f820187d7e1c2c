package record

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/notes"
)

var (
	noComponent = diag.Define("record-component", diag.Error)

	plutoKey = regexp.MustCompile(`(?m)^["']?deprecated-versions["']? *:`)
)

// IsPluto reports whether a text is meant as Pluto's versions.yaml, sound or not.
func IsPluto(text []byte) bool { return plutoKey.Match(text) }

type plutoEntry struct {
	Version     string    `yaml:"version"`
	Kind        string    `yaml:"kind"`
	Deprecated  yaml.Node `yaml:"deprecated-in"`
	Removed     yaml.Node `yaml:"removed-in"`
	Replacement string    `yaml:"replacement-api"`
	Component   string    `yaml:"component"`
}

type plutoFile struct {
	Entries []plutoEntry `yaml:"deprecated-versions"`
}

// ReadPluto reads when API versions are deprecated and removed.
func ReadPluto(f File) (Set, diag.List, error) {
	return decode(f, func(r *reading, file plutoFile) {
		listed := map[[2]string]bool{}
		for _, entry := range file.Entries {
			listed[[2]string{entry.Version, entry.Kind}] = true
		}
		for _, entry := range file.Entries {
			if item, isList := strings.CutSuffix(entry.Kind, "List"); isList && listed[[2]string{entry.Version, item}] {
				continue // CronJobList goes with CronJob
			}
			add := func(stage string, when yaml.Node) {
				if typed(when) != "" {
					record := notes.Record{Sort: "api", Name: entry.Version, Kind: entry.Kind, Replacement: entry.Replacement}
					record.Stage, record.Version = stage, typed(when)
					r.add(entry.Component, record, when)
				}
			}
			add("deprecated", entry.Deprecated)
			add("removed", entry.Removed)
		}
	})
}

// For returns the records that are about a product with the given releases. Of several components it takes the one
// that is named like the product or its repository, else the one whose API versions the notes name most, else the one
// whose versions are most often those of releases. filePath is for the error if none stands out.
func (s Set) For(product string, releases []*notes.Release, filePath string) ([]notes.Record, diag.List) {
	components := slices.Sorted(maps.Keys(s))
	scores := []func(component string) int{
		func(component string) int { return namesakes(component, product, releases) },
		func(component string) int { return countNamed(s[component], releases) },
		func(component string) int { return countReleased(s[component], releases) },
	}
	for _, score := range scores {
		if len(components) > 1 {
			components = best(components, score)
		}
	}
	if len(components) > 1 {
		names := strings.Join(components, ", ")
		problem := noComponent.At(filePath, 0, "cannot tell which of %s the notes are about", names)
		return nil, diag.List{problem.WithFix("Name the product as the file names its component, or give a copy with only that component.")}
	}
	var records []notes.Record
	for _, component := range components {
		for _, record := range s[component] {
			record.Product = product
			records = append(records, record)
		}
	}
	return records, nil
}

// best returns the components that share the highest score.
func best(components []string, score func(string) int) []string {
	var leaders []string
	highest := -1
	for _, component := range components {
		if own := score(component); own > highest {
			leaders, highest = []string{component}, own
		} else if own == highest {
			leaders = append(leaders, component)
		}
	}
	return leaders
}

// namesakes is 1 if the component has the name of the product or of a release's repository, whole or as in "k8s".
func namesakes(component, product string, releases []*notes.Release) int {
	fits := func(name string) bool {
		return strings.EqualFold(name, component) ||
			len(name) > 2 && strings.EqualFold(name[:1]+strconv.Itoa(len(name)-2)+name[len(name)-1:], component)
	}
	if fits(product) || slices.ContainsFunc(releases, func(r *notes.Release) bool { return fits(path.Base(r.Repository)) }) {
		return 1
	}
	return 0
}

func countNamed(records []notes.Record, releases []*notes.Release) int {
	names := map[string]bool{}
	for _, record := range records {
		names[record.Name] = true
	}
	count := 0
	for name := range names {
		if slices.ContainsFunc(releases, func(r *notes.Release) bool {
			return slices.ContainsFunc(r.Notes, func(n *notes.Note) bool { return strings.Contains(n.Text, name) })
		}) {
			count++
		}
	}
	return count
}

func countReleased(records []notes.Record, releases []*notes.Release) int {
	count := 0
	for _, record := range records {
		if slices.ContainsFunc(releases, func(r *notes.Release) bool { return r.Version == record.Version }) {
			count++
		}
	}
	return count
}
