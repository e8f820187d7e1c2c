package repo

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"sync"
	"time"
)

// idle is how long git stays for the next question.
const idle = 3 * time.Second

// Store reads what a checkout has stored, through one process at a time, which ends by itself when it is not needed.
// It is safe for concurrent use.
type Store struct {
	checkout *Checkout

	mutex     sync.Mutex
	git       *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
	timer     *time.Timer
	// folders holds the entries of each tree by its id, since most are the same from tag to tag.
	folders sync.Map
}

// Store returns a reader of the checkout's history.
func (c *Checkout) Store() *Store { return &Store{checkout: c} }

// read returns an object. name is anything that git takes for one.
func (s *Store) read(name string) (object, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.git == nil {
		if err := s.start(); err != nil {
			return object{}, err
		}
	}
	s.timer.Reset(idle)
	found, err := s.ask(name)
	if err != nil && !errors.Is(err, errMissing) {
		s.stop() // what it would say next is out of step
	}
	return found, s.checkout.blamePartialClone(err)
}

func (s *Store) start() error {
	git := command(context.Background(), s.checkout.Root, "cat-file", "--batch")
	questions, inErr := git.StdinPipe()
	answers, outErr := git.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := git.Start(); err != nil {
		return cannotStart(err)
	}
	s.git, s.questions, s.answers = git, questions, bufio.NewReaderSize(answers, 64<<10)
	s.timer = time.AfterFunc(idle, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.git == git {
			s.stop()
		}
	})
	return nil
}

func (s *Store) stop() {
	_ = s.git.Process.Kill() // it has nothing to save
	_ = s.git.Wait()
	s.git = nil
}

func (s *Store) ask(name string) (object, error) {
	if _, err := io.WriteString(s.questions, name+"\n"); err != nil {
		return object{}, err
	}
	return readObject(s.answers, name)
}
