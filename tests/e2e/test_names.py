"""Names that are well formed and still come out wrong: organisations, parts and accents."""

import json

import pytest
from harness import entry, findings, rules, run


def ris(author):
    return f"TY  - JOUR\nAU  - {author}\nTI  - Moss\nJO  - Bog Letters\nPY  - 2019\nER  - \n"


def csl(**name):
    item = {"id": "a", "type": "book", "title": "Moss", "issued": {"date-parts": [[2019]]}}
    return json.dumps([item | {"author": [name]}])


def fixed(text, *options):
    return run("--no-config", "--fix", "--unsafe", *options, "-", text=text).stdout


@pytest.mark.parametrize("author", [
    "{World Moss Organization} and Holm, Per", "OpenMoss", "Joseph A. Bank", "Council, Ann",
    "Maria Jose Company", "M World", "Bernard of Clairvaux", "Holm, MD", "Md. Asif Haider",
    "Wei LI and Tam NG", "G, Sundaresan", "Varga, Caroline C. C.", "Varga, Ilse I.", "Ms2ger",
    "William McC. Siebert", "Per Holm and Anand N", "Joseph (Yossi) Gil", "Holm, 3rd, Per",
    "Ilse {Varga Jr.}", "Mary Name", "Dru Holm and Pia Profeta", "family=Holm, given=P.",
    "J.-P. Holm and J.H. Berg", 'Per M\\"uller and Mu\\~noz, Ilse', "Pawe\\l{} Holm",
])
def test_sound_lists(author):
    assert findings(entry(author=author)) == []


@pytest.mark.parametrize("author, rule, mended", [
    ("World Moss Organization and others", "name-organisation",
     "{World Moss Organization} and others"),
    ("Holm, P. and The MOSS Collaboration", "name-organisation",
     "Holm, P. and {The MOSS Collaboration}"),
    ("Peat and Fern Administration", "name-organisation", "{Peat and Fern Administration}"),
    ("Centers for Bog Control and Prevention", "name-organisation",
     "{Centers for Bog Control and Prevention}"),
    ("Institute of Moss and Per Holm", "name-organisation", "{Institute of Moss} and Per Holm"),
    ("Wall Ecology Panel (WEP)", "name-organisation", "{Wall Ecology Panel (WEP)}"),
    ("Universität Bogheim", "name-organisation", "{Universität Bogheim}"),
    ("Team, R Core", "name-organisation", None),
    ("I.M., Varga and P., Holm", "name-implausible", "Varga, I.M. and Holm, P."),
    ("Varga J and Holm PK", "name-implausible", "Varga, J and Holm, P. K."),
    ("Bogheim NLP", "name-implausible", None),
    ("Per van Holm Jr.", "name-implausible", "van Holm, Jr., Per"),
    ("I.M.Varga", "name-implausible", "I.M. Varga"),
    ("I. VargaP. Holm", "name-implausible", None),
    ("Varga, I.M. Ilse M.", "name-implausible", None),
    ("Dr. Ilse Varga", "name-implausible", None),
    ("Holm, Per, PhD", "name-implausible", None),
    ("Peter Holm, MD", "name-implausible", None),
    ("Ilse Varga2", "name-implausible", None),
    ("Ilse Varga ilse@example.org", "name-implausible", None),
    ("Ilse Varga and J", "name-implausible", None),
    ("Lastname, Firstname and Author, Second B.", "field-placeholder", None),
    ("Author1 and Author2", "field-placeholder", None),
    ("Pawe\\l Holm", "name-accent", "Pawe{\\l} Holm"),
])
def test_faulty_lists(author, rule, mended):
    assert rules(entry(author=author)) == [rule]
    assert fixed(entry(author=author)) == entry(author=mended or author)


@pytest.mark.parametrize("author, mended", [
    ("Ilse Mu\\~{n}oz", "Ilse Mu{\\~{n}}oz"),
    ("Holm, Jo\\~ao", "Holm, Jo{\\~a}o"),
    ("Per \\v Simek", "Per {\\v S}imek"),
    ("Holm, \\v{S}ara", "Holm, {\\v{S}}ara"),
    ("Bj\\o rn Holm", "Bj{\\o}rn Holm"),
    ("Strau\\ss, Per", "Strau{\\ss}, Per"),
])
def test_accents_that_only_bibtex_cuts_apart(author, mended):
    text = entry(author=author)
    assert fixed(text, "--dialect", "bibtex") == entry(author=mended)
    assert [found["severity"] for found in findings(text, "--select", "name-accent")] == ["note"]
    assert rules(text, "--dialect", "biblatex", "--select", "name") == []


def test_biber_counts_commas_in_braces():
    text = entry(author="{Bog, Fen, Moor}, Ann")
    assert rules(text, "--dialect", "biblatex") == ["name-malformed"]
    assert rules(entry(author="{Bog, Fen, Moor, Ann}"), "--dialect", "biblatex") == []
    assert rules(text) == []


@pytest.mark.parametrize("author, rule", [
    ("Varga IM, Holm P, Li W", "name-separator"),
    ("I Varga, P Holm", "name-separator"),
    ("Maria Varga; Peter Holm", "name-separator"),
    ("Maria Varga, Peter Holm, Tam Okoro", "name-separator"),
    ("Varga, I. Holm P. Okoro T. Li W.", "name-separator"),
    ("Иванов И.И., Петров П.П.", "name-separator"),
    ("张三；李四", "name-separator"),
    ("张三, 李四, 王五", "name-separator"),
    ("김민수, 이영희", "name-separator"),
    ("Organization, World Moss", "name-organisation"),
    ("I., Varga", "name-implausible"),
    ("V", "name-implausible"),
    ("山田, 太郎", None),
    ("Martín Esteban, María Paz", None),
    ("García H., Ana M.", None),
    ("Holm, Per K., Jr.", None),
    ("Varga IM", None),
    ("World Moss Organization", None),
    ("Moss, Fern and Lichen Society,", None),
    ("Holm, Per, 1901-1980", None),
])
def test_one_field_for_one_person(author, rule):
    assert rules(ris(author)) == ([rule] if rule else [])


@pytest.mark.parametrize("given, family, rule", [
    ("The MOSS", "Consortium", "name-organisation"),
    ("Holm", "P.", "name-implausible"),
    ("Per Holm", "Jr.", "name-implausible"),
    ("PhD", "Per Holm", "name-implausible"),
    (" ", " ", "name-malformed"),
    ("Firstname", "Holm", "field-placeholder"),
    ("Priya", "S.", None),
    ("Per, Jr.", "Holm", None),
    ("Wei", "LI", None),
    ("Plato", "", None),
])
def test_parts_in_fields_of_their_own(given, family, rule):
    assert rules(csl(given=given, family=family)) == ([rule] if rule else [])


@pytest.mark.parametrize("author, rule", [
    ("Holm, PeterT", "name-implausible"),
    ("https://example.org/team", "name-implausible"),
    ("Holm, Per and Jr.", "name-implausible"),
    ("Уральская академия мхов", "name-organisation"),
    ("Holm, JoAnn and Ann McC", None),
    ("SpaceX and example.org", None),
    ("Академов, Иван", None),
])
def test_more_that_is_no_name(author, rule):
    assert rules(entry(author=author)) == ([rule] if rule else [])


@pytest.mark.parametrize("author, rule", [
    ("Moss Pharma, Inc", "name-organisation"),
    ("Moss Pharma, Inc.,", None),
    ("[No author name available]", "field-placeholder"),
    ("PhD", "name-implausible"),
    ("محمد علي، أحمد حسن، سارة خالد", "name-separator"),
    ("عبد الله، محمد علي", None),
])
def test_more_in_a_field_for_one_person(author, rule):
    assert rules(ris(author)) == ([rule] if rule else [])


@pytest.mark.parametrize("text", [
    entry(author="Holm, Per and C. R., Anand"),
    ris("Holm, Per\nAU  - C. R., Anand"),
])
def test_initials_as_a_family_name_among_usual_names_are_a_note(text):
    assert rules(text) == []
    assert [found["severity"] for found in findings(text, "--select", "name-implausible")] == [
        "note"]
