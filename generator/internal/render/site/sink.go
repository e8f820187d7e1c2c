package site

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/render/tree"
)

// sink is the file system that Hugo publishes to. It keeps nothing: each file goes to emit as it is closed.
type sink struct {
	afero.Fs
	emit Emit

	mutex sync.Mutex
	// awaited holds the layout of each page that has not come yet.
	awaited map[string]string
	// begun holds the pages whose data a template has asked for.
	begun map[string]bool
	err   error

	// passing is held while a file goes to emit, which none does once the sink is sealed.
	passing sync.RWMutex
	sealed  bool
}

func newSink(ctx context.Context, pages []tree.Page, emit Emit) *sink {
	s := &sink{Fs: afero.NewMemMapFs(), awaited: make(map[string]string, len(pages)), begun: map[string]bool{}}
	s.emit = func(name string, data []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return emit(name, data)
	}
	for _, page := range pages {
		s.awaited[page.Path.File()] = page.Layout
	}
	return s
}

func (s *sink) Create(path string) (afero.File, error) {
	name := strings.TrimPrefix(filepath.ToSlash(path), filepath.ToSlash(workingDir)+"/public/")
	return &sinkFile{sink: s, path: path, name: name}, nil
}

func (s *sink) OpenFile(path string, _ int, _ os.FileMode) (afero.File, error) { return s.Create(path) }

func (s *sink) begin(page tree.Page) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.begun[page.Path.File()] = true
}

func (s *sink) state(page tree.Page) (awaited, begun bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, awaited = s.awaited[page.Path.File()]
	return awaited, s.begun[page.Path.File()]
}

// seal drops what a Hugo that was left behind may still write.
func (s *sink) seal() {
	s.passing.Lock()
	defer s.passing.Unlock()
	s.sealed = true
}

func (s *sink) receive(name string, data []byte) error {
	s.passing.RLock()
	defer s.passing.RUnlock()
	if s.sealed {
		return nil
	}
	err := s.emit(name, data)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.awaited, name)
	s.err = cmp.Or(s.err, err)
	return err
}

// failure is the first error of emit. Hugo does not report the error of a Close.
func (s *sink) failure() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}

// missing fails for a page that Hugo passed over in silence, as it does when a template prints nothing.
func (s *sink) missing() error {
	if len(s.awaited) == 0 {
		return nil
	}
	name := slices.Min(slices.Collect(maps.Keys(s.awaited)))
	return badTemplate.At("", 0, "the templates made nothing for %s, whose layout is %s", name, s.awaited[name]).
		WithFix("Check that layout under layouts/annals/, and layouts/baseof.html.")
}

// sinkFile supports what Hugo's publisher does with a file: write, then close.
type sinkFile struct {
	afero.File
	sink       *sink
	path, name string
	data       *[]byte
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (f *sinkFile) Name() string { return f.path }

func (f *sinkFile) Write(data []byte) (int, error) {
	if f.data == nil {
		f.data = buffers.Get().(*[]byte)
		*f.data = (*f.data)[:0]
	}
	*f.data = append(*f.data, data...)
	return len(data), nil
}

func (f *sinkFile) Close() error {
	if f.data == nil {
		return nil
	}
	data := f.data
	f.data = nil
	defer buffers.Put(data)
	return f.sink.receive(f.name, *data)
}
