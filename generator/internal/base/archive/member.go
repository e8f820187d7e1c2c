package archive

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
)

// member is an entry of a container. open is valid until the next member is visited.
type member struct {
	name string
	size int64
	mode fs.FileMode
	open func() (io.ReadCloser, error)
	// maxHeld is the size up to which it may be held in memory.
	maxHeld int64
}

// content is what reading a member gave.
type content struct {
	size     int64
	checksum string
	data     []byte
	err      error
	// damaged says that err is the container's.
	damaged bool
}

func (m member) read(keep bool) content {
	var data []byte
	found := m.digest(func(content io.Reader) (err error) {
		if keep {
			data, err = m.hold(content)
		}
		return err
	})
	found.data = data
	return found
}

func (m member) hold(content io.Reader) ([]byte, error) {
	if m.size > m.maxHeld {
		return nil, fmt.Errorf("%s unpacks to %d MiB, and the limit for an archive of this size is %d MiB",
			m.name, m.size>>20, m.maxHeld>>20)
	}
	data := make([]byte, m.size)
	_, err := io.ReadFull(content, data)
	return data, err
}

// digest lets use read as much of the member as it wants, and hashes all of it.
func (m member) digest(use func(io.Reader) error) content {
	reader, err := m.open()
	if err != nil {
		return content{err: err, damaged: true}
	}
	defer func() { _ = reader.Close() }()
	hash, counted := sha256.New(), &countingReader{reader: reader}
	summed := io.TeeReader(counted, hash)
	if err = use(summed); err == nil {
		_, err = io.Copy(io.Discard, summed)
	}
	if counted.err != nil {
		return content{err: counted.err, damaged: true}
	}
	return content{size: counted.size, checksum: hex.EncodeToString(hash.Sum(nil)), err: err}
}

// countingReader notes how much was read, and how reading failed.
type countingReader struct {
	reader io.Reader
	size   int64
	err    error
}

func (c *countingReader) Read(into []byte) (int, error) {
	count, err := c.reader.Read(into)
	if c.size += int64(count); err != nil && err != io.EOF {
		c.err = err
	}
	return count, err
}
