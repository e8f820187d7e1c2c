package plan

import (
	"context"
	"regexp"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// acceptUnchecked is the name that accepts everything that could not be checked.
const acceptUnchecked = "unchecked"

var (
	badAcceptFile = diag.Define("accept-file", diag.Error)
	// acceptComment leaves "#123" alone, which is a PR.
	acceptComment = regexp.MustCompile(`#(?:\D.*)?$`)
)

// ReadAccepted reads files that have one accepted name on each line.
func ReadAccepted(ctx context.Context, files afero.Fs, paths []string) ([]string, error) {
	var names []string
	for _, path := range paths {
		text, err := readAcceptFile(ctx, files, path)
		if err != nil {
			return nil, err
		}
		for i, line := range strings.Split(text, "\n") {
			fields := strings.Fields(acceptComment.ReplaceAllString(line, ""))
			if len(fields) > 1 {
				return nil, badAcceptFile.At(path, i+1, "this line has more than one word").
					WithFix("Give each id a line of its own, and start a comment with \"# \".")
			}
			names = append(names, fields...)
		}
	}
	return names, nil
}

func readAcceptFile(ctx context.Context, files afero.Fs, path string) (_ string, err error) {
	var data []byte
	if limits.IsPipe(files, path) {
		data, err = limits.ReadPipe(ctx, files, path)
	} else {
		data, err = limits.ReadFile(files, path)
	}
	if err != nil {
		return "", badAcceptFile.At(path, 0, "cannot read this for --accept-from: %v", diag.Cause(err)).
			WithFix("Check that it exists and that you may read it.")
	}
	text := charset.Decode(data)
	if text.Binary {
		return "", badAcceptFile.At(path, 0, "this is not a text file").WithFix("Save it as UTF-8, with one id on each line.")
	}
	return string(text.Bytes), nil
}
