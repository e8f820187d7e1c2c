// Package stack places the versions that a team runs in their products' histories.
package stack

import (
	"errors"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
)

var (
	unknownPin = diag.Define("running-unknown", diag.Error)
	unknownApp = diag.Define("app-unknown", diag.Error)
)

// Find returns the release that a pin names. A vendor's suffix is dropped, but unlike a version that is typed for one
// plan, no other release stands in: nobody is there to read the warning. Its error is a diag.Diagnostic.
func Find(c *catalog.Catalog, product string, pin config.Pin) (*catalog.Release, error) {
	release, assumed, err := c.FindDeployed(nil, product+"@"+pin.Version)
	if err == nil && len(assumed.Only(diag.Warning)) == 0 {
		return release, nil
	}
	fix := "Correct the version, or add its notes to the sources."
	if configured := c.Config.Product(product); configured != nil && configured.Clone != "" {
		fix = "Run `annals fetch` if it is new, or correct the version."
	}
	if unknown, ok := errors.AsType[diag.Diagnostic](err); ok {
		fix += " " + unknown.Fix
	}
	return nil, unknownPin.At(pin.File, pin.Line, "%s: its notes have no release %s", product, pin.Version).WithFix("%s", fix)
}

// Latest returns the release to upgrade to: the latest stable one, unless the running one is higher.
func Latest(running *catalog.Release) *catalog.Release {
	if latest := running.Owner.Latest; latest != nil && latest.Index < running.Index {
		return latest
	}
	return running
}

// App returns the release that a release of a Helm chart installs, or nil if its product has no app.
// Its error is a diag.Diagnostic.
func App(c *catalog.Catalog, chart *catalog.Release) (*catalog.Release, error) {
	configured := c.Config.Product(chart.Product)
	if configured == nil || configured.App == "" {
		return nil, nil
	}
	if chart.AppVersion == "" {
		return nil, unknownApp.At(c.Config.File, configured.Line, "%s: no tag has a Chart.yaml of the version %s with an appVersion",
			chart.Product, chart.Version).
			WithFix("Let `sources` name the chart's folder, in a clone with its tags. Or remove `app`, and give %s its own `running`.", configured.App)
	}
	return Find(c, c.Config.Product(configured.App).Name, config.Pin{Version: chart.AppVersion, File: c.Config.File, Line: configured.Line})
}
