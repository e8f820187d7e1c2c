package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// writePages makes a site of so many hand-written pages, in one folder or by tens in folders of folders.
func (b *bench) writePages(count int, nested bool) (dir string, last edit, err error) {
	dir, all := b.newOutput(), allNotes(b.history.Releases)
	err = writeFile(filepath.Join(dir, "annals.toml"), "[docs]\ndir = \"docs\"\n")
	for i := range count {
		name := fmt.Sprint("docs/page-", i)
		if nested {
			name = fmt.Sprintf("docs/part-%d/chapter-%d/page-%d", i/100, i/10, i)
		}
		last = edit{phrase: "is one of many ", file: filepath.Join(dir, name+".md"), page: name + "/"}
		words := plainPhrase.FindAllString(all[i%len(all)].Text, -1)
		text := fmt.Sprintf("# Page %d\n\nThis %spages. See [the others](/docs/).\n\n## More\n\n%s\n", i, last.phrase, strings.Join(words, ""))
		err = errors.Join(err, writeFile(last.file, text))
	}
	return dir, last, err
}

// pages shows that hand-written pages cost in proportion to their number, and an edit of one nothing more among many.
func (b *bench) pages(ctx context.Context) error {
	for _, shape := range []string{"flat", "nested"} {
		var sides []func() (sample, error)
		for _, count := range []int{300, 3000} {
			dir, _, err := b.writePages(count, shape == "nested")
			if err != nil {
				return err
			}
			sides = append(sides, b.building(ctx, b.annals, "--config", dir))
		}
		taken, err := b.inTurn(shape+" pages", sides...)
		if err != nil {
			return err
		}
		small, large := taken[0].median(), taken[1].median()
		b.rows = append(b.rows,
			row{"3,000 " + shape + " pages, against 300", seconds, large.seconds, small.seconds, 12},
			row{"3,000 " + shape + " pages: size of the output", megabytes, large.bytes, small.bytes, 12})
	}
	var sides []func() (sample, error)
	for _, count := range []int{30, 3000} {
		dir, last, err := b.writePages(count, true)
		if err != nil {
			return err
		}
		s, err := startServer(ctx, last, dir, b.annals, "serve")
		if err != nil {
			return err
		}
		defer s.stop()
		sides = append(sides, s.saveAfterRest)
	}
	taken, err := b.inTurn("serve: save among 30 pages, among 3,000", sides...)
	if err == nil {
		b.rows = append(b.rows, row{"serve: save among 3,000 pages, against 30", seconds, taken[1].median().seconds, taken[0].median().seconds, 1.2})
	}
	return err
}

const (
	manualVersions = 20
	// mkdocsSettings stands in for each tag's own, whose plugins may not be installed. It asks for what annals does too.
	mkdocsSettings = `site_name: Manual
theme: {name: material}
markdown_extensions: [admonition, pymdownx.details, pymdownx.highlight, pymdownx.superfences]
`
)

// manual builds twenty versions of a real manual, with its notes, against mkdocs with Material on each version.
func (b *bench) manual(ctx context.Context) error {
	if b.manualCheckout == "" {
		fmt.Fprintln(os.Stderr, "no -manual: leaving out the measure against mkdocs")
		return nil
	}
	clone, site := b.newOutput(), b.newOutput()
	if _, err := output(ctx, "", "git", "clone", "--shared", b.manualCheckout, clone); err != nil {
		return err
	}
	settings := fmt.Sprintf("sources = [\"CHANGELOG.md\"]\n[docs]\ndir = \"docs\"\nversions = %d\n", manualVersions)
	if err := writeFile(filepath.Join(clone, "annals.toml"), settings); err != nil {
		return err
	}
	if _, err := output(ctx, clone, b.annals, "build", "-o", site); err != nil {
		return err
	}
	folders, err := b.checkOutVersions(ctx, clone, site)
	if err != nil {
		return err
	}
	taken, err := b.inTurn("versions, mkdocs", b.building(ctx, b.annals, "--config", clone), func() (sample, error) {
		var total sample
		out := b.newOutput()
		for _, folder := range folders {
			one, err := timed(ctx, folder, "mkdocs", "build", "--quiet", "--site-dir", filepath.Join(out, filepath.Base(folder)))
			if err != nil {
				return total, err
			}
			total.seconds += one.seconds
		}
		return total.withSizeOf(out)
	})
	if err != nil {
		return err
	}
	name, ours, theirs := fmt.Sprintf("%d versions of a manual", len(folders)), taken[0].median(), taken[1].median()
	b.rows = append(b.rows,
		row{name + ", against mkdocs on each", seconds, ours.seconds, theirs.seconds, 0.1},
		row{name + ": size of the output", megabytes, ours.bytes, theirs.bytes, 0})
	return nil
}

// checkOutVersions makes a MkDocs project of the newest stable tag of each series that a site has.
func (b *bench) checkOutVersions(ctx context.Context, clone, site string) (folders []string, _ error) {
	tags, err := output(ctx, clone, "git", "tag", "--sort=-version:refname")
	if err != nil {
		return nil, err
	}
	versions, _ := filepath.Glob(filepath.Join(site, "v[0-9]*"))
	for _, version := range versions {
		ofSeries := regexp.MustCompile(`(?m)^v?` + regexp.QuoteMeta(filepath.Base(version)[1:]) + `(\.\d+)*$`)
		folder := b.newOutput()
		if err := writeFile(filepath.Join(folder, "mkdocs.yml"), mkdocsSettings); err != nil {
			return nil, err
		}
		if _, err := output(ctx, clone, "git", "--work-tree", folder, "restore", "--source", string(ofSeries.Find(tags)), "docs"); err != nil {
			return nil, err
		}
		folders = append(folders, folder)
	}
	return folders, nil
}
