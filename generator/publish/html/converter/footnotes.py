"""Gathering a note's footnotes at its end."""

from xml.etree.ElementTree import Element, SubElement

from generator.publish.html.converter.elements import add_text, with_secrecy


def add_footnotes(root: Element) -> None:
    """They are numbered in the order of use, so that a number says nothing of a footnote that was cut.

    One is marked as secret if it was typed in a secret, or if only secrets refer to it.
    """
    notes, typed_in_secret = _take_definitions(root)
    numbers: dict[str, int] = {}
    public: set[str] = set()
    items, waiting = Element("ol"), [(root, "")]
    for holder, own_label in waiting:
        for mark, secret in list(with_secrecy(holder)):
            label = mark.attrib.pop("data-footnote", "")
            if label not in notes:
                continue
            if not secret and label not in typed_in_secret and (not own_label or own_label in public):
                public.add(label)
            if label not in numbers:
                numbers[label] = len(numbers) + 1
                mark.set("id", f"fnref-{numbers[label]}")
                items.append(_numbered(notes[label], numbers[label]))
                waiting.append((notes[label], label))
            SubElement(mark, "a", href=f"#fn-{numbers[label]}").text = str(numbers[label])
    for label in numbers.keys() - public:
        notes[label].set("class", "secret")
    if len(items):
        SubElement(root, "div", {"class": "footnotes"}).append(items)


def _take_definitions(root: Element) -> tuple[dict[str, Element], set[str]]:
    notes, secret_labels = dict[str, Element](), set[str]()
    for parent, secret in list(with_secrecy(root)):
        definitions = [child for child in parent if "data-defines" in child.attrib]
        if definitions:
            parent[:] = [child for child in parent if "data-defines" not in child.attrib]
        for definition in definitions:
            label = definition.attrib.pop("data-defines")
            if notes.setdefault(label, definition) is definition and secret:
                secret_labels.add(label)
    return notes, secret_labels


def _numbered(note: Element, number: int) -> Element:
    note.set("id", f"fn-{number}")
    add_text(note, " ")
    back = {"href": f"#fnref-{number}", "class": "footnote-back", "aria-label": "Back to the text"}
    SubElement(note, "a", back).text = "↑"
    return note
