"""Reads a JSON object of feeds by name, and writes what feedparser makes of each."""

import io
import json
import sys
import time
from html.parser import HTMLParser

import feedparser


class Markup(HTMLParser):
    """The text and the links of a feed's title or summary."""

    def __init__(self, detail):
        super().__init__()
        self.text, self.links = "", []
        if detail.type == "text/plain":
            self.text = detail.value
        else:
            self.feed(detail.value)
            self.close()

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attrs):
        self.links += [value for name, value in attrs if name in ("href", "src")]
        if tag in ("p", "li"):
            self.text += " "


def describe(text):
    parsed = feedparser.parse(io.BytesIO(text.encode()), resolve_relative_uris=False)
    links = [link.href for link in parsed.feed.links]
    items = []
    for entry in parsed.entries:
        summary = Markup(entry.summary_detail)
        published = entry.get("published_parsed")
        links += [entry.link, *summary.links]
        items.append({
            "ID": entry.id,
            "Title": Markup(entry.title_detail).text,
            "Link": entry.link,
            "Day": time.strftime("%Y-%m-%d", published) if published else "",
            "Summary": " ".join(summary.text.split()),
        })
    return {
        "Problem": str(parsed.get("bozo_exception", "")),
        "Version": parsed.version,
        "Title": Markup(parsed.feed.title_detail).text,
        "Links": links,
        "Items": items,
    }


json.dump({name: describe(text) for name, text in json.load(sys.stdin).items()}, sys.stdout)
