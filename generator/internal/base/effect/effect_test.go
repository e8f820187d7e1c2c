package effect_test

import (
	"testing"

	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/notes"
)

func TestWords(t *testing.T) {
	for want, texts := range map[effect.Effect][]string{
		effect.Removed: {
			"Agent: remove deprecated flag `--pool-size`",
			"API: Removal of all v1 endpoints",
			"[Storage] Remove the tape backend.",
			"Drop support for Python 3.8",
			"The \"relay\" mode (deprecated for a year) is no longer supported on Linux.",
			"The gates `A` and `B` that are GA since v1.2 are now removed.",
			"The `--old` flag, deprecated since 1.2, has been removed.",
			"The cache_size option has been deprecated and removed.",
			"Deprecate the `--all` flag\nDrop support for tapes",
			"`widget cp` no longer supports symbolic links",
		},
		effect.Deprecated: {
			"The `--old` flag is deprecated and will be removed in a future release.",
			"Deprecated `pool_size_total`. Use `pool_size` instead.",
			"The gate is locked, and will be removed in `v1.9`.",
			"Mark the tape backend as deprecated",
			"Add a deprecation warning for arrays of paths",
			"Tapes will no longer be served in v2.0.",
		},
		effect.None: {
			"Remove a noisy log line",
			"Remove race condition in the scheduler",
			"Fix a panic when a volume is removed",
			"The `owner` field is dropped when it is empty.",
			"Remove the use of the deprecated `ioutil` package",
			"perf: remove argument reassignment",
			"Replace the deprecated handler",
			"Revert \"Remove the `--old` flag\"",
			"Un-deprecate the `--node` flag",
			"The agent no longer hangs on start.",
			"Old jobs will be deleted after a day.",
			"If you set the flag, remove it.",
		},
	} {
		for _, text := range texts {
			if got := effect.Of(&notes.Note{Text: text}); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestKindsCountToo(t *testing.T) {
	for _, c := range []struct {
		kind, text string
		want       effect.Effect
	}{
		{notes.KindRemoval, "`serve()`, which has been deprecated for years", effect.Removed},
		{notes.KindDeprecation, "The tape backend", effect.Deprecated},
		{notes.KindDeprecation, "Remove the tape reader from the agent", effect.Removed},
		{notes.KindBug, "Remove `owner` from the pod's events", effect.None},
	} {
		if got := effect.Of(&notes.Note{Text: c.text, Kinds: []string{c.kind}}); got != c.want {
			t.Errorf("%s %q: got %q, want %q", c.kind, c.text, got, c.want)
		}
	}
}
