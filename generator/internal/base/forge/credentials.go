package forge

import (
	"regexp"
	"strings"
)

// userInfo matches a URL from its scheme to the @ before its host. A password may hold an @, or a slash if it is no port.
var userInfo = regexp.MustCompile(`(?i)\b([a-z][a-z+]*://)([^\s/?#@:\[\]]*:\d*[^\s\d/][^\s@]*@(?:[^\s/?#]*@)?|[^\s/?#]*@)`)

// WithoutCredentials removes the passwords from the URLs in a text. Over HTTP a lone user name goes too, since it is
// how forges take a token. The "git" of ssh://git@example.com stays.
func WithoutCredentials(text string) string {
	if !strings.Contains(text, "://") || !strings.Contains(text, "@") {
		return text
	}
	return userInfo.ReplaceAllStringFunc(text, func(start string) string {
		scheme, user, _ := strings.Cut(start, "://")
		if strings.Contains(user, ":") || strings.Contains(strings.ToLower(scheme), "http") {
			return scheme + "://"
		}
		return start
	})
}
