package repo

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/limits"
)

// object is one answer of git cat-file --batch.
type object struct {
	id, kind string
	data     []byte
}

var errMissing = &Gap{"the clone does not have it", "Run `git fetch --tags`, and `git fsck` if that does not help."}

// readObject reads the answer for name: a line "<oid> <type> <size>", the data and a line end, or else "<name> missing".
func readObject(answers *bufio.Reader, name string) (object, error) {
	header, err := answers.ReadString('\n')
	if err != nil {
		return object{}, &Gap{fmt.Sprintf("git has stopped: %v", err), "Check that `git fsck` passes there."}
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return object{}, errMissing
	}
	size, err := strconv.Atoi(fields[2])
	if err != nil {
		return object{}, errMissing
	}
	data, err := limits.ReadAll(io.LimitReader(answers, int64(size)+1), name)
	if err != nil || len(data) < size {
		return object{}, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	return object{id: fields[0], kind: fields[1], data: data[:size]}, nil
}

// child is an entry of a tree object.
type child struct{ mode, name, id string }

const folderMode = "40000"

// children reads a tree object: for each entry a mode, a space, a name, a zero and the id in binary.
func (o object) children() (children []child, _ error) {
	idSize := len(o.id) / 2
	for data := o.data; len(data) > 0; {
		head, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idSize {
			return nil, errors.New("git's record of a folder is damaged")
		}
		mode, name, _ := strings.Cut(string(head), " ")
		children = append(children, child{mode: mode, name: name, id: hex.EncodeToString(rest[:idSize])})
		data = rest[idSize:]
	}
	return children, nil
}
