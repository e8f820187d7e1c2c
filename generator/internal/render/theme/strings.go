package theme

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
)

// prefix keeps the theme's keys apart from those of a Hugo site that mounts an export.
const prefix = "annals_"

// Strings are the words of the theme, by their keys in Hugo's i18n files, then by plural form.
type Strings map[string]map[string]string

var placeholder = regexp.MustCompile(`{{ *\.(\w+) *}}`)

// loadStrings reads English, then the site's language, each from the built-in theme and then from the user's.
func loadStrings(files map[string]File, cfg *config.Config) (Strings, error) {
	s := Strings{}
	base, _, _ := strings.Cut(cfg.Language, "-")
	for _, code := range slices.Compact([]string{"en", base, cfg.Language}) {
		if code == base && base != "en" {
			s.addLocale(cfg.Language)
		}
		if err := s.addLanguage(stringFiles(files, code)); err != nil {
			return nil, err
		}
	}
	s.set(languageKey, language.Make(cfg.Language).String())
	s.nameSIGs(cfg.Theme)
	return s, nil
}

// stringFiles returns a language's files, each after those that it overrides: theme by theme, i18n/LANG/*.toml and then
// i18n/LANG.toml. A built-in file stays even if the user has one of its name, which may lack the newer keys.
func stringFiles(files map[string]File, code string) (list []File) {
	defaults, _ := builtIn() // Load has seen it work
	for _, name := range namesUnder(defaults, "i18n/"+code+"/") {
		list = append(list, defaults[name])
	}
	for _, name := range append(namesUnder(files, "i18n/"+code+"/"), namesUnder(files, "i18n/"+code+".toml")...) {
		if !files[name].BuiltIn {
			list = append(list, files[name])
		}
	}
	slices.SortStableFunc(list, func(a, b File) int { return a.layer - b.layer })
	return list
}

// addLanguage refuses a key that two files of one folder define, since only their names would decide which wins.
func (s Strings) addLanguage(files []File) error {
	definedIn := map[string]File{}
	for _, file := range files {
		entries, err := limits.TOML(file.Origin, 1, file.Data)
		if syntax, ok := errors.AsType[limits.TOMLError](err); ok {
			return badTheme.At(file.Origin, syntax.Line, "%v", err).WithFix(`Write each string as key = "text".`)
		} else if err != nil {
			return err
		}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if first, found := definedIn[key]; found && inOneFolder(first, file) {
				return badTheme.At(file.Origin, lineOfKey(file.Data, key), "%s is already defined in %s", key, filepath.Base(first.Origin)).
					WithFix("Remove one of the two.")
			}
			definedIn[key], s[key] = file, formsOf(entries[key])
		}
	}
	return nil
}

func inOneFolder(a, b File) bool {
	return a.layer == b.layer && filepath.Dir(a.Origin) == filepath.Dir(b.Origin)
}

// lineOfKey finds `key = …`, `key.one = …` or `[key]`. It returns 0 if there is none.
func lineOfKey(toml []byte, key string) int {
	definition := regexp.MustCompile(`^[\s\["']*` + regexp.QuoteMeta(key) + `["']?\s*[=.\]]`)
	return 1 + slices.IndexFunc(strings.Split(string(toml), "\n"), definition.MatchString)
}

// formsOf returns the texts of a string by plural form.
func formsOf(entry any) map[string]string {
	values, plural := entry.(map[string]any)
	if !plural {
		values = map[string]any{"other": entry}
	}
	forms := map[string]string{}
	for form, value := range values {
		text, _ := value.(string)
		forms[form] = placeholder.ReplaceAllString(text, "{{ .$1 }}")
	}
	return forms
}

// nameSIGs puts the configured word wherever a string says SIG.
func (s Strings) nameSIGs(theme config.Theme) {
	if theme.SIGLabel == "" {
		return
	}
	plain := strings.NewReplacer("{{", "{ {") // Hugo runs each string as a template
	word := strings.NewReplacer("SIGs", plain.Replace(cmp.Or(theme.SIGLabelPlural, theme.SIGLabel+"s")), "SIG", plain.Replace(theme.SIGLabel))
	for _, forms := range s {
		for form, text := range forms {
			forms[form] = word.Replace(text)
		}
	}
}

// Text returns a string, or "" if there is none. values are pairs of a placeholder's name and its text.
func (s Strings) Text(key string, values ...string) string {
	return fill(s[prefix+key]["other"], values)
}

// Count returns a string that holds a number, such as "1 note" or "1,200 notes".
func (s Strings) Count(key string, n int) string {
	return fill(s.pluralForm(key, n), []string{"Count", s.Number(n)})
}

// Number groups the digits of n.
func (s Strings) Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + s.Text("thousands") + digits[i:]
	}
	return digits
}

func fill(text string, values []string) string {
	before, rest, found := strings.Cut(text, "{{ .")
	name, after, closed := strings.Cut(rest, " }}")
	if !found || !closed {
		return text
	}
	for i := 0; i+1 < len(values); i += 2 {
		if values[i] == name {
			before += values[i+1]
		}
	}
	return before + fill(after, values)
}

// HugoFile returns the strings as one i18n file, in JSON.
func (s Strings) HugoFile() ([]byte, error) { return json.MarshalIndent(s, "", "  ") }

// module returns the strings as the scripts import them.
func (s Strings) module() (string, error) {
	short := map[string]any{}
	for key, forms := range s {
		short[strings.TrimPrefix(key, prefix)] = forms
		if len(forms) == 1 {
			short[strings.TrimPrefix(key, prefix)] = forms["other"]
		}
	}
	data, err := json.Marshal(short)
	return "export default " + string(data), err
}
