package uses

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"regexp"

	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	packedName  = regexp.MustCompile(`(?i)\.(?:tgz|tar\.gz)$`)
	errTooLarge = errors.New("it is too large when unpacked")
)

// maxPackedDepth allows for a chart that holds the packed charts that it depends on.
const maxPackedDepth = 4

// unpack reads each file of a tar.gz as "chart.tgz/chart/values.yaml". All levels of nesting share room, in bytes.
func (r *reading) unpack(path string, data []byte, depth int, room *int64) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	stream := &io.LimitedReader{R: unzipped, N: *room}
	for archive := tar.NewReader(stream); ; {
		header, err := archive.Next()
		var content []byte
		if err == nil {
			content, err = io.ReadAll(io.LimitReader(archive, *room))
			*room -= int64(len(content))
		}
		switch {
		case stream.N <= 0, *room <= 0, depth > maxPackedDepth, len(r.files) >= limits.MaxFiles:
			return errTooLarge
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case packedName.MatchString(header.Name):
			if err := r.unpack(path+"/"+header.Name, content, depth+1, room); err != nil {
				return err
			}
		default:
			r.addText(path+"/"+header.Name, content)
		}
	}
}
