package docs

import "github.com/annals/annals/generator/internal/base/diag"

var (
	noDocs     = diag.Define("docs-folder", diag.Error)
	missingTag = diag.Define("docs-tag", diag.Error)
	badNav     = diag.Define("docs-nav", diag.Warning)
	// OldFault is the code of what is wrong at a tag. It is only a note, since nothing can mend it.
	OldFault = diag.Define("docs-old-fault", diag.Info)
)
