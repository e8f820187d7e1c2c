package config

import (
	"fmt"
	"regexp"
)

// AutoRelease is the value of --release that asks for the version to be worked out from the notes.
const AutoRelease = "auto"

// Commits holds the choices about notes that come from commits.
type Commits struct {
	// Skip holds regular expressions for the subjects that give no note. Patterns are the same, compiled.
	Skip     []string         `toml:"skip"`
	Patterns []*regexp.Regexp `toml:"-"`
}

func (d *document) validateCommits(commits *Commits) {
	for _, text := range commits.Skip {
		switch pattern, err := regexp.Compile(text); {
		case err != nil:
			d.reject("commits.skip", fmt.Sprintf("has a pattern that cannot be used: %v", err),
				`Write a regular expression in single quotes, like '^chore\(deps\)'.`)
		case text == "":
			d.reject("commits.skip", "has an empty pattern, which would drop every commit", "Remove it.")
		default:
			commits.Patterns = append(commits.Patterns, pattern)
		}
	}
}
