{{- /* The body is a view.Feed. This template is plain text, so every value is escaped by hand. */ -}}
{{- $page := partial "annals/page.html" . -}}
<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom">
<channel>
<title>{{ transform.XMLEscape $page.Title }}</title>
<link>{{ transform.XMLEscape $page.Body.URL }}</link>
<description>{{ transform.XMLEscape $page.Description }}</description>
<language>{{ transform.XMLEscape $page.Site.Language }}</language>
<atom:link href="{{ transform.XMLEscape $page.Feed }}" rel="self" type="application/rss+xml"/>
{{- range $page.Body.Items }}
{{ .XML }}
{{- end }}
</channel>
</rss>
