package notes

import (
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"strings"
)

// Media is a picture or a video that lies beside a source file.
type Media struct {
	// Ref is the destination as the text has it, and File is the Position.File of that text.
	Ref  string `json:"ref"`
	File string `json:"file"`
	// Place is the file's path from the project's folder, by which an export finds it again.
	Place string `json:"place,omitempty"`
	// Path is the file on disk, or the snapshot that holds it under its Name. It is empty if there is neither.
	Path string `json:"-"`
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9._-]+`)

// Name returns the file's path in a site. It is the same in a snapshot, and in a site that is built from an export.
func (m Media) Name() string {
	const maxLength = 80
	name := unsafeInName.ReplaceAllString(strings.ToLower(path.Base(m.Place)), "-")
	sum := sha256.Sum256([]byte(m.File + "\n" + m.Ref))
	return fmt.Sprintf("media/%x-%s", sum[:5], name[max(0, len(name)-maxLength):])
}
