package docs

import (
	"cmp"
	"crypto/sha256"
	"io/fs"
	"sync"
	"time"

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
	tags            map[string]*Content
	toolConfigs     toolconfig.Reader
	finder          *repo.Finder
	stores          map[*repo.Checkout]*repo.Store
}

type textKey struct {
	id        string
	isForeign bool
}

// known is a page of the working tree as it was last read.
type known struct {
	text  *Text
	place urls.Path
	name  string
	// info is the *listed that it was read for.
	info fs.FileInfo
	// time is zero if the file was so new that a second save might not change its time.
	time time.Time
}

// coarsestClock is the step of the times of files on FAT.
const coarsestClock = 2 * time.Second

// NewReader returns a reader that knows nothing yet.
func NewReader(files afero.Fs) *Reader {
	return &Reader{
		files: files, working: map[string]*known{}, listings: listings{},
		byObject: map[textKey]*Text{}, bySum: map[textKey]*Text{},
		tags: map[string]*Content{}, stores: map[*repo.Checkout]*repo.Store{},
	}
}

// workingText returns the text of a file and the path that its name gives.
func (r *Reader) workingText(name, file string, info fs.FileInfo, isForeign bool) (*Text, urls.Path, error) {
	last := r.working[file]
	if last == nil || last.name != name || last.text.isForeign != isForeign {
		last = &known{text: noText, name: name, place: PathOf(name)}
	}
	isUntouched := !last.time.IsZero() && last.time.Equal(info.ModTime()) && last.info.Size() == info.Size()
	if isUntouched || last.info == info {
		return last.text, last.place, nil
	}
	now := &known{text: last.text, name: name, place: last.place, info: info}
	if time.Since(info.ModTime()) > coarsestClock {
		now.time = info.ModTime()
	}
	data, err := folder.ReadText(r.files, file)
	if err != nil {
		return nil, "", err
	}
	if sum := sha256.Sum256(charset.Decode(data).Bytes); sum != last.text.Sum {
		now.text = r.bySum[textKey{string(sum[:]), isForeign}]
	}
	if now.text == nil {
		if now.text, err = readText(file, data, isForeign); err != nil {
			return nil, "", err
		}
	}
	r.working[file] = now
	return now.text, now.place, nil
}

// taggedText fails only if the clone lacks the file. Anything else that is wrong becomes the text's Fault.
func (r *Reader) taggedText(files afero.Fs, file string, info fs.FileInfo, isForeign bool) (*Text, error) {
	key := textKey{repo.ObjectID(info), isForeign}
	if text := r.byObject[key]; text != nil {
		return text, nil
	}
	data, err := folder.ReadText(files, file)
	if folder.IsGap(err) {
		return nil, err
	}
	text, _ := readText(file, data, isForeign)
	if err != nil {
		text = text.withFault(err)
	}
	if text.fault == nil && text.warnings == nil {
		same := textKey{string(text.Sum[:]), isForeign}
		text = cmp.Or(r.bySum[same], text)
		r.bySum[same] = text
	}
	r.byObject[key] = text
	return text, nil
}
