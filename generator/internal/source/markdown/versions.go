package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/version"
)

const stage = `(alpha|beta|rc|release candidate|preview|pre)[ .]?(\d+)`

var (
	// versionWord matches a version with the package name that is joined to it, if any.
	versionWord = regexp.MustCompile(`(?:^|[^\w.@/-])(?:(@?[A-Za-z][\w./-]*)@|([A-Za-z][\w./-]*?)[-/]([vV])|[Vv](?:er\.?|\.)|[Rr]elease[-_/])?([vV]?\d[\w.+~-]*)`)
	aliasSlash  = regexp.MustCompile(`(\d\.\d[\w.-]*)/`)
	stageNumber = regexp.MustCompile(`(?i)^ +` + stage + `\b|^\]? +(?:\(` + stage + `\)|[-–] ` + stage + `( *$| +[-(]))`)
)

// takeVersions reads the first version, and those that are listed with it, and returns the text around them.
func (h *releaseHeading) takeVersions(text string) (before, after string, found bool) {
	for _, at := range versionWord.FindAllStringSubmatchIndex(aliasSlash.ReplaceAllString(text, "$1 "), -1) {
		start, end := at[8], at[8]+len(strings.TrimRight(text[at[8]:at[9]], ".-+~_"))
		if at[2] >= 0 || at[4] >= 0 {
			start = max(at[2], at[4])
		}
		v, ok := version.Parse(text[at[8]:end])
		if !ok || !strings.Contains(v.String(), ".") && !isMarkedVersion(text[:at[8]+1]) {
			continue
		}
		product := strings.TrimRight(strings.TrimSuffix(text[start:at[8]], "v"), "@-/")
		switch joint := text[len(text)-len(after) : max(start, len(text)-len(after))]; {
		case !found:
			before, found, h.names = text[:start], true, []name{{product, v.String()}}
		case product != "" && len(h.names) < maxProducts && strings.Trim(strings.Replace(joint, "and", "", 1), " ,&/+") == "":
			h.names = addOnce(h.names, name{product, v.String()})
		case product == "" && h.names[0].product == "" && len(h.names) < maxProducts && isTwin(h.names[0].version, joint, v.String()):
			h.names = addOnce(h.names, name{version: v.String()})
		case product == "" && len(h.names) == 1 && isSpan(h.names[0].version, joint, v.String()):
			// Only the last of them is sure to have all the changes.
			h.span, h.names[0].version = h.names[0].version+" – "+v.String(), v.String()
		case strings.TrimSpace(joint) == "/":
			h.aliases = append(h.aliases, v.String())
		default:
			return before, after, true
		}
		after = text[end:]
	}
	if match := stageNumber.FindStringSubmatch(after); match != nil && len(h.names) == 1 {
		word := match[1] + match[3] + match[5]
		if strings.Contains(word, " ") {
			word = "rc"
		}
		h.names[0].version += "-" + word + match[2] + match[4] + match[6]
		after = match[7] + after[len(match[0]):]
	}
	return before, after, found
}

// isTwin reports whether two full versions are listed as released together, as in "2.0.1 and 1.9.4".
func isTwin(first, joint, second string) bool {
	joint = strings.Trim(joint, " []")
	return (joint == "," || joint == "&" || joint == "and") && strings.Count(first, ".") > 1 && strings.Count(second, ".") > 1
}

// isSpan reports whether two versions are the ends of a run of patches, as in "6.2.0 - 6.2.3".
func isSpan(first, joint, last string) bool {
	a, _ := version.Parse(first)
	b, _ := version.Parse(last)
	return slices.Contains([]string{"-", "–", "—", "to", "through"}, strings.Trim(joint, " []")) &&
		strings.Count(first, ".") > 1 && a.Series() == b.Series() && version.Compare(a, b) < 0
}

var rangeHeading = regexp.MustCompile(`(?i)^(?:\w+ )?changes (?:between|from) (?:\pL+ )?(v?\d+\.[\w.+-]+) (?:and|to) (.+)`)

// takeRange reads the start of "Changes between 1.0 and 1.1", and returns the text that names the newer version.
func (h *releaseHeading) takeRange(text string) string {
	match := matchIf(strings.Contains(text, "hanges "), rangeHeading, text)
	if match == nil {
		return text
	}
	older, _ := version.Parse(match[1])
	h.previous = older.String()
	return match[2]
}

// isMarkedVersion reports whether a lone number, whose first byte text ends with, is called a version.
func isMarkedVersion(text string) bool {
	word := lastWord(text[:len(text)-1])
	return lastWord(text) == "v" || word == "version" || word == "release"
}

var sinceHeading = regexp.MustCompile(`(?i)^\W*(?:change ?log|changes|commits|what's changed|release notes) (?:since|from) (?:version |release )?(v?\d[\w.+-]*?)[.:]?$`)

// previousOf returns the version of a heading such as "Changelog since v1.2.3".
func previousOf(text string) string {
	if !strings.Contains(text, "ince ") && !strings.Contains(text, "INCE ") && !strings.Contains(text, " from ") {
		return ""
	}
	if match := sinceHeading.FindStringSubmatch(text); match != nil {
		v, _ := version.Parse(match[1])
		return v.String()
	}
	return ""
}

func sameVersion(a, b string) bool {
	x, okX := version.Parse(a)
	y, okY := version.Parse(b)
	return a == b || okX && okY && version.Compare(x, y) == 0
}
