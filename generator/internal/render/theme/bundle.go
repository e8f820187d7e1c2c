package theme

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
)

// Bundle is a style sheet, script or icon as it is published, with its hash in its name.
type Bundle struct {
	Path urls.Path
	Data []byte
}

const (
	stringsModule = "annals:strings"
	accentSheet   = "annals:accent"
	namespace     = "theme"
)

// lastBundles saves bundling again for each snapshot of a run and each reload of a preview.
var lastBundles struct {
	sync.Mutex
	key     string
	bundles map[string]Bundle
}

// Bundles compiles the theme's style sheet, which is main.css or embedded.css, and its scripts.
// They are returned by the names of their entry points, such as main.css and upgrade.js.
func (t *Theme) Bundles(sheet string) (map[string]Bundle, error) {
	module, err := t.Strings.module()
	if err != nil {
		return nil, err
	}
	made := map[string]string{stringsModule: module, accentSheet: accentCSS(t.accent)}
	inputs := sha256.New()
	fmt.Fprintln(inputs, sheet, made)
	for _, name := range t.Names("assets/") {
		fmt.Fprintln(inputs, name, len(t.Files[name].Data), string(t.Files[name].Data))
	}

	lastBundles.Lock()
	defer lastBundles.Unlock()
	if key := string(inputs.Sum(nil)); key != lastBundles.key {
		bundles, err := t.bundle(sheet, made)
		if err != nil {
			return nil, err
		}
		lastBundles.key, lastBundles.bundles = key, bundles
	}
	return lastBundles.bundles, nil
}

func (t *Theme) buildOptions(made map[string]string) api.BuildOptions {
	return api.BuildOptions{
		Outdir: "assets", Bundle: true, Format: api.FormatIIFE, Target: api.ES2022, Charset: api.CharsetASCII,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		LogLevel: api.LogLevelSilent, TsconfigRaw: "{}",
		Plugins: []api.Plugin{{Name: namespace, Setup: func(build api.PluginBuild) { t.serveFiles(build, made) }}},
	}
}

func (t *Theme) bundle(sheet string, made map[string]string) (map[string]Bundle, error) {
	options := t.buildOptions(made)
	options.EntryPointsAdvanced = []api.EntryPoint{
		{InputPath: "assets/css/" + sheet, OutputPath: "main"},
		{InputPath: "assets/ts/main.ts", OutputPath: "main"},
		{InputPath: "assets/ts/head.ts", OutputPath: "head"},
		{InputPath: "assets/ts/search-controls.ts", OutputPath: "search-controls"},
		{InputPath: "assets/ts/upgrade.ts", OutputPath: "upgrade"},
		{InputPath: "assets/ts/built.ts", OutputPath: "built"},
		{InputPath: "assets/ts/redirect.ts", OutputPath: "redirect"},
	}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, t.bundleErrors(result.Errors)
	}
	bundles := map[string]Bundle{"icon.svg": fingerprinted("icon.svg", t.Files["assets/icon.svg"].Data)}
	for _, file := range result.OutputFiles {
		name := path.Base(strings.ReplaceAll(file.Path, `\`, "/"))
		if name == "main.css" && sheet != "main.css" {
			// Nested in one rule, the styles cannot reach the pages of the site around them.
			file.Contents = []byte(".annals{" + string(file.Contents) + "}\n")
		}
		bundles[name] = fingerprinted(name, file.Contents)
	}
	return bundles, nil
}

func fingerprinted(name string, data []byte) Bundle {
	sum, extension := sha256.Sum256(data), path.Ext(name)
	return Bundle{urls.Path(fmt.Sprintf("assets/%s.%x%s", strings.TrimSuffix(name, extension), sum[:6], extension)), data}
}

// serveFiles lets esbuild find imports among the theme's files, and nowhere else.
func (t *Theme) serveFiles(build api.PluginBuild, made map[string]string) {
	build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if _, found := made[args.Path]; found {
			return api.OnResolveResult{Path: args.Path, Namespace: namespace}, nil
		}
		if args.Kind == api.ResolveCSSURLToken {
			return api.OnResolveResult{Path: fromAssets(args.Path), External: true}, nil
		}
		name := path.Join(path.Dir(args.Importer), args.Path)
		for _, candidate := range []string{name, name + ".ts", strings.TrimSuffix(name, ".js") + ".ts"} {
			if _, found := t.Files[candidate]; found {
				return api.OnResolveResult{Path: candidate, Namespace: namespace}, nil
			}
		}
		return api.OnResolveResult{}, fmt.Errorf("the theme has no %s", name)
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: namespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		contents, found := made[args.Path]
		if !found {
			contents = string(t.Files[args.Path].Data)
		}
		if args.Path == accentSheet || path.Ext(args.Path) == ".css" {
			return api.OnLoadResult{Contents: &contents, Loader: api.LoaderCSS}, nil
		}
		return api.OnLoadResult{Contents: &contents, Loader: api.LoaderTS}, nil
	})
}

// fromAssets makes a URL that starts at the site's root start at the style sheet, so that it holds under any base URL.
func fromAssets(href string) string {
	if strings.HasPrefix(href, "/") && !strings.HasPrefix(href, "//") {
		return ".." + href
	}
	return href
}

func (t *Theme) bundleErrors(messages []api.Message) diag.List {
	var list diag.List
	for _, message := range messages {
		file, line := "", 0
		if message.Location != nil {
			file, line = t.Files[strings.TrimPrefix(message.Location.File, namespace+":")].Origin, message.Location.Line
		}
		list = append(list, badTheme.At(file, line, "%s", message.Text).WithFix("Fix the file, or remove it to get the built-in one."))
	}
	return list.Sorted()
}
