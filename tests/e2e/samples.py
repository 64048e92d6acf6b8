"""Files of any size in each syntax, with a known fault in every tenth record."""

import json

from harness import entry, work


def pages(number):
    return "45-41" if number % 10 == 3 else "41-45"


def isbn(number):
    return "978-0-306-40615-" + ("8" if number % 10 == 3 else "7")


def title(number):
    return f"Moss survey {number} of Zürich"


def works(count):
    return [
        work(DOI=f"10.5555/moss.{n}", title=[title(n)], page=pages(n)) for n in range(count)
    ]


def bibtex(count):
    return "".join(entry(key=f"k{n}", title=title(n), pages=pages(n)) for n in range(count))


def json_lines(count):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in works(count))


def json_pretty(count):
    return json.dumps({"items": works(count)}, indent=2, ensure_ascii=False)


def json_one_line(count):
    return json.dumps({"items": works(count)}, ensure_ascii=False)


def ris(count):
    return "".join(
        f"TY  - JOUR\nAU  - Varga, Ilse\nTI  - {title(n)}\nJO  - Bog Letters\nPY  - 2019\n"
        f"SP  - {pages(n)}\nER  - \n\n"
        for n in range(count)
    )


def marc_text(count):
    return "".join(
        f"{n:09} 001__ {n}\n{n:09} 020__ $$a{isbn(n)}\n{n:09} 245__ $$a{title(n)}\n"
        for n in range(count)
    )


def marcxml(count):
    body = "".join(
        f'<record><controlfield tag="001">{n}</controlfield>\n'
        f'<datafield tag="020" ind1=" " ind2=" "><subfield code="a">{isbn(n)}</subfield>'
        f'</datafield>\n<datafield tag="245" ind1="0" ind2="0"><subfield code="a">{title(n)}'
        "</subfield></datafield></record>\n"
        for n in range(count)
    )
    return f'<collection xmlns="http://www.loc.gov/MARC21/slim">\n{body}</collection>\n'


SAMPLES = [bibtex, json_lines, json_pretty, json_one_line, ris, marc_text, marcxml]
