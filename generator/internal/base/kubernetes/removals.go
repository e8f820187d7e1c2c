package kubernetes

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

//go:embed removals.tsv
var removals string

// guide stands for the file of a built-in record.
const guide = "Kubernetes' deprecation guide"

// Owns reports whether a release is one of Kubernetes itself.
func Owns(release *notes.Release) bool {
	return strings.EqualFold(release.Repository, "https://github.com/kubernetes/kubernetes")
}

// Removals returns a record for each kind that an API version has lost.
func Removals(product string) (records []notes.Record) {
	for line := range strings.Lines(removals) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Fields(line)
		for _, kind := range fields[3:] {
			records = append(records, notes.Record{
				Product: product, Sort: "api", Name: fields[1], Kind: kind, Stage: "removed", Version: fields[0],
				Replacement: strings.Trim(fields[2], "-"), Source: notes.Position{File: guide},
			})
		}
	}
	return records
}

// Records returns those of a history. If it is Kubernetes', they include the removals between its lowest and highest
// series that it does not record itself.
func Records(history *notes.History) []notes.Record {
	own := slices.DeleteFunc(slices.Clone(history.Releases), func(r *notes.Release) bool { return !Owns(r) || r.Version == notes.Unreleased })
	if len(own) == 0 {
		return history.Records
	}
	highest, _ := version.Parse(own[0].Version)
	lowest, _ := version.Parse(own[len(own)-1].Version)
	added := slices.DeleteFunc(Removals(own[0].Product), func(removal notes.Record) bool {
		v, _ := version.Parse(removal.Version)
		isOutside := version.Compare(v, lowest) < 0 || version.Compare(v, highest) > 0 && v.Series() != highest.Series()
		return isOutside || slices.ContainsFunc(history.Records, func(r notes.Record) bool {
			return r.Name == removal.Name && r.Kind == removal.Kind && r.Stage == removal.Stage
		})
	})
	return slices.Concat(history.Records, added)
}
