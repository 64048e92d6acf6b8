"""Compiles schemas/formats/*.json into the static tables of model/format.h.

Usage: formats.py FORMATS_FOLDER VOCABULARY.h TABLES.c DEPFILE
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

from c_source import constant, string, write_depfile
from constraints import constraint_members
from description import DescriptionError, Json, Node, TreeReader, Vocabulary, overlay
from validation import Schema, check_pattern


def slice_of(text: str) -> str:
    return f"SLICE_INIT({string(text)})"


def first_slot(name: str) -> int:
    """The same as spec_slot in model/format.h."""
    text = [byte | 32 for byte in name.encode()]
    return len(text) * 29 + text[0] * 101 + text[len(text) // 2] * 11 + text[-1]


class Tables:
    """Collects C definitions. Equal ones are written once, which keeps the program small."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.names: dict[tuple[str, str], str] = {}
        self.lines: list[str] = []
        self.constraints: dict[str, Json] = {}  # of the format that is being compiled
        self.compiled: dict[str, str] = {}  # those constraints, as C
        self.member_tables: dict[int, list[str]] = {}  # by the identity of a node's members

    def define(self, declaration: str, items: Iterable[str]) -> str:
        body = ", ".join(items)
        if (declaration, body) not in self.names:
            name = self.names[declaration, body] = f"table_{len(self.names)}"
            self.lines.append(f"static const {declaration.format(name)} = {{{body}}};")
        return self.names[declaration, body]

    def strings(self, texts: Iterable[str]) -> str:
        return self.define("char *const {}[]", [*map(string, texts), "NULL"])

    def bits(self, prefix: str, words: Iterable[str]) -> str:
        members = (constant(prefix, self.vocabulary.check(prefix, word)) for word in sorted(words))
        return " | ".join(f"BIT({member})" for member in members) or "0"

    def members(self, members: dict[str, Node]) -> list[str]:
        size = 1 << (3 * len(members)).bit_length()
        slots = ["NULL"] * size
        for name, member in members.items():
            slot = first_slot(name)
            while slots[slot % size] != "NULL":
                slot += 1
            slots[slot % size] = self.spec(name, member)
        table = self.define("FieldSpec *const {}[]", slots)
        return [f".members = {table}", f".member_mask = {size - 1}"]

    def constraint(self, name: str) -> str:
        if name not in self.constraints:
            raise DescriptionError(f"there is no constraint '{name}'")
        if name not in self.compiled:
            demands = self.constraints[name]
            like = self.constraints[demands["like"]] if "like" in demands else {}
            members = constraint_members(like | demands, self.define)
            self.compiled[name] = "&" + self.define("Constraint {}", members)
        return self.compiled[name]

    def all_members(self, members: dict[str, Node]) -> list[str]:
        """The cases of a field share its members, which are compiled only once."""
        if id(members) not in self.member_tables:
            named = {key: member for key, member in members.items() if key != "*"}
            parts = self.members(named) if named else []
            if "*" in members:
                parts.append(f".any_member = {self.spec('*', members['*'])}")
            self.member_tables[id(members)] = parts
        return self.member_tables[id(members)]

    def spec(self, name: str, node: Node, inherited: Iterable[str] = ()) -> str:
        """The constraints of a field hold in each of its cases that has no shape of its own."""
        constraints = list(dict.fromkeys([*inherited, *node.constraints]))
        parts = [
            f".name = {slice_of(name)}",
            f".role = {constant('ROLE', node.role)}",
            f".traits = {self.bits('TRAIT', node.traits)}",
            f".alias = {string(node.alias)}",
        ]
        if constraints:
            rows = [*map(self.constraint, constraints), "NULL"]
            parts.append(f".constraints = {self.define('Constraint *const {}[]', rows)}")
        parts += self.all_members(node.members)
        if node.cases:
            cases = []
            for value, case in node.cases.items():
                passed_on = constraints if case.members is node.members else []
                cases.append(f"{{{string(value)}, {self.spec(name, case, passed_on)}}}")
            parts.append(f".selector = {slice_of(node.selector)}")
            parts.append(f".cases = {self.define('FieldCase {}[]', [*cases, '{0}'])}")
        return "&" + self.define("FieldSpec {}", parts)

    def types(self, types: dict[str, str]) -> str:
        """Each is a kind, then the fields that it requires and perhaps an `=alias`."""
        rows = []
        for names, words in types.items():
            kind, *rest = words.split()
            kind = constant("KIND", self.vocabulary.check("KIND", kind))
            alias = string(next((word[1:] for word in rest if word.startswith("=")), None))
            required = self.strings(word for word in rest if not word.startswith("="))
            rows += [f"{{{slice_of(n)}, {kind}, {alias}, {required}}}" for n in names.split("|")]
        return self.define("TypeSpec {}[]", [*rows, "{.name = {0}}"])

    def signatures(self, form: Json) -> str:
        refusals = [(rule["if"], rule["because"]) for rule in form.get("refuse", [])]
        rows = []
        for patterns, reason in refusals + [(p, None) for p in form.get("recognise", [[]])]:
            for pattern in patterns:
                check_pattern(pattern)
            rows.append(f"{{{self.strings(patterns)}, {string(reason)}}}")
        return self.define("Signature {}[]", [*rows, "{0}"])

    def facts(self, facts: dict[str, str]) -> str:
        rows = [f"{{{string(key)}, {self.strings(text.split())}}}" for key, text in facts.items()]
        return self.define("Fact {}[]", [*rows, "{0}"])

    def variant(self, form: Json, dialect: str | None, dialects: str) -> str:
        document = TreeReader(form["shapes"], self.vocabulary).document()
        self.constraints = form.get("constraints", {})
        self.compiled, self.member_tables = {}, {}
        habits = form.get("habits", "").split() + ["constrained"] * bool(self.constraints)
        parts = [
            *(string(form[key]) for key in ("name", "title", "syntax")),
            string(dialect),
            self.bits("HABIT", habits),
            self.signatures(form),
            self.spec("", document),
            self.types(form.get("types", {})),
            self.types({"*": form["types"]["*"]}) if "*" in form.get("types", {}) else "NULL",
            self.facts(form.get("facts", {})),
            dialects,
        ]
        return "&" + self.define("Format {}", parts)

    def format(self, form: Json) -> str:
        dialects = form.get("dialects", {})
        name = f"dialects_of_{form['name'].replace('-', '_')}"
        declaration = f"static const Format *const {name}[{len(dialects) + 1}]"
        self.lines.append(f"{declaration};")
        variants = [self.variant(overlay(form, d), key, name) for key, d in dialects.items()]
        self.lines.append(f"{declaration} = {{{', '.join([*variants, 'NULL'])}}};")
        return self.variant(form, None, name)


def read_description(path: Path, schema: Schema) -> Json:
    description: Json = json.loads(path.read_text(encoding="utf-8"))
    schema.check(description)
    return description


def read_forms(path: Path, schema: Schema) -> list[Json]:
    """One file describes one format, or several serialisations of the same fields."""
    description = read_description(path, schema)
    forms = [overlay(description, form) for form in description.get("serialisations", [{}])]
    for number, form in enumerate(forms):
        for name in form.get("extends", "").split():
            base = read_description(path.parent / "common" / f"{name}.json", schema)
            forms[number] = overlay(base, forms[number])
    return forms


def main() -> None:
    folder, header, output, depfile = map(Path, sys.argv[1:])
    tables = Tables(Vocabulary(header))
    schema_path = folder.parent / "format.schema.json"
    schema = Schema(json.loads(schema_path.read_text(encoding="utf-8")))
    formats: list[tuple[int, str]] = []
    for path in sorted(folder.glob("*.json")):
        try:
            forms = read_forms(path, schema)
            formats += [(form.get("order", 0), tables.format(form)) for form in forms]
        except KeyError as key:
            sys.exit(f"{path}: lacks {key}")
        except (DescriptionError, OSError, ValueError) as error:
            sys.exit(f"{path}: {error}")
    ordered = [name for _, name in sorted(formats, key=lambda entry: entry[0])]
    roles = tables.strings(tables.vocabulary.words["ROLE"])
    lines = [
        '#include "model/format.h"',
        *tables.lines,
        f"const Format *const FORMATS[] = {{{', '.join([*ordered, 'NULL'])}}};",
        f"const char *role_name(Role role) {{ return {roles}[role]; }}",
    ]
    output.write_text("\n".join(lines) + "\n", encoding="utf-8")
    write_depfile(depfile, output, [folder, schema_path, *sorted(folder.rglob("*.json"))])


if __name__ == "__main__":
    main()
