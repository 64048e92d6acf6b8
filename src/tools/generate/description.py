"""Reads a format description into a tree of fields. docs/descriptions.md defines the language."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class DescriptionError(Exception):
    pass


class Vocabulary:
    """The words of src/model/vocabulary.h, by their prefix there."""

    def __init__(self, header: Path) -> None:
        self.words: dict[str, list[str]] = {}
        found = re.findall(r"^    ([A-Z]+)_([A-Z_0-9]+),", header.read_text("utf-8"), re.MULTILINE)
        for prefix, name in found:
            self.words.setdefault(prefix, []).append(name.lower().replace("_", "-"))

    def check(self, prefix: str, word: str) -> str:
        if word not in self.words[prefix]:
            raise DescriptionError(f"'{word}' is no {prefix.lower()}")
        return word


@dataclass
class Node:
    role: str = "other"
    traits: set[str] = field(default_factory=set)
    alias: str | None = None
    members: dict[str, "Node"] = field(default_factory=dict)
    constraints: list[str] = field(default_factory=list)
    selector: str = ""
    cases: dict[str, "Node"] = field(default_factory=dict)


class TreeReader:
    def __init__(self, shapes: Json, vocabulary: Vocabulary) -> None:
        self.shapes = shapes
        self.vocabulary = vocabulary

    def document(self) -> Node:
        root = Node()
        self.add_shape(root, "document")
        mark_envelopes(root)
        return root

    def add_shape(self, node: Node, shape: str) -> None:
        if shape not in self.shapes:
            raise DescriptionError(f"there is no shape '{shape}'")
        self.add_fields(node, self.shapes[shape])

    def add_fields(self, node: Node, fields: Json) -> None:
        for paths, meaning in fields.items():
            for path in paths.split("|"):
                target = node
                for step in filter(None, path.split("/")):
                    target = target.members.setdefault(step, Node())
                self.describe(target, meaning)

    def describe(self, node: Node, meaning: str | Json) -> None:
        if isinstance(meaning, str):
            self.add_words(node, meaning)
        elif "by" in meaning:
            self.add_cases(node, meaning)
        else:
            self.add_fields(node, meaning)

    def add_cases(self, node: Node, meaning: Json) -> None:
        self.add_words(node, meaning.get("else", "other"))
        node.selector = meaning["by"]
        for values, chosen in meaning["cases"].items():
            has_own_shape = isinstance(chosen, str) and "+" in chosen
            choice = Node(members={} if has_own_shape else node.members, alias=node.alias)
            self.describe(choice, chosen)
            node.cases.update(dict.fromkeys(values.split("|"), choice))

    def add_words(self, node: Node, words: str) -> None:
        """A role, traits, `+shape`s, `!constraint`s, `-waiver`s and an `=alias`; all optional."""
        for position, word in enumerate(words.split()):
            if word.startswith("+"):
                self.add_shape(node, word[1:])
            elif word.startswith("!"):
                node.constraints.append(word[1:])
            elif word.startswith("-"):
                waive(node, word[1:])
            elif word.startswith("="):
                node.alias = word[1:]
            elif position == 0 and word not in self.vocabulary.words["TRAIT"]:
                node.role = self.vocabulary.check("ROLE", word)
                node.traits = set()
            else:
                node.traits.add(self.vocabulary.check("TRAIT", word))


def waive(node: Node, constraint: str) -> None:
    """Takes a constraint, in whose name "*" is any text, off the node and all that is below it."""
    node.constraints = [name for name in node.constraints if not fnmatchcase(name, constraint)]
    for member in node.members.values():
        waive(member, constraint)
    for case in node.cases.values():
        waive(case, constraint)


def mark_envelopes(node: Node) -> bool:
    """Returns whether a record begins at or below the node."""
    for case in node.cases.values():
        if case.members is not node.members:
            mark_envelopes(case)
    if any([mark_envelopes(member) for member in node.members.values()]):
        node.traits.add("envelope")
    return node.role == "record" or "envelope" in node.traits


def overlay(base: Json, changes: Json) -> Json:
    """Shapes merge field by field, and the rest by name; null takes an entry away."""
    merged = {**base, **changes}
    for section in ("types", "facts", "constraints"):
        merged[section] = merge_entries(base.get(section, {}), changes.get(section, {}))
    merged["shapes"] = dict(base.get("shapes", {}))
    for name, shape in changes.get("shapes", {}).items():
        merged["shapes"][name] = merge_entries(merged["shapes"].get(name, {}), shape)
    return merged


def merge_entries(base: Json, changes: Json) -> Json:
    kept = {key: value for key, value in base.items() if key not in changes}
    return kept | {key: value for key, value in changes.items() if value is not None}
