package docs

import "github.com/annals/annals/generator/internal/base/diag"

var (
	noDocs       = diag.Define("docs-folder", diag.Error)
	missingTag   = diag.Define("docs-tag", diag.Error)
	badNav       = diag.Define("docs-nav", diag.Warning)
	unreferenced = diag.Define("docs-unreferenced", diag.Info)
	// oldLoss is for pages of a tag that are left out because of a fault.
	oldLoss = diag.Define("docs-left-out", diag.Warning)
	// OldFault is the code of what is wrong at a tag. It is only a note, since nobody can fix a tag.
	OldFault = diag.Define("docs-old-fault", diag.Info)
)

// IsAboutTag reports whether a diagnostic is about a fault in the docs of a tag.
func IsAboutTag(d diag.Diagnostic) bool { return d.Code == OldFault.Name || d.Code == oldLoss.Name }
