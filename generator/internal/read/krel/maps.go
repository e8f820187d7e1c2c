package krel

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/suggest"
	"github.com/annals/annals/generator/notes"
)

var (
	unknownMapKey = diag.Define("map-unknown-key", diag.Warning)

	// mapKeys holds the valid keys of each mapping, by the mapping's own key ("" for the top level). Some are keys that
	// krel writes but never reads.
	mapKeys = map[string][]string{
		"": strings.Fields("pr releasenote datafields pr_body commit"),
		"releasenote": strings.Fields(`text author documentation areas kinds sigs feature action_required do_not_publish
			markdown duplicate duplicate_kind release_version`),
		"cve": strings.Fields("id title description vector score rating issue linkedPRs published"),
	}
)

// Map corrects the notes of one PR.
type Map struct {
	PR     int
	Source notes.Position
	// Advisory is the map's CVE data, or nil.
	Advisory *notes.Advisory
	fields   mapFields
}

// In mapFields, nil keeps the old value.
type mapFields struct {
	Text           *string          `yaml:"text"`
	Author         *string          `yaml:"author"`
	Documentation  *[]documentation `yaml:"documentation"`
	Areas          *[]string        `yaml:"areas"`
	Kinds          *[]string        `yaml:"kinds"`
	SIGs           *[]string        `yaml:"sigs"`
	Feature        *bool            `yaml:"feature"`
	ActionRequired *bool            `yaml:"action_required"`
	DoNotPublish   *bool            `yaml:"do_not_publish"`
}

type mapDocument struct {
	PR   string    `yaml:"pr"`
	Note mapFields `yaml:"releasenote"`
	Data struct {
		CVE *cve `yaml:"cve"`
	} `yaml:"datafields"`
}

// ReadMaps reads the maps of a YAML file. path names the file in diagnostics, and name in positions.
func ReadMaps(path, name string, text []byte) (maps []Map, warnings diag.List, err error) {
	bodies, err := parseYAML(path, text)
	if err != nil {
		return nil, nil, err
	}
	for _, body := range bodies {
		var doc mapDocument
		if err := body.Decode(&doc); err != nil {
			return nil, nil, yamlError(path, err)
		}
		m := Map{Source: notes.Position{File: name, Line: body.Line}, fields: doc.Note}
		if m.PR, _ = strconv.Atoi(strings.TrimPrefix(doc.PR, "#")); m.PR <= 0 {
			return nil, nil, malformedYAML.At(path, m.Source.Line, "this map names no PR").WithFix("Add its number, as in `pr: 1234`.")
		}
		if key := findHidingKey(body); key != nil && doc.Note.DoNotPublish == nil {
			return nil, nil, malformedYAML.At(path, key.Line, "%q has no effect here, so the note would be published", key.Value).
				WithFix("Write do_not_publish under releasenote.")
		}
		warnings = append(warnings, checkKeys(path, "", body)...)
		if doc.Data.CVE != nil {
			var faults []string
			if m.Advisory, faults = doc.Data.CVE.advisory(m); m.Advisory == nil {
				return nil, nil, malformedYAML.At(path, m.Source.Line, "in the CVE data, %s", faults[0]).WithFix("Correct it.")
			} else if len(faults) > 0 {
				warnings = append(warnings, invalidCVE.At(path, m.Source.Line, "in the CVE data, %s", strings.Join(faults, "; ")).
					WithFix("Correct it. Until then that value is left out."))
			}
		}
		maps = append(maps, m)
	}
	return maps, warnings, nil
}

// findHidingKey returns a key at any depth that is set to true and is do_not_publish, or a misspelling of that.
func findHidingKey(node *yaml.Node) *yaml.Node {
	for key, value := range limits.YAMLPairs(node) {
		if strings.EqualFold(value.Value, "true") && suggest.Nearest(strings.ToLower(key.Value), []string{"do_not_publish"}) != "" {
			return key
		}
		if found := findHidingKey(value); found != nil {
			return found
		}
	}
	return nil
}

func checkKeys(path, parent string, node *yaml.Node) (warnings diag.List) {
	for name, value := range limits.YAMLPairs(node) {
		key, known := name.Value, mapKeys[parent]
		if known == nil || slices.Contains(known, key) || key == "<<" {
			warnings = append(warnings, checkKeys(path, cmp.Or(key, "-"), value)...) // an empty key is no document
			continue
		}
		fix := "The keys here are " + strings.Join(known, ", ") + "."
		if nearest := suggest.Nearest(key, known); nearest != "" {
			fix = fmt.Sprintf("Did you mean %q?", nearest)
		}
		unknown := unknownMapKey.At(path, name.Line, "%q is no key of a map: krel ignores it, and so does annals", key)
		warnings = append(warnings, unknown.WithFix("%s", fix))
	}
	return warnings
}

// Texts returns the Markdown in the map.
func (m Map) Texts() (texts []string) {
	if m.fields.Text != nil {
		texts = append(texts, *m.fields.Text)
	}
	if m.Advisory != nil {
		texts = append(texts, m.Advisory.Text)
	}
	return texts
}

// Apply corrects a note by the maps of its PR, and says whether it is hidden afterwards.
// As in krel, any map shows a note that was hidden. Only the maps themselves can then hide it.
func Apply(maps []Map, note *notes.Note, repository string, hidden bool) bool {
	hidden = hidden && len(maps) == 0
	for _, m := range maps {
		m.apply(note, repository)
		if m.fields.DoNotPublish != nil {
			hidden = *m.fields.DoNotPublish
		}
	}
	return hidden
}

// apply sets the fields of note that the map has.
func (m Map) apply(note *notes.Note, repository string) {
	f := m.fields
	if f.Text != nil {
		read := readText(*f.Text, m.PR, repository)
		note.Text, note.Component = read.Text, read.Component
		note.ActionRequired = note.ActionRequired || read.ActionRequired
	}
	if f.Author != nil {
		note.Authors = handles(*f.Author)
	}
	if f.Documentation != nil {
		note.Documentation = links(*f.Documentation)
	}
	if f.Areas != nil {
		note.Areas = labels(*f.Areas, "area/")
	}
	if f.SIGs != nil {
		note.SIGs = sigs(*f.SIGs)
	}
	if f.Kinds != nil {
		note.Kinds = kinds(*f.Kinds, false)
	}
	if f.Feature != nil {
		dropsFeature := !*f.Feature && f.Kinds == nil // the map's own list of kinds outranks its flag
		isDropped := func(kind string) bool { return kind == notes.KindOther || kind == notes.KindFeature && dropsFeature }
		note.Kinds = kinds(slices.DeleteFunc(slices.Clone(note.Kinds), isDropped), *f.Feature)
	}
	if f.ActionRequired != nil {
		note.ActionRequired = *f.ActionRequired
	}
}
