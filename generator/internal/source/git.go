package source

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/config"
	"github.com/annals/annals/generator/internal/forge"
	"github.com/annals/annals/generator/internal/source/github"
	"github.com/annals/annals/generator/notes"
)

// checkout is a git working tree that holds sources.
type checkout struct {
	root string
	// stamp changes with the remotes and the tags.
	stamp string
	// remotes are web addresses, that of origin first.
	remotes []string
	// tags holds the dates of the tags by their prefix, in lower case. It is nil until they are needed.
	tags map[string]calendar
}

// checkouts is keyed by folder, and holds nil for one that lies in no checkout.
type checkouts map[string]*checkout

// findCheckouts finds the checkouts of the files and sets their remotes. It asks git only about what has changed.
func findCheckouts(ctx context.Context, files afero.Fs, list []file, old checkouts) checkouts {
	fresh := checkouts{}
	if !isDisk(files) {
		return fresh
	}
	for i, f := range list {
		dir := filepath.Dir(f.path)
		if _, known := fresh[dir]; !known {
			fresh[dir] = fresh.find(ctx, files, absolute(dir), old)
		}
		if c := fresh[dir]; c != nil && len(c.remotes) > 0 {
			list[i].remote = c.remotes[0]
		}
	}
	if ctx.Err() != nil {
		return old
	}
	return fresh
}

func (c checkouts) find(ctx context.Context, files afero.Fs, dir string, old checkouts) *checkout {
	if found, known := c[dir]; known {
		return found
	}
	_, err := files.Stat(filepath.Join(dir, ".git"))
	switch name := filepath.Base(dir); {
	case err == nil:
		c[dir] = old[dir]
		if stamp := stampOf(files, dir); c[dir] == nil || c[dir].root != dir || c[dir].stamp != stamp {
			c[dir] = &checkout{root: dir, stamp: stamp, remotes: remotesOf(ctx, dir)}
		}
	case filepath.Dir(dir) == dir || config.IsForeignFolder(name) && name[0] != '.':
		c[dir] = nil // a vendored changelog is another project's
	default:
		c[dir] = c.find(ctx, files, filepath.Dir(dir), old)
	}
	return c[dir]
}

func stampOf(files afero.Fs, root string) (stamp string) {
	for _, name := range []string{"config", "packed-refs", "refs/tags", "reftable"} {
		if info, err := files.Stat(filepath.Join(root, ".git", name)); err == nil {
			stamp += fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}

// git returns the lines of git's answer, or none if git is missing or fails: all that it tells is optional.
func git(ctx context.Context, root string, args ...string) []string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = root
	// A hook runs with GIT_DIR set to its own repository. A partial clone must not go to the network.
	command.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_DIR=") || strings.HasPrefix(entry, "GIT_WORK_TREE=") || strings.HasPrefix(entry, "GIT_COMMON_DIR=")
	}), "GIT_NO_LAZY_FETCH=1")
	out, err := command.Output()
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func remotesOf(ctx context.Context, root string) (remotes []string) {
	for _, line := range git(ctx, root, "config", "--local", "--get-regexp", `^remote\..*\.url$`) {
		key, remote, _ := strings.Cut(line, " ")
		address, ok := config.WebAddress(remote)
		switch {
		case !ok || !strings.Contains(remote, ":"): // a path on this machine
		case key == "remote.origin.url":
			remotes = slices.Insert(remotes, 0, address)
		default:
			remotes = append(remotes, address)
		}
	}
	return remotes
}

// readTags takes the day on which a tag was made as its maker saw it, which no setting of this machine shifts.
func (c *checkout) readTags(ctx context.Context) {
	tags := map[string]calendar{}
	for _, line := range git(ctx, c.root, "for-each-ref", "--format=%(creatordate:short) %(refname:strip=2)", "refs/tags") {
		date, tag, _ := strings.Cut(line, " ")
		if prefix, number, ok := github.SplitTag(tag); ok && config.Date(date).Valid() {
			if prefix = strings.ToLower(prefix); tags[prefix] == nil {
				tags[prefix] = calendar{}
			}
			tags[prefix].add(number.String(), date, false)
		}
	}
	if ctx.Err() == nil {
		c.tags = tags
	}
}

// tagDates returns the dates that the checkouts of a product's sources give it. It is never nil.
func (c checkouts) tagDates(ctx context.Context, p *product, releases []*notes.Release) calendar {
	dates, asked := calendar{}, map[*checkout]bool{}
	repository := forge.Commonest(releases)
	for _, doc := range p.documents {
		at := c[filepath.Dir(doc.path)]
		if at == nil || asked[at] || len(doc.releases) == 0 {
			continue
		}
		asked[at] = true
		confirmed := slices.ContainsFunc(at.remotes, func(remote string) bool { return !otherRepository(remote, repository) })
		if len(at.remotes) > 0 && !confirmed {
			continue
		}
		if at.tags == nil {
			at.readTags(ctx)
		}
		for _, tags := range at.tagsOf(p, doc, repository) {
			if confirmed || repository == "" || tags.fit(releases) {
				for key, date := range tags {
					dates[key] = cmp.Or(dates[key], date)
				}
			}
		}
	}
	return dates
}

// tagsOf picks a product's tags: those that carry its name or its folder's, and the plain ones
// if it is the checkout's own project and not one of its packages.
func (c *checkout) tagsOf(p *product, doc *document, repository string) (picked []calendar) {
	folder := absolute(filepath.FromSlash(strings.Join(projectOf(doc).folders, "/")))
	stated := statedNames(doc)
	names := []string{strings.ToLower(path.Base(p.name))}
	if len(stated) <= 1 {
		names = append(names, strings.ToLower(filepath.Base(folder)))
		for name := range stated {
			names = append(names, path.Base(name))
		}
	}
	prefixes := slices.Sorted(maps.Keys(c.tags))
	for _, prefix := range prefixes {
		if prefix != "" && slices.Contains(names, path.Base(prefix)) {
			picked = append(picked, c.tags[prefix])
		}
	}
	if atRoot := folder == c.root; !atRoot && len(picked) > 0 || p.name != "" && (!atRoot || len(stated) > 1) {
		return picked
	}
	for _, prefix := range prefixes {
		if prefix == "" || prefix == strings.ToLower(path.Base(repository)) {
			picked = append(picked, c.tags[prefix])
		}
	}
	return picked
}

// fit judges tags that no remote vouches for: a few equal numbers in a long history are chance.
func (c calendar) fit(releases []*notes.Release) bool {
	matches := 0
	for _, release := range releases {
		if c[versionKey(release.Version)] != "" {
			matches++
		}
	}
	return matches*10 >= len(releases)
}
