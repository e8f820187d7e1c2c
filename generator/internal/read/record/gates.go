package record

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/notes"
)

var specsKey = regexp.MustCompile(`(?m)^[ -]*["']?versionedSpecs["']? *:`)

// IsGateList reports whether a text is meant as a versioned_feature_list.yaml, sound or not.
func IsGateList(text []byte) bool { return specsKey.Match(text) }

type gate struct {
	Name  string `yaml:"name"`
	Specs []struct {
		Version yaml.Node `yaml:"version"`
		Stage   string    `yaml:"preRelease"`
		Default bool      `yaml:"default"`
		Locked  bool      `yaml:"lockToDefault"`
	} `yaml:"versionedSpecs"`
}

// ReadGateList reads the stages of feature gates. The file leaves out a gate that is removed, and so has no removals.
func ReadGateList(f File) (Set, diag.List, error) {
	return decode(f, func(r *reading, gates []gate) {
		for _, g := range gates {
			for _, spec := range g.Specs {
				record := notes.Record{
					Sort: "gate", Name: g.Name, Stage: strings.ToLower(spec.Stage), Version: typed(spec.Version),
					Default: "off", Locked: spec.Locked,
				}
				if spec.Default {
					record.Default = "on"
				}
				switch record.Stage {
				case "prealpha":
					continue // the gate cannot be set yet
				case "", "stable":
					record.Stage = "ga" // in Kubernetes' source, GA is the empty string
				}
				r.add("", record, spec.Version)
			}
		}
	})
}
