"""Ways in which a program or a person damages one element or attribute of an XML document."""

import copy
from xml.etree import ElementTree

VALUES = ["", "see above", "0", "1" * 12, "x" * 3000, "2019-13", "www.fernpress.org"]
TAGS = ["i", "italic", "br", "p"]


def local(name):
    return name.rpartition("}")[2]


def places(root):
    """For each path of names, the (parent, element, attribute or None) that stand at it."""
    found = {}

    def visit(parent, path):
        for element in parent:
            here = f"{path}/{local(element.tag)}"
            found.setdefault(here, []).append((parent, element, None))
            for name in element.attrib:
                found.setdefault(f"{here}/@{local(name)}", []).append((parent, element, name))
            visit(element, here)

    visit(root, "")
    return found


def slip(text, random):
    return random.choice(
        [text[:1].swapcase() + text[1:], text[1:], text + "x", f"\n  {text}\n", *VALUES]
    )


def damage_attribute(element, name, random):
    if random.random() < 0.3:
        del element.attrib[name]
        return "removed"
    element.set(name, slip(element.get(name), random).strip())
    return "changed"


def damage_element(parent, element, random):
    index = list(parent).index(element)
    kinds = ["removed", "repeated", "misspelt", "moved"]
    kind = random.choice(kinds + (["emptied"] if len(element) else ["changed"] * 4 + ["marked up"]))
    if kind in ("removed", "moved"):
        parent.remove(element)
    if kind == "moved":
        parent.insert(index - 1 if index else 1, element)
    elif kind == "repeated":
        parent.insert(index, copy.deepcopy(element))
    elif kind == "misspelt":
        element.tag += element.tag[-1]
    elif kind == "emptied":
        element[:], element.text = [], None
    elif kind == "changed":
        element.text = slip(element.text or "", random)
    elif kind == "marked up":
        namespace = element.tag[:-len(local(element.tag))]
        ElementTree.SubElement(element, namespace + random.choice(TAGS))
    return kind


def damaged(text, path, random):
    """The document with one fault at this path, and the kind of that fault."""
    root = ElementTree.fromstring(text)
    parent, element, name = random.choice(places(root)[path])
    if name:
        kind = damage_attribute(element, name, random)
    else:
        kind = damage_element(parent, element, random)
    return ElementTree.tostring(root, encoding="utf-8"), kind
