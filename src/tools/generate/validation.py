"""Refuses a description that does not fit schemas/format.schema.json, or has a broken pattern.

A build has only Python's standard library, so this applies the few keywords that the schema uses.
The tests hold the descriptions against a full validator as well.
"""

import ctypes
import ctypes.util
import difflib
import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any

from description import DescriptionError, Json

TYPES = {dict: "object", list: "array", str: "string", int: "integer", bool: "boolean"}
TYPES[type(None)] = "null"


def not_among(word: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(word, list(known), 1)
    return f"'{word}' is not in format.schema.json" + "".join(f"; is it '{n}'?" for n in near)


class Schema:
    def __init__(self, root: Json) -> None:
        self.root = root

    def check(self, description: Json) -> None:
        for fault in self.faults(description, self.root, ""):
            raise DescriptionError(fault)

    def faults(self, value: Any, rule: Json, path: str) -> Iterator[str]:
        if "$ref" in rule:
            rule = self.root["definitions"][rule["$ref"].rpartition("/")[2]]
        if "if" in rule:
            rule = rule["else" if any(self.faults(value, rule["if"], path)) else "then"]
        if "type" in rule and TYPES.get(type(value), "?") not in rule["type"]:
            yield f"{path}: must be of type {rule['type']}"
        elif "enum" in rule and value not in rule["enum"]:
            yield f"{path}: {not_among(str(value), rule['enum'])}"
        elif "pattern" in rule and not re.search(rule["pattern"], value):
            yield f"{path}: must match {rule['pattern']}"
        elif isinstance(value, list):
            for number, item in enumerate(value):
                yield from self.faults(item, rule.get("items", {}), f"{path}/{number}")
        elif isinstance(value, dict):
            yield from self.member_faults(value, rule, path)

    def member_faults(self, value: Json, rule: Json, path: str) -> Iterator[str]:
        named = rule.get("properties", {})
        for key, member in value.items():
            yield from self.faults(key, rule.get("propertyNames", {}), path)
            inner = named.get(key, rule.get("additionalProperties", {}))
            if inner is False:
                yield f"{path}/{key}: {not_among(key, named)}"
            else:
                yield from self.faults(member, inner, f"{path}/{key}")
        required = rule.get("required", [])
        yield from (f"{path}: lacks '{key}'" for key in required if key not in value)


@functools.cache
def pcre2() -> ctypes.CDLL | None:
    """None where the building machine has no shared PCRE2. The unit tests compile them too."""
    name = ctypes.util.find_library("pcre2-8")
    return ctypes.CDLL(name) if name else None


def check_pattern(pattern: str) -> None:
    library = pcre2()
    if not library:
        return
    source, code, offset = pattern.encode(), ctypes.c_int(), ctypes.c_size_t()
    library.pcre2_compile_8.restype = ctypes.c_void_p
    size = ctypes.c_size_t(len(source))
    if not library.pcre2_compile_8(source, size, 0, ctypes.byref(code), ctypes.byref(offset), None):
        reason = ctypes.create_string_buffer(128)
        library.pcre2_get_error_message_8(code, reason, ctypes.c_size_t(len(reason)))
        raise DescriptionError(f"{reason.value.decode()} at offset {offset.value} of {pattern}")
