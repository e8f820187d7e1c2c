// Package role writes the roles of Sphinx and MyST as Markdown: :pr:`12` and {pr}`12` are both "PR #12".
package role

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// use is a role as it stands in a text.
type use struct {
	// title and target are the parts of "title <target>". Without brackets there is only a target.
	title, target string
	// whole is the content, uncut.
	whole string
	// before is the text that leads up to the role.
	before string
}

// rows give the names of the roles that are written alike. Any other shows its text, as code if that is one word.
var rows = []struct {
	names string
	write func(use) string
}{
	{
		"pr pull pull-request pullreq gh-pr ghpr gh-pull ghpull github-pr mr merge-request",
		numbers("PR", `prs?|mrs?|(pull|merge)[\s-]requests?`),
	},
	{"issue issues bug gh gh-issue ghissue github-issue ticket", numbers("issue", `issues?`)},
	{"user ghuser gh-user github-user gitlab-user contributor", user},
	{"cve", identifier("CVE-")},
	{"ghsa", identifier("GHSA-")},
	{"cwe", identifier("CWE-")},
	{"commit sha gh-commit", identifier("")},
	{"pep pep-reference", numbered("PEP %d", "https://peps.python.org/pep-%04d/")},
	{"rfc rfc-reference", numbered("RFC %d", "https://www.rfc-editor.org/rfc/rfc%d")},
	{"bpo", numbered("bpo-%d", "https://bugs.python.org/issue%d")},
	{"pypi", pythonPackage},
	{"ref doc term numref download guilabel menuselection abbr sub sup subscript superscript", words},
	{"emphasis dfn title-reference title t", emphasized("*")},
	{"strong", emphasized("**")},
	{"code literal file samp command program kbd math regexp", func(u use) string { return compose.Code(u.whole) }},
}

var writers = func() map[string]func(use) string {
	byName := map[string]func(use) string{}
	for _, row := range rows {
		for name := range strings.FieldsSeq(row.names) {
			byName[name] = row.write
		}
	}
	return byName
}()

// Markdown returns what a role shows. before is the text that leads up to it, whose last word is not said twice.
func Markdown(name, content, before string) string {
	u := use{whole: strings.Join(strings.Fields(content), " "), before: before}
	if u.whole == "" {
		return ""
	}
	u.title, u.target = Split(u.whole)
	name = name[strings.LastIndexByte(name, ':')+1:] // "py:class" has a domain
	if write, known := writers[strings.ReplaceAll(strings.ToLower(name), "_", "-")]; known {
		return write(u)
	}
	return object(u)
}

// Split cuts "title <target>". A text of another form is all target.
func Split(content string) (title, target string) {
	open := strings.LastIndexByte(content, '<')
	if open < 1 || !strings.HasSuffix(content, ">") || open == len(content)-2 {
		return "", content
	}
	return strings.TrimSpace(content[:open]), strings.TrimSpace(content[open+1 : len(content)-1])
}

func words(u use) string { return compose.Text(cmp.Or(u.title, u.target)) }

func emphasized(mark string) func(use) string {
	return func(u use) string { return compose.Emphasis(mark, compose.Text(u.whole)) }
}

// object shows the name of a class, a setting or the like. As in Sphinx, "~a.b.c" shows "c".
func object(u use) string {
	name := u.title
	if name == "" {
		name = strings.TrimPrefix(u.target, "!")
		if path, short := strings.CutPrefix(name, "~"); short {
			name = path[strings.LastIndexByte(strings.TrimRight(path, "."), '.')+1:]
		}
		name = strings.TrimPrefix(name, ".")
	}
	isCallOrFlag := strings.ContainsAny(name, "(=") || strings.HasPrefix(name, "-")
	if name == "" || strings.Contains(name, " ") && !isCallOrFlag {
		return words(u)
	}
	return compose.Code(name)
}

// reference matches 12, #12 and owner/name#12.
var reference = regexp.MustCompile(`^(?:([\w.-]+/[\w.-]+)[#!]|[#!]?)(\d+)$`)

// numbers writes "12, 13" as "PR #12, #13". said matches the words that make the label needless.
func numbers(label, said string) func(use) string {
	saidBefore := regexp.MustCompile(`(?i)\b(` + said + `):?\s*#?$`)
	return func(u use) string {
		var list []string
		for part := range strings.FieldsFuncSeq(u.target, isSeparator) {
			match := reference.FindStringSubmatch(part)
			if match == nil {
				return words(u)
			}
			list = append(list, compose.Text(match[1])+"#"+match[2])
		}
		text := strings.Join(list, ", ")
		switch {
		case len(list) == 0:
			return words(u)
		case u.title != "" && !reference.MatchString(u.title):
			return words(u) + " (" + label + " " + text + ")"
		case strings.HasSuffix(u.before, "#"):
			return strings.TrimPrefix(text, "#")
		case saidBefore.MatchString(u.before):
			return text
		}
		return label + " " + text
	}
}

func isSeparator(r rune) bool { return r == ',' || r == ' ' }

var handle = regexp.MustCompile(`^@?([a-zA-Z0-9][\w.-]*(\[bot\])?)$`)

func user(u use) string {
	var handles []string
	for part := range strings.SplitSeq(u.target, ",") {
		match := handle.FindStringSubmatch(strings.TrimSpace(part))
		if match == nil {
			return compose.Text(u.whole)
		}
		handles = append(handles, "@"+compose.Text(match[1]))
	}
	text := strings.Join(handles, ", ")
	switch {
	case u.title != "" && "@"+strings.TrimPrefix(u.title, "@") != text:
		return words(u) + " (" + text + ")"
	case strings.HasSuffix(u.before, "@"):
		return text[1:]
	}
	return text
}

// identifier writes a name that annals knows without a link, such as CVE-2030-1234.
func identifier(prefix string) func(use) string {
	return func(u use) string {
		id := u.target
		if !strings.HasPrefix(strings.ToUpper(id), prefix) && !strings.HasSuffix(u.before, prefix) {
			id = prefix + id
		}
		if u.title != "" && u.title != id {
			id = u.title + " (" + id + ")"
		}
		return compose.Text(id)
	}
}

// numbered links a document by its number, which an anchor may follow.
func numbered(label, address string) func(use) string {
	return func(u use) string {
		digits, anchor, _ := strings.Cut(u.target, "#")
		if scan.Number(digits) <= 0 {
			return words(u)
		}
		title, url := u.title, fmt.Sprintf(address, scan.Number(digits))
		if title == "" {
			title = fmt.Sprintf(label, scan.Number(digits))
		}
		if anchor != "" {
			url += "#" + anchor
		}
		return compose.Link(compose.Label(title), url)
	}
}

func pythonPackage(u use) string {
	return compose.Link(compose.Label(cmp.Or(u.title, u.target)), "https://pypi.org/project/"+u.target+"/")
}
