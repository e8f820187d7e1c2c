package docs

import "github.com/annals/annals/generator/internal/base/diag"

var (
	noDocs     = diag.Define("docs-folder", diag.Error)
	missingTag = diag.Define("docs-tag", diag.Error)
	badNav     = diag.Define("docs-nav", diag.Warning)
	shadowed   = diag.Define("docs-shadowed", diag.Warning)
	// Unsupported is the code of what only the docs' own tool can show.
	Unsupported = diag.Define("docs-unsupported", diag.Warning)
	// WrongBase is the code of a built manual whose links are for another path.
	WrongBase    = diag.Define("docs-base", diag.Warning)
	unreferenced = diag.Define("docs-unreferenced", diag.Info)
	// oldLoss is for pages of a tag that are left out because of a fault.
	oldLoss = diag.Define("docs-left-out", diag.Warning)
	// OldFault is the code of what is wrong at a tag. It is only a note, since nobody can fix a tag.
	OldFault = diag.Define("docs-old-fault", diag.Info)
)

// IsAboutVersion reports whether a diagnostic is about a fault that a snapshot of some docs would keep.
func IsAboutVersion(d diag.Diagnostic) bool {
	return d.Code == OldFault.Name || d.Code == oldLoss.Name || d.Code == WrongBase.Name
}

// UseBuilt is the fix for what only the docs' own tool can show.
const UseBuilt = "Build the docs with their own tool, and name the result with built under [docs] in place of dir."
