package folder

import (
	"io/fs"
	"time"
)

// coarsestClock is the step of the times of files on FAT.
const coarsestClock = 2 * time.Second

// Stamp tells that a file is unchanged without reading it. The zero value matches no file.
type Stamp struct {
	size int64
	time time.Time
}

// StampOf takes the stamp of a file that is about to be read. A file that is only just saved gets the zero value, since
// its next save could have the same time.
func StampOf(info fs.FileInfo) Stamp {
	if time.Since(info.ModTime()) <= coarsestClock {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime()}
}

// Matches reports whether the file is as it was.
func (s Stamp) Matches(info fs.FileInfo) bool {
	return !s.time.IsZero() && s.time.Equal(info.ModTime()) && s.size == info.Size()
}
