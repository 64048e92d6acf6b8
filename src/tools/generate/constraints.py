"""Compiles the "constraints" of a description into the members of model/constraint.h."""

import re
from collections.abc import Callable, Iterable

from c_source import constant, string
from description import DescriptionError, Json
from validation import check_pattern

Define = Callable[[str, Iterable[str]], str]
FORMS = "text number boolean object texts numbers booleans objects null".split()
FLAGS = "whole set ignored unpadded undefined closed textless".split()


def words_of(listed: str | list[str]) -> list[str]:
    return listed.split() if isinstance(listed, str) else listed


def numbers_of(demands: Json, key: str, count: int) -> list[int]:
    numbers: list[int] = demands[key]
    if len(numbers) != count:
        raise DescriptionError(f"'{key}' must be {count} numbers")
    return numbers


def value_members(demands: Json, define: Define) -> list[str]:
    any_case = demands.get("any-case", False)
    values = {value.lower() if any_case else value for value in words_of(demands["values"])}
    table = define("Slice {}[]", (f"SLICE_INIT({string(value)})" for value in sorted(values)))
    return [f".values = {table}", f".value_count = {len(values)}", f".any_case = {int(any_case)}"]


def pattern_member(demands: Json) -> str:
    if "is" not in demands:
        raise DescriptionError(f"the pattern {demands['pattern']} needs 'is', for its message")
    check_pattern(demands["pattern"])
    return ".pattern = " + string(rf"\A(?:{demands['pattern']})\z")


def forms_member(words: list[str]) -> str:
    for word in set(words) - set(FORMS):
        raise DescriptionError(f"'{word}' is none of: {' '.join(FORMS)}")
    return ".forms = " + " | ".join(f"BIT({constant('FORM', word)})" for word in words)


def slots_of(order: str) -> Iterable[str]:
    """A name may have "/member" after it, and then "*" or "{most}" if it may repeat."""
    for rank, choices in enumerate(order.split()):
        for choice in choices.split("|"):
            found = re.fullmatch(r"([\w-]+)(?:/([\w-]+))?(?:(\*)|\{(\d+)\})?", choice)
            if not found:
                raise DescriptionError(f"'{choice}' is no part of an order")
            name, holding, star, most = found.groups()
            inner = f"SLICE_INIT({string(holding)})" if holding else "{0}"
            limit = "SIZE_MAX" if star else most or 1
            yield f"{{SLICE_INIT({string(name)}), {inner}, {rank}, {limit}}}"
    yield "{.name = {0}}"


def constraint_members(demands: Json, define: Define) -> list[str]:
    members = [f".is = {string(demands.get('is'))}"]
    if "at" in demands:
        members += [
            ".start = {}, .length = {}, .whole_length = {}".format(*numbers_of(demands, "at", 3))
        ]
    if "values" in demands:
        members += value_members(demands, define)
    if "pattern" in demands:
        members += [pattern_member(demands)]
    for key, member in ("size", "size"), ("between", "number"):
        if key in demands:
            members += [".{} = {{true, {}, {}}}".format(member, *numbers_of(demands, key, 2))]
    for key in sorted({"front", "forbidden", "after"} & set(demands)):
        members += [f".{key} = {string(demands[key])}"]
    members += [f".is_{key} = true" for key in FLAGS if demands.get(key)]
    if "holds" in demands:
        members += [forms_member(demands["holds"].split())]
    if "needs" in demands:
        needs = [*map(string, demands["needs"].split()), "NULL"]
        members += [f".needs = {define('char *const {}[]', needs)}"]
        members += [f".times = {demands.get('times', 0)}"]
        members += [f".given = {string(demands.get('given'))}"]
        members += [f".advice = {string(demands.get('advice'))}"]
    if "order" in demands:
        members += [f".order = {define('OrderSlot {}[]', slots_of(demands['order']))}"]
    if "tags" in demands:
        if demands["tags"] and "is" not in demands:
            raise DescriptionError(f"the tags {demands['tags']} need 'is', for their message")
        tags = [*map(string, demands["tags"].split()), "NULL"]
        members += [f".tags = {define('char *const {}[]', tags)}"]
    return members
