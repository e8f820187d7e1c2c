package dates

import "strings"

// otherMonths names each month in German, French, Spanish, Portuguese, Italian, Dutch and Russian, unless English does.
var otherMonths = [12]string{
	"januar jänner janvier enero janeiro gennaio januari января",
	"februar février febrero fevereiro febbraio februari февраля",
	"märz mär mars marzo março maart марта",
	"avril abril aprile апреля",
	"mai mayo maio maggio mei мая",
	"juni juin junio junho giugno июня",
	"juli juillet julio julho luglio июля",
	"août agosto augustus августа",
	"septembre septiembre setembro settembre сентября",
	"oktober okt octobre octubre outubro ottobre октября",
	"novembre noviembre novembro ноября",
	"dezember dez décembre diciembre dezembro dicembre декабря",
}

var otherMonthName = `(` + strings.ReplaceAll(strings.Join(otherMonths[:], " "), " ", "|") + `)\.?`

// monthNumber reads a name that monthName or otherMonthName has matched.
func monthNumber(name string) int {
	for i, names := range otherMonths {
		for known := range strings.FieldsSeq(names) {
			if strings.EqualFold(known, name) {
				return i + 1
			}
		}
	}
	return strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", strings.ToLower(name[:3]))/4 + 1
}
