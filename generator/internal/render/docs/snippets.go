package docs

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/docs/toolconfig"
)

// snippets puts other files into pages, as pymdownx.snippets does. It reads only files that may be published.
type snippets struct {
	content *Content
	// bases are the folders in which it looks, in order.
	bases                []string
	staysInBase, dedents bool
	// files holds the lines of each file that was asked for, or nil if it cannot be had.
	files map[string][]string
	// err is the first thing that the clone lacks.
	err error
}

var (
	// snippetLine has these groups: the indentation, the semicolons that escape it, and the quoted file unless it starts or ends a list.
	snippetLine = regexp.MustCompile(`^([ \t]*)(;*)-+8<-+(?:[ \t]+(".+"|'.+'))?[ \t]*$`)
	// sectionMark has these groups: the semicolons that escape it, start or end, and the section's name.
	sectionMark = regexp.MustCompile(`(?i)(;*)-+8<-+[ \t]+\[[ \t]*(start|end)[ \t]*:[ \t]*([a-z][\w-]*)[ \t]*\]`)
	// snippetName has these groups: the file, ranges of lines such as 1:3,7:, and a section's name.
	snippetName = regexp.MustCompile(`^(.*?)(?::([\d:,-]*)|:([A-Za-z][\w-]*))?$`)
)

func hasSnippets(data []byte) bool { return bytes.Contains(data, []byte("-8<-")) }

// newSnippets returns nil if the extension is off.
func newSnippets(c *Content, tool *toolconfig.Config) *snippets {
	options := tool.Extension("pymdownx.snippets")
	if options == nil {
		return nil
	}
	s := &snippets{
		content: c, files: map[string][]string{},
		staysInBase: options.Get("restrict_base_path").Bool(true), dedents: options.Get("dedent_subsections").Bool(false),
	}
	c.NeedsEverySnippet = options.Get("check_paths").Bool(false)
	home := filepath.Dir(tool.File)
	variables := strings.NewReplacer("$config_dir", ".", "$docs_dir", relativeTo(home, c.layout.dir))
	for _, base := range options.Get("base_path").Texts() {
		s.bases = append(s.bases, filepath.Join(home, filepath.FromSlash(variables.Replace(base))))
	}
	if s.bases == nil {
		s.bases = []string{home}
	}
	return s
}

func relativeTo(dir, path string) string {
	relative, _ := limits.Below(dir, path)
	return relative
}

// expansion is a page with its snippets.
type expansion struct {
	*snippets
	text bytes.Buffer
	// lines gives the line in the page of each line of text.
	lines []int
	// open are the files that are being included. room is what the text may still grow by.
	open []string
	room int
	// counted holds the files whose size has been added to room.
	counted map[string]bool
}

// expand returns a page with its snippets, and for each of its lines the one in the page.
func (s *snippets) expand(file string, page []byte) (text []byte, lines []int, _ error) {
	e := &expansion{snippets: s, room: limits.Room(len(page)), counted: map[string]bool{}}
	e.addLines(strings.Split(string(page), "\n"), "", 0)
	if e.room < 0 {
		return nil, nil, limits.Exceeded.At(file, 0,
			"its snippets make this page more than %d times as large as the files it is made of", limits.MaxGrowth).
			WithFix("Include each file less often.")
	}
	return bytes.TrimSuffix(e.text.Bytes(), []byte("\n")), e.lines, s.err
}

func (e *expansion) write(line string, number int) {
	e.text.WriteString(line)
	e.text.WriteByte('\n')
	e.lines, e.room = append(e.lines, number), e.room-len(line)
}

// addLines takes 0 for number in the page itself, whose lines count for themselves.
func (e *expansion) addLines(lines []string, indent string, number int) {
	inList := false
	for i, line := range lines {
		if e.room--; e.room < 0 {
			return
		}
		at := cmp.Or(number, i+1)
		var include, section []string
		if strings.Contains(line, "-8<-") {
			include, section = snippetLine.FindStringSubmatch(line), sectionMark.FindStringSubmatch(line)
		}
		switch name := strings.TrimSpace(line); {
		case include != nil && include[2] != "":
			e.write(indent+strings.Replace(line, ";", "", 1), at)
		case include != nil && include[3] == "":
			inList = !inList
		case include != nil:
			e.include(strings.TrimSpace(include[3][1:len(include[3])-1]), indent+include[1], at)
		case inList && name != "":
			e.include(name, indent+strings.TrimSuffix(line, strings.TrimLeft(line, " \t")), at)
		case section == nil:
			e.write(indent+line, at)
		case section[1] != "":
			e.write(indent+strings.Replace(line, section[0], section[0][1:], 1), at)
		}
	}
}

// include leaves a line that the page marks as a hole, if the file or its section cannot be had.
func (e *expansion) include(name, indent string, number int) {
	if name == "" || name[0] == ';' {
		return // commented out
	}
	parts := snippetName.FindStringSubmatch(name)
	file, lines := e.find(strings.TrimSpace(parts[1]))
	if slices.Contains(e.open, file) {
		return
	}
	if e.room -= len(lines); !e.counted[file] {
		e.counted[file], e.room = true, e.room+limits.Room(len(strings.Join(lines, "\n")))
	}
	if lines != nil && parts[2]+parts[3] != "" {
		if lines = slices.Concat(linesInRanges(lines, parts[2]), linesInSection(lines, parts[3])); e.dedents {
			lines = dedented(lines)
		}
	}
	if lines == nil || len(e.open) >= limits.MaxDepth {
		e.write(indent+`--8<-- "`+name+`"`+prose.FailedSnippetMark, number)
		return
	}
	e.open = append(e.open, file)
	e.addLines(lines, indent, number)
	e.open = e.open[:len(e.open)-1]
}

func (s *snippets) find(name string) (file string, lines []string) {
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) || s.staysInBase && !filepath.IsLocal(name) {
		return "", nil
	}
	for _, base := range s.bases {
		if lines := s.read(filepath.Join(base, name)); lines != nil {
			return filepath.Join(base, name), lines
		}
	}
	return "", nil
}

func (s *snippets) read(file string) []string {
	lines, known := s.files[file]
	if known {
		return lines
	}
	c := s.content
	c.Included = append(c.Included, file)
	if _, err := c.Fs.Stat(file); folder.IsGap(err) {
		s.err = cmp.Or(s.err, err)
	} else if c.mayUse(file) && !c.isWithdrawn(file) {
		data, err := folder.ReadText(c.Fs, file)
		if decoded := charset.Decode(data); err == nil && !decoded.Binary {
			lines = strings.Split(string(decoded.Bytes), "\n")
		} else if folder.IsGap(err) {
			s.err = cmp.Or(s.err, err)
		}
	}
	s.files[file] = lines
	return lines
}

// isWithdrawn reports whether exclude under [docs] names a file.
func (c *Content) isWithdrawn(file string) bool {
	name, inside := limits.Below(c.layout.absolute(c.layout.dir), c.layout.absolute(file))
	return inside && c.layout.excluded.Match(filepath.ToSlash(name))
}

// linesInRanges reads ranges such as 3:5, :5 and -2, which count from 1, or if negative from the end.
func linesInRanges(lines []string, ranges string) (found []string) {
	for bounds := range strings.SplitSeq(ranges, ",") {
		first, last, _ := strings.Cut(bounds, ":")
		from, _ := strconv.Atoi(first)
		to, err := strconv.Atoi(last)
		if from < 0 {
			from += len(lines) + 1
		}
		if err != nil {
			to = len(lines)
		} else if to < 0 {
			to += len(lines) + 1
		}
		if from, to = max(from-1, 0), min(to, len(lines)); bounds != "" && from < to && len(found) < limits.MaxGrowth*len(lines) {
			found = append(found, lines[from:to]...)
		}
	}
	return found
}

func linesInSection(lines []string, name string) (found []string) {
	isWithin := false
	for _, line := range lines {
		switch mark := sectionMarkIn(line); {
		case mark == nil || mark[1] != "" || mark[3] != name:
			if isWithin {
				found = append(found, line)
			}
		case strings.EqualFold(mark[2], "end"):
			return found
		default:
			isWithin = true
		}
	}
	return found
}

func sectionMarkIn(line string) []string {
	if !strings.Contains(line, "-8<-") {
		return nil
	}
	return sectionMark.FindStringSubmatch(line)
}

func dedented(lines []string) []string {
	common := -1
	for _, line := range lines {
		if text := strings.TrimLeft(line, " \t"); text != "" && (common < 0 || len(line)-len(text) < common) {
			common = len(line) - len(text)
		}
	}
	for i, line := range lines {
		lines[i] = line[min(len(line), max(common, 0)):]
	}
	return lines
}
