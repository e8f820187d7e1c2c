// Package uses finds a history's gates, flags, metrics, API versions and configured subjects in an operator's own files.
// The script of the upgrade page (ts/upgrade/scan.ts) does the same; a browser test holds the two together.
package uses

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/scan"
)

// Use is a place where a file names a subject. It holds nothing else of the file.
type Use struct {
	Subject *subject.Subject
	File    string
	Line    int
	// Scopes are those of the subject's programs or kinds that the file names. None stands for any.
	Scopes []string
}

// Concerns reports whether something that is said of the given programs or kinds, or of any, holds for this use.
func (u Use) Concerns(scopes []string) bool {
	isNamed := func(scope string) bool { return slices.Contains(u.Scopes, scope) }
	return len(scopes) == 0 || len(u.Scopes) == 0 || slices.ContainsFunc(scopes, isNamed)
}

// IsUsable reports whether operators write the names of a sort in their files.
func IsUsable(sort *subject.Sort) bool {
	return sort.Slug != subject.CVE && sort.Slug != subject.Dependency
}

// Each pattern takes the longest run that could be one name of its sort, so that only whole names are found.
var (
	dottedWord = regexp.MustCompile(`[\w.-]+`)
	plainWord  = regexp.MustCompile(`[\w-]+`)
	metricWord = regexp.MustCompile(`[\w-]+(?::[\w-]+)*`)
	apiVersion = regexp.MustCompile(`[\w.-]+/v\d[\w-]*`)

	// A histogram's series have its name and one of these.
	seriesSuffix = regexp.MustCompile(`_(?:bucket|sum|count)$`)
	// "WarmCache: true", "WarmCache=false"
	switched = regexp.MustCompile(`(?i)^["']?\s*[=:]\s*["']?(?:true|false)`)
	// "kind: " before a name
	kindKey = regexp.MustCompile(`(?i)\bkind["']?\s*:\s*["']?$`)
	// Under a key such as extraArgs, kubeadm and Helm write flags without their dashes.
	argumentsKey = regexp.MustCompile(`(?i)(?:args|arguments|flags|-arg)["']?:\s*[\[{]?\s*$`)
	// "- name: sync-period" or "sync-period: 5s", with a group for each
	argumentName = regexp.MustCompile(`^[\s-]*(?:name:\s*["']?([a-z][\w.-]*)["']?\s*$|["']?([a-z][\w.-]*)["']?[:=])`)
	// A # starts a comment at the start of a line, or between spaces.
	comment = regexp.MustCompile(`(?:^|\s)#(?:\s.*)?$|^\s*#.*`)
)

// nearby bounds the look around a name, since a whole file of JSON may be one line.
const nearby = 40

// Scan returns the uses in one text, by line.
func Scan(subjects *subject.Index, file, text string) []Use {
	s := scanner{subjects: subjects, file: file, whole: strings.ToLower(file + "\n" + text), scopes: map[*subject.Subject][]string{}}
	for _, sort := range subjects.Sorts {
		if sort.Title != "" {
			s.own = append(s.own, sort.Subjects...)
		}
	}
	argumentsIndent := -1
	for line := range strings.Lines(text) {
		s.line++
		line = strings.TrimRight(line, "\r\n")
		if strings.Contains(line, "#") {
			line = comment.ReplaceAllString(line, "")
		}
		if strings.TrimSpace(line) == "" {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " \t-"))
		if indent <= argumentsIndent {
			argumentsIndent = -1
		}
		s.scanLine(line, argumentsIndent >= 0)
		if argumentsIndent < 0 && strings.Contains(line, ":") && argumentsKey.MatchString(line) {
			argumentsIndent = indent
		}
	}
	return s.found
}

type scanner struct {
	subjects *subject.Index
	own      []*subject.Subject
	file     string
	// whole is the file's name and text, in lower case.
	whole  string
	scopes map[*subject.Subject][]string
	line   int
	found  []Use
}

func (s *scanner) scanLine(line string, underArguments bool) {
	for _, word := range dottedWord.FindAllString(line, -1) {
		word = strings.TrimRight(word, ".")
		s.add(s.subjects.Lookup(subject.Flag, word))
		if strings.Contains(word, ".") {
			s.add(s.subjects.Lookup(subject.Gate, strings.TrimPrefix(word, "-")))
		}
	}
	for _, at := range plainWord.FindAllStringIndex(line, -1) {
		// A gate may be named like a kind of object or a plugin, and is then told by its value.
		gate := s.subjects.Lookup(subject.Gate, line[at[0]:at[1]])
		before, after := line[max(0, at[0]-nearby):at[0]], line[at[1]:min(len(line), at[1]+nearby)]
		if gate != nil && !kindKey.MatchString(before) && (!gate.Ambiguous || switched.MatchString(after)) {
			s.add(gate)
		}
	}
	if strings.Contains(line, "_") {
		for _, word := range metricWord.FindAllString(line, -1) {
			s.add(s.subjects.Lookup(subject.Metric, word))
			s.add(s.subjects.Lookup(subject.Metric, seriesSuffix.ReplaceAllString(word, "")))
		}
	}
	if strings.Contains(line, "/v") {
		for _, word := range apiVersion.FindAllString(line, -1) {
			s.add(s.subjects.Lookup(subject.API, word))
		}
	}
	for _, own := range s.own {
		if containsWhole(line, own.Name, "_") {
			s.add(own)
		}
	}
	if underArguments {
		s.addArgument(line)
	}
}

// addArgument gives the flag no program: a file of this sort configures several, and names them in its own way.
func (s *scanner) addArgument(line string) {
	if match := argumentName.FindStringSubmatch(line); match != nil {
		if flag := s.subjects.Lookup(subject.Flag, "--"+match[1]+match[2]); flag != nil && !s.has(flag) {
			s.found = append(s.found, Use{Subject: flag, File: s.file, Line: s.line})
		}
	}
}

func (s *scanner) add(used *subject.Subject) {
	if used == nil || s.has(used) {
		return
	}
	scopes, known := s.scopes[used]
	if !known {
		isAbsent := func(scope string) bool { return !containsWhole(s.whole, strings.ToLower(scope), "") }
		scopes = slices.DeleteFunc(slices.Clone(used.Scopes), isAbsent)
		s.scopes[used] = scopes
	}
	s.found = append(s.found, Use{used, s.file, s.line, scopes})
}

// has reports whether the present line has already used a subject.
func (s *scanner) has(used *subject.Subject) bool {
	for _, use := range slices.Backward(s.found) {
		if use.Line != s.line {
			break
		}
		if use.Subject == used {
			return true
		}
	}
	return false
}

// containsWhole looks for name where no letter, digit or one of the given joining marks continues it.
func containsWhole(text, name, joiners string) bool {
	continues := func(i int) bool {
		if i < 0 || i >= len(text) {
			return false
		}
		return scan.IsAlphanumeric(text[i]) || strings.IndexByte(joiners, text[i]) >= 0
	}
	for from := 0; ; from++ {
		i := strings.Index(text[from:], name)
		if i < 0 {
			return false
		}
		if from += i; !continues(from-1) && !continues(from+len(name)) {
			return true
		}
	}
}
