package format

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/jsonfile"
	"github.com/annals/annals/generator/internal/read/syntax/plain"
)

var (
	// unreadTypes are the markups that annals knows but does not read.
	unreadTypes = map[string]string{
		".org": "Org", ".rdoc": "RDoc", ".textile": "Textile", ".html": "HTML", ".htm": "HTML", ".docx": "Word", ".pdf": "PDF",
	}

	// rstMarkup matches a target, a directive, a role or a link of reStructuredText.
	rstMarkup = regexp.MustCompile("(?m)^\\.\\. (_[^:\n]+:|[a-z-]+::)|:(ref|doc|class|func|issue|pr):`|<https?://[^>\n]+>`_")
	// asciidocMarkup matches "= Title" at the top, with a "== Section" below.
	asciidocMarkup = regexp.MustCompile(`(?ms)\A\s*= [^=\n]+$.*^==+ [^=\n]+$`)
	atxHeading     = regexp.MustCompile(`(?m)^#{1,6} `)
	// jsonStart matches the start of an object, or of a list of objects or of such lists, but not a [link].
	jsonStart = regexp.MustCompile(`^\s*(\{\s*["}]|\[\s*(\{|\[\s*[{\]]|\]\s*$))`)
	yamlStart = regexp.MustCompile(`^(pr|schedules|branches):`)

	// ownKeys show that broken JSON was meant as a source.
	ownKeys = regexp.MustCompile(`"(tag_name|assets_url|pr_number|releases|vulns|affected)"\s*:`)

	errDecided = errors.New("the shape is known")
)

// jsonShape is what the keys of a JSON file's first object show.
type jsonShape int

const (
	notJSON jsonShape = iota
	otherJSON
	withTagNames
	withFormatNumber
	keyedByNumber
	withVulnerabilities
	withCycles
)

// sample is a file as the formats look at it. Content decides, and the name only decides what content leaves open.
type sample struct {
	changelog.Input
	extension string
	json      jsonShape
}

// newSample fails for a file that is meant to be JSON but is too broken to show its format.
func newSample(in changelog.Input, named bool) (s sample, err error) {
	s = sample{Input: in, extension: discover.Extension(in.Path)}
	switch {
	case s.extension == ".json":
		s.json, err = shapeOf(in.Path, in.Text, named)
	case !s.has(yamlTypes) && jsonStart.Match(in.Text):
		if shape, err := shapeOf(in.Path, in.Text, false); err == nil && (shape != otherJSON || !s.has(markdownTypes)) {
			s.json = shape
		}
	}
	return s, err
}

func (s sample) has(extensions []string) bool { return slices.Contains(extensions, s.extension) }

func (s sample) mayBeYAML() bool {
	return s.has(yamlTypes) || s.json == notJSON && yamlStart.Match(s.Text)
}

// isText reports whether the file is for people to read, in whatever markup.
func (s sample) isText() bool { return s.json == notJSON && !s.has(yamlTypes) }

// isUnnamedText reports whether the file is text in a markup that its name does not tell, as CHANGES and NEWS.txt are.
func (s sample) isUnnamedText() bool {
	return s.isText() && !s.has(markdownTypes) && !s.has(rstTypes) && !s.has(asciidocTypes)
}

// shows reports whether such a text has the marks of a markup, and no heading of Markdown.
func (s sample) shows(telltale *regexp.Regexp) bool {
	start := s.Text[:min(len(s.Text), 32<<10)] // regular expressions are slow
	return s.isUnnamedText() && !atxHeading.Match(start) && telltale.Match(start)
}

func (s sample) isPlainText() bool { return s.isUnnamedText() && plain.Recognizes(s.Syntax()) }

// shapeOf looks at the keys of the first object. Broken JSON is an error unless it was only found
// in a folder and is plainly another tool's, whose settings may have comments.
func shapeOf(path string, text []byte, named bool) (jsonShape, error) {
	s := sniffer{json: jsonfile.NewReader(path, text), found: otherJSON, seen: keySet{}}
	commented := s.json.Peek() == '/'
	switch err := s.value(0); {
	case err != nil && !errors.Is(err, errDecided):
		if named || s.keys == 0 && !commented || ownKeys.Match(text) {
			return otherJSON, err
		}
		return otherJSON, nil
	case s.keys > 0 || s.scalars > 0:
		return s.found, nil
	case bytes.ContainsRune(text, '['):
		return withTagNames, nil
	}
	return keyedByNumber, nil // a release without notes
}

type sniffer struct {
	json          *jsonfile.Reader
	found         jsonShape
	keys, scalars int
	seen          keySet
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
	s.seen[key] = true
	_, notNumber := strconv.Atoi(key)
	switch next := s.json.Peek(); {
	case key == "tag_name":
		s.found = withTagNames
	case s.seen.shape() != notJSON:
		s.found = s.seen.shape()
	case depth > 0:
		return s.json.Skip()
	case key == "format" && '0' <= next && next <= '9':
		s.found = withFormatNumber
	case notNumber == nil:
		var fields map[string]any
		if err := s.json.Decode(&fields); err == nil && fields["text"] == nil && fields["markdown"] == nil && fields["pr_number"] == nil {
			return nil
		}
		s.found = keyedByNumber
	default:
		return s.json.Skip()
	}
	return errDecided
}
