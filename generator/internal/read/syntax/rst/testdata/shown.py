"""Prints, as JSON, the text that docutils shows of standard input and the addresses that it links."""

import json
import sys

from docutils import core, nodes

HIDDEN = (nodes.comment, nodes.substitution_definition, nodes.system_message)
SETTINGS = {
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "doctitle_xform": False,
    "docinfo_xform": False,
    "file_insertion_enabled": False,
}

text, links = [], []


def visit(node):
    if isinstance(node, nodes.Text):
        text.append(node.astext())
        return
    if isinstance(node, nodes.system_message) and node.astext().count("Title level inconsistent"):
        node = node.children[-1]  # docutils refuses a title that skips a level, and quotes it
    if isinstance(node, HIDDEN):
        return
    if isinstance(node, nodes.reference) and "refuri" in node:
        links.append(node["refuri"])
    if isinstance(node, nodes.image):
        links.append(node["uri"])
    edge = "" if isinstance(node, nodes.Inline) and not isinstance(node, nodes.footnote_reference) else " "
    text.append(edge)
    for child in node.children:
        visit(child)
    text.append(edge)


visit(core.publish_doctree(sys.stdin.buffer.read().decode(), settings_overrides=SETTINGS))
json.dump({"text": "".join(text), "links": links}, sys.stdout)
