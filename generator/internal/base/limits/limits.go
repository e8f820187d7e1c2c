// Package limits is what every reader goes through, so that no input costs time or memory out of proportion to its
// size, and no link leads a reader out of the project. A refusal is a diag.Diagnostic.
//
// A function that takes a file, a line and a text is given the line of the file on which the text starts.
package limits

import "github.com/annals/annals/generator/internal/base/diag"

// The limits are far above real use. They turn a wrong path or a runaway generator into a quick refusal.
const (
	// MaxFileSize bounds a file that is parsed.
	MaxFileSize = 128 << 20
	// MaxFiles bounds what a search of folders finds.
	MaxFiles = 100_000
	// MaxReleases bounds a product.
	MaxReleases = 50_000
	// MaxDepth bounds the nesting of folders, of lists and quotations, and of files that include each other.
	MaxDepth = 32
	// MaxVersionLength leaves room for the rest of a file's name, which may have 255 bytes.
	MaxVersionLength = 200
	// MaxGrowth is how many times larger a text may become when what it refers to is written out.
	MaxGrowth = 20

	// maxDataDepth bounds the nesting of YAML and TOML.
	maxDataDepth = 100
)

// The limits of an archive hold for unpacked sizes, so a small file cannot make a reader work without bound.
const (
	MaxArchivedFiles    = 200_000
	MaxArchivedFileSize = 256 << 20
	MaxArchiveSize      = 2 << 30
)

// Held is the size up to which a file of an archive is held in memory, given the size of the archive.
func Held(packed int64) int64 { return max(32<<20, MaxGrowth*packed) }

// Exceeded is the code of an input that is past a limit.
var Exceeded = diag.Define("source-limit", diag.Error)

// Room is the size that a text may grow to when its references, aliases or includes are written out.
func Room(size int) int { return MaxGrowth*size + 64<<10 }
