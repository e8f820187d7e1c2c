package docs

import (
	"crypto/sha256"
	"io/fs"
	"slices"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/docs/toolconfig"
)

// Reader reads a project's docs again and again, and each page only once. It is safe for concurrent use.
type Reader struct {
	Highlighter prose.Highlighter

	files afero.Fs
	mutex sync.Mutex
	// working holds the pages of the working tree by their files.
	working  map[string]*known
	listings listings
	// byObject and bySum hold the texts of tags, and tags what was read at each.
	byObject, bySum map[textKey]*Text
	// builtTexts holds a *Text for each builtKey.
	builtTexts  sync.Map
	tags        map[string]*Content
	toolConfigs toolconfig.Reader
	finder      *repo.Finder
	stores      map[*repo.Checkout]*repo.Store
}

type textKey struct {
	id string
	flavor
}

// source is the file of a page, and how it is to be read.
type source struct {
	files afero.Fs
	file  string
	info  fs.FileInfo
	flavor
	// snippets is nil unless pages may include other files.
	snippets *snippets
}

// read returns the page with its snippets.
func (s source) read() (raw rawText, err error) {
	data, err := folder.ReadText(s.files, s.file)
	decoded := charset.Decode(data)
	raw = rawText{file: s.file, typed: decoded.Bytes, data: decoded.Bytes, isBinary: decoded.Binary}
	if err == nil && s.snippets != nil {
		if err = s.snippets.err; hasSnippets(raw.typed) {
			raw.data, raw.lines, err = s.snippets.expand(s.file, raw.typed)
		}
	}
	raw.sum = sha256.Sum256(raw.data)
	return raw, err
}

// known is a page of the working tree as it was last read.
type known struct {
	text  *Text
	place urls.Path
	name  string
	// info is the *listed that it was read for.
	info  fs.FileInfo
	stamp folder.Stamp
	// hasSnippets says that the text may change while its own file does not.
	hasSnippets bool
}

// NewReader returns a reader that knows nothing yet.
func NewReader(files afero.Fs) *Reader {
	return &Reader{
		files: files, working: map[string]*known{}, listings: listings{},
		byObject: map[textKey]*Text{}, bySum: map[textKey]*Text{},
		tags: map[string]*Content{}, stores: map[*repo.Checkout]*repo.Store{},
	}
}

// workingText returns the text of a file and the path that its name gives.
func (r *Reader) workingText(name string, from source) (*Text, urls.Path, error) {
	last, info := r.working[from.file], from.info
	if last == nil || last.name != name || last.text.flavor != from.flavor {
		last = &known{text: noText, name: name, place: PathOf(name)}
	}
	if (last.stamp.Matches(info) || last.info == info) && !last.hasSnippets {
		return last.text, last.place, nil
	}
	now := &known{text: last.text, name: name, place: last.place, info: info, stamp: folder.StampOf(info)}
	raw, err := from.read()
	if err != nil {
		return nil, "", err
	}
	if now.hasSnippets = raw.lines != nil; raw.sum != last.text.Sum || now.hasSnippets && !slices.Equal(raw.lines, last.text.lines) {
		now.text = r.bySum[textKey{string(raw.sum[:]), from.flavor}]
	}
	if now.text == nil {
		if now.text, err = readText(raw, from.flavor); err != nil {
			return nil, "", err
		}
	}
	r.working[from.file] = now
	return now.text, now.place, nil
}

// taggedText fails only if the clone lacks a file. Anything else that is wrong becomes the text's Fault.
func (r *Reader) taggedText(from source) (*Text, error) {
	key := textKey{repo.ObjectID(from.info), from.flavor}
	if text := r.byObject[key]; text != nil {
		return text, nil
	}
	raw, err := from.read()
	if folder.IsGap(err) {
		return nil, err
	}
	same := textKey{string(raw.sum[:]), from.flavor}
	text := r.bySum[same]
	if text == nil || err != nil {
		if text, _ = readText(raw, from.flavor); err != nil {
			text = text.withFault(err)
		}
	}
	if text.fault == nil && text.warnings == nil {
		r.bySum[same] = text
	}
	if raw.lines == nil && err == nil { // the same page has other snippets at another tag
		r.byObject[key] = text
	}
	return text, nil
}
