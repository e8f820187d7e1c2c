package site

import (
	"bytes"
	"maps"
	"sync"
)

// starter gives each render an engine of its own. Starting one takes as long as the rest of a preview's reload, and
// the templates seldom change, so it can start one ahead, for the project that it was last asked for.
type starter struct {
	mutex sync.Mutex
	last  project
	// ahead waits for that engine. It is nil unless one is unused.
	ahead func() (*engine, error)
}

// start returns an engine that has rendered nothing. Whether or not it fails, the engine must be closed.
func (s *starter) start(p project) (*engine, error) {
	s.mutex.Lock()
	ahead, fits := s.ahead, maps.EqualFunc(s.last.files, p.files, bytes.Equal)
	s.last, s.ahead = p, nil
	s.mutex.Unlock()
	if ahead != nil && fits {
		return ahead()
	}
	go closeUnused(ahead)
	return startEngine(p)
}

func closeUnused(ahead func() (*engine, error)) {
	if ahead != nil {
		unused, _ := ahead()
		unused.close()
	}
}

func (s *starter) startAhead() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if last := s.last; s.ahead == nil && last.files != nil {
		s.ahead = sync.OnceValues(func() (*engine, error) { return startEngine(last) })
		go s.ahead() //nolint:errcheck // start returns the error
	}
}

// ExpectRender says that the page which was last rendered will soon be asked for again, from this site or its successor.
func (s *Site) ExpectRender() { s.starter.startAhead() }

// Close frees what ExpectRender has prepared.
func (s *Site) Close() {
	s.starter.mutex.Lock()
	defer s.starter.mutex.Unlock()
	closeUnused(s.starter.ahead)
	s.starter.ahead = nil
}
