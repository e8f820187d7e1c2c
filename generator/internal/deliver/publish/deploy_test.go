package publish

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/afero"
	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

// A case has the version of annals and the folder in "deployment", and may have an annals.toml.
func TestDeployFiles(t *testing.T) {
	testkit.Cases(t, "testdata/deploy/*.txtar", func(t *testing.T, files afero.Fs) string {
		cfg, err := config.Load(files, config.Flags{Sources: []string{"deployment"}})
		check(t, err)
		words, err := afero.ReadFile(files, "deployment")
		check(t, err)
		version, folder, _ := strings.Cut(strings.TrimSpace(string(words)), " ")
		var all strings.Builder
		for _, host := range []Host{GitHub, Netlify, Cloudflare} {
			name, text, err := Deployment{Host: host, Version: version, Folder: folder}.File(cfg)
			check(t, err)
			fmt.Fprintf(&all, "== %s\n%s", name, text)
		}
		return all.String()
	})
}

func TestOnlyAReleaseIsPinned(t *testing.T) {
	for version, want := range map[string]bool{
		"1.2.3": true, "2.0.0-rc.1": true,
		"": false, "devel": false, "1.2.3+dirty": false, "1.2.3-SNAPSHOT-9baf627": false,
		"0.0.0-20260102030405-9baf627aaaaa": false, "2.0.0-rc.1.0.20260102030405-9baf627aaaaa": false,
	} {
		if got := (Deployment{Version: version}).values(config.Default()); (got.Release != "") != want {
			t.Errorf("%q is run by %s", version, got.Annals)
		}
	}
}

func TestDeployFilesParseAndNameTheOutput(t *testing.T) {
	for host := range deployFiles {
		name, text, err := Deployment{Host: host, Folder: "a\nb"}.File(&config.Config{Output: `my "site": #1`})
		check(t, err)
		parse := toml.Unmarshal
		if host == GitHub {
			parse = yaml.Unmarshal
		}
		var parsed map[string]any
		check(t, parse(text, &parsed))
		if !strings.Contains(fmt.Sprint(parsed), `my "site": #1]`) {
			t.Errorf("%s lacks the output folder: %v", name, parsed)
		}
	}
}

func TestThisRepositoryDeploysAsUsersDo(t *testing.T) {
	values := Deployment{}.values(config.Default())
	values.Annals = "go run ./cmd/annals"
	want, err := fill("netlify.toml", values)
	check(t, err)
	name := filepath.Join(testkit.Root(), "netlify.toml")
	if testkit.Updating() {
		check(t, os.WriteFile(name, want, 0o644))
	}
	got, err := os.ReadFile(name)
	check(t, err)
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Error(diff)
	}
}
