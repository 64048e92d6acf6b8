"""Writes MARC records in each serialisation. A record is a list of fields: (tag, text) for the
leader and control fields, and (tag, indicators, "$aFirst$bSecond") for data fields."""

import json

LEADER = "00000nam a2200000 a 4500"
FIXED = "190506s2019    xx            000 0 eng d"


def book(*extra, number="42", leader=LEADER, fixed=FIXED, title="Moss on old walls."):
    """A record that is clean but for `extra`. None leaves a field out."""
    fields = [("LDR", leader), ("001", number), ("008", fixed)]
    fields += [("100", "1 ", "$aVarga, Ilse."), ("245", "10", title and f"$a{title}")]
    fields += [("260", "  ", "$aLeeds :$bFern Press,$c2019."), *extra]
    return [field for field in fields if field[-1] is not None]


def subfields(text):
    return [(part[0], part[1:]) for part in text.split("$")[1:]]


def iso2709(*records):
    """A lone surrogate in a field stands for one raw byte."""
    written = b""
    for (_, leader), *fields in records:
        directory = data = b""
        for tag, *content in fields:
            text = "".join(content).replace("$", "\x1f") + "\x1e"
            body = text.encode(errors="surrogateescape")
            directory += f"{tag}{len(body):04}{len(data):05}".encode()
            data += body
        base = 24 + len(directory) + 1
        leader = f"{base + len(data) + 1:05}{leader[5:12]}{base:05}{leader[17:]}"
        written += leader.encode() + directory + b"\x1e" + data + b"\x1d"
    return written


def mrk(*records):
    def line(tag, coded, rest=""):
        return f"={tag}  " + coded.replace(" ", "\\") + rest + "\n"

    return "\n".join("".join(line(*field) for field in record) for record in records)


def numbered_lines(records, label, blank):
    return "".join(
        f"{number:09} {label(tag, indicators[0] if indicators else '  ')} "
        + (content.replace("$", "$$") if indicators else content.replace(" ", blank))
        + "\n"
        for number, record in enumerate(records, 1)
        for tag, *indicators, content in record
    )


def aleph(*records):
    return numbered_lines(records, lambda tag, indicators: f"{tag}{indicators} L", "^")


def invenio(*records):
    def label(tag, indicators):
        return tag.replace("LDR", "000") + indicators.replace(" ", "_")

    return numbered_lines(records, label, " ")


def json_lines(shape):
    return lambda *records: "".join(json.dumps(shape(record)) + "\n" for record in records)


@json_lines
def keyed_json(record):
    def body(first, text=None):
        parts = [{code: value} for code, value in subfields(text or "")]
        return first if text is None else {"subfields": parts, "ind1": first[0], "ind2": first[1]}

    return {"fields": [{tag: body(*rest)} for tag, *rest in record[1:]], "leader": record[0][1]}


@json_lines
def labelled_json(record):
    def data(tag, indicators, text):
        parts = [{"code": code, "content": value} for code, value in subfields(text)]
        return {"tag": tag, "ind1": indicators[0], "ind2": indicators[1], "subfield": parts}

    controls = [field for field in record[1:] if len(field) == 2]
    return {
        "leader": record[0][1],
        "controlfield": [{"tag": tag, "content": text} for tag, text in controls],
        "datafield": [data(*field) for field in record if len(field) == 3],
    }


@json_lines
def row_json(record):
    def row(tag, first, text=None):
        if text is None:
            return [tag, " ", " ", "_", first]
        return [tag, *first, *(item for pair in subfields(text) for item in pair)]

    return {"_id": "1", "record": [row(*field) for field in record]}


WRITERS = {
    "iso2709": iso2709,
    "mrk": mrk,
    "aleph": aleph,
    "invenio": invenio,
    "keyed-json": keyed_json,
    "labelled-json": labelled_json,
    "row-json": row_json,
}
