//go:build slow

package site

import (
	"testing"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestWideLogosAndALongMenuStayInTheirPlace(t *testing.T) {
	const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 30" width="900" height="30"/>`
	site := mustBuild(t, testkit.Files(t, `-- annals.toml --
[theme]
logo = "day.svg"
logo_dark = "night.svg"
`+numbered("[[link]]\ntitle = \"Another place %d\"\nurl = \"https://example.com/\"\n", "", 14)+`-- static/day.svg --
`+logo+`
-- static/night.svg --
`+logo+`
-- content/_index.md --
---
title: Home
---
Welcome to the {{< param title >}} samovar.
-- content/long.md --
`+numbered("## Part %d\n\nText.\n", "\n", 40)), config.Flags{})
	tab := browsertest.Open(t)
	tab.PreferScheme("light")
	tab.Go(browsertest.Serve(t, "/", site.fileSystem()) + "long/#part-20")
	const box = `const box = selector => document.querySelector(selector).getBoundingClientRect();`
	const logos = `[...document.querySelectorAll(".brand img")].filter(image => image.checkVisibility()).map(image => image.getAttribute("src")).join()`
	tab.Wait(`(() => {` + box + `return scrollY > 0 && box(".site-header").bottom <= box("#part-20").top})()`)
	tab.Wait(logos + ` == "/day.svg"`)
	tab.Click(".mode")
	tab.Wait(logos + ` == "/night.svg"`)
	tab.Resize(375, 800)
	tab.Wait(`(() => {` + box + `return box(".logo-dark").right <= box(".search").left && box(".logo-dark").width > 50})()`)

	tab.Click("#search-input")
	tab.Press("samovar")
	tab.Wait(`document.querySelector('.search-result[href$="/"] .search-text')?.textContent.trim() == "Welcome to the samovar."`)
}

func TestADarkPagePrintsItsLightImages(t *testing.T) {
	site := mustBuild(t, testkit.Files(t, `-- annals.toml --
-- static/lid.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"/>
-- content/lid.md --
![light](/lid.svg#only-light) ![dark](/lid.svg#only-dark)
`), config.Flags{})
	const shown = `[...document.images].filter(image => image.checkVisibility()).map(image => image.alt).join()`
	tab := browsertest.Open(t)
	tab.PreferScheme("light")
	tab.Go(browsertest.Serve(t, "/", site.fileSystem()) + "lid/")
	tab.Click(".mode")
	tab.Wait(shown + ` == "dark"`)
	tab.EmulatePrint()
	tab.Wait(shown + ` == "light"`)
}
