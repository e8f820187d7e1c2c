// Package annals holds the built-in templates and theme. The library is the package generator.
package annals

import "embed"

// Defaults holds layouts/ and themes/default/, which a site's own files override one by one.
//
//go:embed all:layouts all:themes/default
var Defaults embed.FS
