package source

import (
	"bytes"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/config"
	"github.com/annals/annals/generator/internal/source/jsonfile"
	"github.com/annals/annals/generator/internal/source/krel"
)

// format is what a file turned out to be. Of two that hold one release, the lower decides how it reads.
type format int

const (
	formatMarkdown format = iota
	formatExport
	formatGitHub
	formatKrel
	formatMap
	formatSchedule
	formatOther
)

var (
	markdownTypes = []string{".md", ".markdown", ".mdown", ".mkd", ".mdx"}
	otherTypes    = []string{"", ".txt", ".text", ".json", ".jsonl", ".ndjson", ".yaml", ".yml"}
	foreignTypes  = map[string]string{
		".rst": restructuredText, ".adoc": "AsciiDoc", ".asciidoc": "AsciiDoc", ".org": "Org", ".rdoc": "RDoc", ".textile": "Textile",
		".html": "HTML", ".htm": "HTML", ".docx": "Word", ".pdf": "PDF",
	}

	rstMarkup  = regexp.MustCompile("(?m)^\\.\\. (_[^:\n]+:|[a-z-]+::)|:(ref|doc|class|func|issue|pr):`|<https?://[^>\n]+>`_")
	atxHeading = regexp.MustCompile(`(?m)^#{1,6} `)
	jsonStart  = regexp.MustCompile(`^\s*(\{\s*["}]|\[\s*(\{|\[\s*[{\]]|\]\s*$))`)

	ownKeys = regexp.MustCompile(`"(tag_name|assets_url|pr_number|releases)"\s*:`)

	errDecided = errors.New("the format is known")
)

const restructuredText = "reStructuredText"

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// mayHoldNotes says by its name whether a file that was found in a folder is worth opening.
func mayHoldNotes(path string) bool {
	ext := extension(path)
	_, isVersion := strconv.Atoi(strings.TrimPrefix(ext, ".")) // as in release-1.2.3
	return slices.Contains(markdownTypes, ext) || slices.Contains(otherTypes, ext) || isVersion == nil ||
		config.IsUsualFile(filepath.Base(path)) && ext == ".log"
}

// foreignFormat names the format of a text that is not to be mistaken for Markdown, or is empty.
func foreignFormat(path string, text []byte) string {
	if ext := extension(path); foreignTypes[ext] != "" || slices.Contains(markdownTypes, ext) {
		return foreignTypes[ext]
	}
	start := text[:min(len(text), 32<<10)] // regular expressions are slow
	if !jsonStart.Match(start) && !atxHeading.Match(start) && rstMarkup.Match(start) {
		return restructuredText
	}
	return ""
}

// recognize goes by content. The name only settles what content leaves open, such as a file too broken to tell.
func recognize(f file, text []byte) (format, error) {
	switch ext := extension(f.path); {
	case ext == ".json":
		return recognizeJSON(f.path, text, f.named)
	case ext == ".yaml" || ext == ".yml":
		return recognizeYAML(text), nil
	case jsonStart.Match(text):
		if found, err := recognizeJSON(f.path, text, false); err == nil && (found != formatOther || !slices.Contains(markdownTypes, ext)) {
			return found, nil
		}
	case bytes.HasPrefix(text, []byte("pr:")) || bytes.HasPrefix(text, []byte("schedules:")) || bytes.HasPrefix(text, []byte("branches:")):
		if found := recognizeYAML(text); found != formatOther {
			return found, nil
		}
	}
	return formatMarkdown, nil
}

func recognizeYAML(text []byte) format {
	switch {
	case krel.IsMap(text):
		return formatMap
	case krel.IsSchedule(text):
		return formatSchedule
	}
	return formatOther
}

// recognizeJSON looks at the keys of the first object. Broken JSON is an error unless it was only found
// in a folder and is plainly another tool's, whose settings may have comments.
func recognizeJSON(path string, text []byte, named bool) (format, error) {
	s := sniffer{json: jsonfile.NewReader(path, text), found: formatOther}
	commented := s.json.Peek() == '/'
	switch err := s.value(0); {
	case err != nil && !errors.Is(err, errDecided):
		if named || s.keys == 0 && !commented || ownKeys.Match(text) {
			return formatOther, err
		}
		return formatOther, nil
	case s.keys > 0 || s.scalars > 0:
		return s.found, nil
	case bytes.ContainsRune(text, '['):
		return formatGitHub, nil
	}
	return formatKrel, nil // a release without notes
}

type sniffer struct {
	json          *jsonfile.Reader
	found         format
	keys, scalars int
}

func (s *sniffer) value(depth int) error {
	switch first := s.json.Peek(); {
	case first == '[' && depth < 2:
		return s.json.Elements(func() error { return s.value(depth + 1) })
	case first != '{':
		s.scalars++
		return s.json.Skip()
	}
	err := s.json.Members(func(key string) error { return s.member(key, depth) })
	if err == nil && s.keys > 0 {
		return errDecided
	}
	return err
}

func (s *sniffer) member(key string, depth int) error {
	s.keys++
	_, notNumber := strconv.Atoi(key)
	switch next := s.json.Peek(); {
	case key == "tag_name":
		s.found = formatGitHub
	case depth > 0:
		return s.json.Skip()
	case key == "format" && '0' <= next && next <= '9':
		s.found = formatExport
	case notNumber == nil:
		var fields map[string]any
		if err := s.json.Decode(&fields); err == nil && fields["text"] == nil && fields["markdown"] == nil && fields["pr_number"] == nil {
			return nil
		}
		s.found = formatKrel
	default:
		return s.json.Skip()
	}
	return errDecided
}
