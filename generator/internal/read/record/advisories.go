package record

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/notes"
)

var (
	otherPackages = diag.Define("osv-other-packages", diag.Warning)

	// moduleSuffix matches what does not tell one package from another: Go's /v2, and a repository's .git.
	moduleSuffix = regexp.MustCompile(`(/v\d+|\.git)?/?$`)
)

// name is that of the package, or of its repository if it has none.
func (a affected) name() string {
	name := a.Package.Name
	for _, r := range a.Ranges {
		name = cmp.Or(name, r.Repo)
	}
	return moduleSuffix.ReplaceAllString(strings.ToLower(name), "")
}

// isCalled reports whether the package has one of the names, which are in lower case: whole, or as the end of its own.
// Kubernetes records each of its programs as a package of the ecosystem "kubernetes".
func (a affected) isCalled(names []string) bool {
	own := a.name()
	last := own[strings.LastIndexAny(own, "/:")+1:]
	if strings.HasPrefix(own, "@") {
		last = own // @types/node is not node
	}
	return slices.Contains(names, own) || slices.Contains(names, last) ||
		a.Package.Ecosystem == "kubernetes" && strings.HasPrefix(own, "k8s.io/") && slices.Contains(names, "kubernetes")
}

// IsAbout reports whether the record names a package that is called like the product.
func (o *OSV) IsAbout(product string) bool {
	return slices.ContainsFunc(o.Affected, func(a affected) bool { return a.isCalled([]string{strings.ToLower(product)}) })
}

// Unclaimed is the error for a record that is about none of several products.
func (o *OSV) Unclaimed() diag.Diagnostic {
	return Unclaimed(o.path, o.source.Line, o.ID)
}

// Unclaimed is the error for records among the sources of no product, where there are several.
func Unclaimed(path string, line int, what string) diag.Diagnostic {
	return noComponent.At(path, line, "cannot tell which product %s is about", what).
		WithFix("List this file among the sources of that [[product]].")
}

// Advisories returns what the records say of a product, one advisory for all aliases, without those withdrawn.
// Its packages are those called like it or like its repository, or else the one that every record names.
func Advisories(records []*OSV, product, repository string) ([]notes.RecordedAdvisory, diag.List) {
	records = slices.DeleteFunc(slices.Clone(records), func(o *OSV) bool { return o.Withdrawn != "" })
	names := slices.DeleteFunc([]string{strings.ToLower(product), strings.ToLower(path.Base(repository))},
		func(name string) bool { return name == "" || name == "." })
	isOwn := func(a affected) bool { return a.isCalled(names) }
	hasOwn := func(o *OSV) bool { return slices.ContainsFunc(o.Affected, isOwn) }
	if all, common := packagesOf(records); len(all) > 0 && !slices.ContainsFunc(records, hasOwn) {
		if len(common) != 1 {
			return nil, diag.List{noComponent.At(records[0].path, 0, "cannot tell which of %s the notes are about", lists.Some(all, 3)).
				WithFix("Name the product like its package, or give only the records of that package.")}
		}
		names = common
	}
	isForeign := func(o *OSV) bool { return len(o.Affected) > 0 && !hasOwn(o) }
	var problems diag.List
	if foreign := slices.DeleteFunc(slices.Clone(records), func(o *OSV) bool { return !isForeign(o) }); len(foreign) > 0 {
		all, _ := packagesOf(foreign)
		problems = append(problems, otherPackages.At(foreign[0].path, foreign[0].source.Line,
			"the records about other packages are left out: %s", lists.Some(all, 3)).
			WithFix("If one of those is part of the product, list its records in a [[product]] of that name."))
	}
	advisories := []notes.RecordedAdvisory{}
	for _, group := range groupAliases(slices.DeleteFunc(records, isForeign)) {
		advisory, faults := join(group, isOwn)
		advisories, problems = append(advisories, advisory), append(problems, faults...)
	}
	return advisories, problems
}

// packagesOf returns the names of all packages, and of those that every record with a package has.
func packagesOf(records []*OSV) (all, common []string) {
	counts, total := map[string]int{}, 0
	for _, o := range records {
		own := map[string]bool{}
		for _, a := range o.Affected {
			own[a.name()] = true
		}
		for name := range own {
			counts[name]++
		}
		total += min(len(own), 1)
	}
	all = slices.Sorted(maps.Keys(counts))
	return all, slices.DeleteFunc(slices.Clone(all), func(name string) bool { return counts[name] < total })
}

// groupAliases joins the records that share a name, even by way of a third. Groups are in the order of the records.
func groupAliases(records []*OSV) (groups [][]*OSV) {
	byName := map[string][]*OSV{}
	for _, o := range records {
		for _, name := range o.names() {
			byName[strings.ToUpper(name)] = append(byName[strings.ToUpper(name)], o)
		}
	}
	seen := map[*OSV]bool{}
	for _, first := range records {
		var group []*OSV
		for queue := []*OSV{first}; len(queue) > 0; queue = queue[1:] {
			if o := queue[0]; !seen[o] {
				seen[o], group = true, append(group, o)
				for _, name := range o.names() {
					queue = append(queue, byName[strings.ToUpper(name)]...)
					delete(byName, strings.ToUpper(name))
				}
			}
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

// join makes one advisory of records that are aliases. A version is affected if any of them says so.
func join(group []*OSV, isOwn func(affected) bool) (a notes.RecordedAdvisory, problems diag.List) {
	var names []string
	for _, o := range group {
		names = lists.Union(names, o.names())
		o.describe(&a.Advisory)
		for _, one := range o.Affected {
			if !isOwn(one) {
				continue
			}
			spans, err := one.spans()
			if err != nil {
				problems = append(problems, unusable.At(o.path, o.source.Line, "%s %v", o.ID, err).WithFix("Correct it, or remove it."))
			}
			a.Ranges, a.Versions = lists.Union(a.Ranges, spans), append(a.Versions, one.listedVersions()...)
		}
	}
	// Notes and people know a vulnerability by its CVE.
	at := max(0, slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, "CVE-") }))
	a.ID = names[at]
	a.Aliases = slices.Delete(names, at, at+1)
	slices.Sort(a.Versions)
	a.Versions = slices.Compact(a.Versions)
	for _, r := range a.Ranges {
		if a.Affected = append(a.Affected, describeRange(r)); r.Fixed != "" {
			a.Fixed = lists.Union(a.Fixed, []string{r.Fixed})
		}
	}
	if len(a.Affected) > 0 {
		a.Text = strings.TrimSpace("Affected versions: `" + strings.Join(a.Affected, "`; `") + "`\n\n" + a.Text)
	}
	return a, problems
}

// AdvisoryFault says what is wrong with an advisory of an export, or is empty.
func AdvisoryFault(a notes.RecordedAdvisory) string {
	if !advisoryID.MatchString(a.ID) {
		return "has no id like CVE-2024-1234"
	}
	versions := slices.Clone(a.Versions)
	for _, r := range a.Ranges {
		versions = append(versions, r.Introduced, r.LastAffected, r.Fixed, r.Limit)
	}
	for _, text := range versions {
		if _, ok := parseBound(text); !ok && text != "" {
			return "has “" + text + "”, which is not a version"
		}
	}
	return ""
}
