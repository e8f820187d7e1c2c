package theme

import (
	"cmp"
	"encoding/json"
	"errors"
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

// loadStrings reads English, then the site's language, each from i18n/LANG/*.toml and then i18n/LANG.toml.
func loadStrings(files map[string]File, cfg *config.Config) (Strings, error) {
	s := Strings{}
	base, _, _ := strings.Cut(cfg.Language, "-")
	for _, code := range slices.Compact([]string{"en", base, cfg.Language}) {
		if code == base && base != "en" {
			s.addLocale(cfg.Language)
		}
		for _, name := range append(namesUnder(files, "i18n/"+code+"/"), namesUnder(files, "i18n/"+code+".toml")...) {
			if err := s.add(files[name]); err != nil {
				return nil, err
			}
		}
	}
	s.set(languageKey, language.Make(cfg.Language).String())
	s.nameSIGs(cfg.Theme)
	return s, nil
}

func (s Strings) add(file File) error {
	entries, err := limits.TOML(file.Origin, 1, file.Data)
	if syntax, ok := errors.AsType[limits.TOMLError](err); ok {
		return badTheme.At(file.Origin, syntax.Line, "%v", err).WithFix(`Write each string as key = "text".`)
	} else if err != nil {
		return err
	}
	for key, entry := range entries {
		forms, plural := entry.(map[string]any)
		if !plural {
			forms = map[string]any{"other": entry}
		}
		s[key] = map[string]string{}
		for form, value := range forms {
			text, _ := value.(string)
			s[key][form] = placeholder.ReplaceAllString(text, "{{ .$1 }}")
		}
	}
	return nil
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
