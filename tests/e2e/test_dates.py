"""The date-* rules, and their fixes. Today is 25 December 2026."""

import datetime
import json
import random

import pytest
from harness import entry, findings, marked, rules, run, work

# For each field: its values by the rule that they draw.
VALUES = {
    "year": {
        None: r"1994|{2016}|2028|forthcoming|[1893] 1984|2010--2020|2019/20|2019a|19uu|199?|535 BCE"
        r"|1440 AH|Spring 2019|{\noopsort{1973b}}1973",
        "date-invalid": "2O19|l983|2O19a|20014|201 9|2p19|31 Feb 2019",
        "date-implausible": "0|98|201|1448|2029|2919a",
        "date-format": "2016-01-01|June 1992|5/3/2019|20190503|May|'19|Accessed November 1, 2020",
        "date-order": "2019--2018",
    },
    "month": {
        None: "5|Spring|September 2--3|May 98|30 April|Oktober|05/31",
        "date-invalid": "0|13|2018|February 29|31 April",
        "date-format": "Febuary",
    },
    "date": {
        None: "2019|2019-05|2019-22|2019-05-03T20:26:06Z|2018/2020|2015/|2019?|201X",
        "date-invalid": "2019-02-29|2019-13|2019-00|2019-42|2019-21-05|31.02.2019|2O19-05-03",
        "date-implausible": "0000|2019/2905|c. 2919",
        "date-format": "26.09.2019|March 2019|2019-5-3|2019-05-03 10:20|n.d.",
        "date-order": "2019/2001",
        "date-mismatch": "2018-05|2020/|2001/2005",
    },
    "urldate": {None: "2018-12-20", "date-order": "2017-12-20", "date-format": "03/07/2019"},
}


def dates(text):
    return rules(text, "--select", "date", "--ignore", "date-style,date-incomplete")


def fixed(text, *options):
    return run("--no-config", "--fix", *options, "-", text=text).stdout


def on(*parts, **more):
    return {"date-parts": [list(parts)], **more}


def marc(coded, field):
    lines = ["LDR  00000nam a2200000 a 4500", f"008  840509{coded}xx {' ' * 17}eng d", field]
    return "".join(f"={line}\n" for line in lines)


@pytest.mark.parametrize(
    "field, rule, value",
    [
        (field, rule, value)
        for field, verdicts in VALUES.items()
        for rule, values in verdicts.items()
        for value in values.split("|")
    ],
)
def test_a_value_draws_its_rule_alone(field, rule, value):
    assert dates(entry(**{field: value})) == ([rule] if rule else [])


def test_an_old_year_is_judged_by_the_kind_of_work():
    assert dates(entry("book", year="1048")) == []
    assert dates(entry("phdthesis", year="1048")) == ["date-implausible"]


def test_today_is_source_date_epoch():
    result = run("--no-config", "-", text=entry(), env={"SOURCE_DATE_EPOCH": "1000000000"})
    assert "[date-implausible]" in result.stdout


def test_a_month_that_contradicts_the_date_is_marked():
    for year in ("2019", None):
        text = entry(year=year, month="6", date="2019-05-03")
        assert [marked(text, finding) for finding in findings(text)] == ["6"]
    assert dates(entry(month="6", date="2019-05/2019-07")) == []


def test_an_ambiguous_date_is_given_both_ways():
    (finding,) = findings(entry(urldate="05.09.2023"))
    assert "2023-09-05 or 2023-05-09" in finding["message"]


def test_every_day_is_judged_as_python_judges_it():
    chance = random.Random(1)
    text, expected = "", []
    for number in range(1000):
        year = chance.choice([1900, 2000, 2019, 2020])
        parts = year, chance.randint(0, 13), chance.randint(26, 32)
        text += entry(key=f"k{number}", year=None, date="{}-{:02}-{:02}".format(*parts))
        try:
            datetime.date(*parts)
        except ValueError:
            expected.append(f"k{number}")
    assert [finding["record"] for finding in findings(text, "--select", "date")] == expected


@pytest.mark.parametrize(
    "field, before, safe, unsafe",
    [
        ("urldate", "26.09.2023", "2023-09-26", "2023-09-26"),
        ("urldate", "05.09.2023", "05.09.2023", "05.09.2023"),
        ("eventdate", "24-26 May, 2002", "2002-05-24/2002-05-26", "2002-05-24/2002-05-26"),
        ("eventdate", "2019-05/06", "2019-05/06", "2019-05/06"),
        ("eventdate", "2003/04", "2003/04", "2003/04"),
        ("year", "2O19", "2O19", "2019"),
        ("month", "Febuary", "February", "February"),
    ],
)
def test_only_a_date_with_one_meaning_is_rewritten(field, before, safe, unsafe):
    assert fixed(entry(**{field: before})) == entry(**{field: safe})
    assert fixed(entry(**{field: before}), "--unsafe") == entry(**{field: unsafe})


@pytest.mark.parametrize("month", ["sept", "{Sept.}", '"September"', "{{SEP}}", "{ Sep\n}"])
def test_a_month_becomes_its_macro(month):
    text = entry(month="M").replace("{M}", month)
    assert fixed(text, "--pedantic", "--unsafe") == entry(month="M").replace("{M}", "sep")


def test_a_month_that_is_joined_to_more_text_is_not_replaced():
    text = entry(month="M").replace("{M}", '"Sept" # "ember"')
    assert fixed(text, "--pedantic", "--unsafe") == text


NOON = {"date-time": "2019-05-03T12:00:00Z"}


@pytest.mark.parametrize(
    "changes, rule",
    [
        ({"issued": on(None)}, None),
        ({"issued": on(2019, 21)}, None),
        ({"issued": on(2019, 21, 5)}, "date-invalid"),
        ({"issued": on(2019, 2, 30)}, "date-invalid"),
        ({"created": on(2019, 5, 3, timestamp=1556884800123, **NOON)}, None),
        ({"created": on(2019, 5, 3, timestamp=1556884800, **NOON)}, None),
        ({"created": on(2019, 5, 3, timestamp=1556888400000, **NOON)}, "date-mismatch"),
        ({"created": on(2019, 5, 4, timestamp=1556884800000)}, "date-mismatch"),
        ({"created": on(2019, 5, 4, timestamp=1556884800000, **NOON)}, "date-mismatch"),
        ({"created": on(2019, 5, 3), "deposited": on(2019, 5, 2)}, "date-order"),
        ({"event": {"start": on(2019, 5, 3), "end": on(2018, 5, 6)}}, "date-order"),
        ({"published_print": on(2019), "published_online": on(2024), "created": on(2016)}, None),
        ({"published_print": on(2019, 5), "published_online": on(2018)}, "date-mismatch"),
        ({"published_print": on(2021), "created": on(2019, 5, 3)}, "date-mismatch"),
        ({"published_print": on(2021)}, "date-mismatch"),
        ({"reference": [{"key": "r", "year": "0"}]}, "date-implausible"),
        ({"reference": [{"key": "r", "year": "Oct 26, 2021"}]}, None),
        ({"reference": [{"key": "r", "year": "2019, 23, 45"}]}, None),
    ],
)
def test_crossref_dates(changes, rule):
    assert dates(json.dumps(work(**changes))) == ([rule] if rule else [])


@pytest.mark.parametrize(
    "coded, field, rule",
    [
        ("s1983    ", "260  \\\\$cc1983.", None),
        ("s1848    ", "260  \\\\$c1847 [i.e. 1848]", None),
        ("s1923    ", "260  \\\\$c[192-?]", None),
        ("s19uu    ", "260  \\\\$c1983.", None),
        ("s1783    ", "260  \\\\$cM,DCC,LXXXIII.", None),
        ("s2006    ", "260  \\\\$c2549 [2006]", None),
        ("c19839999", "260  \\\\$c1985-", None),
        ("r19831930", "260  \\\\$c1983.", None),
        ("s1983    ", "773  0\\$gVol. 12 (1984), p. 1520-1530", None),
        ("s1983    ", "773  0\\$gVol. 12 (1993), p. 15", "date-mismatch"),
        ("s1983    ", "260  \\\\$c1933.", "date-mismatch"),
        ("s1983    ", "264  \\1$c1883.", "date-mismatch"),
        ("s1983    ", "260  \\\\$cl983.", "date-invalid"),
        ("r19301982", "260  \\\\$c1982.", "date-order"),
        ("s1950    ", "260  \\\\$cSaṃvat 2007.", None),
        ("s1948    ", "260  \\\\$c1984 [i.e. 48]", None),
        ("s9999    ", "500  \\\\$aUndated.", "date-implausible"),
    ],
)
def test_marc_dates(coded, field, rule):
    assert dates(marc(coded, field)) == ([rule] if rule else [])


@pytest.mark.parametrize(
    "date, rule",
    [
        ("2020/07//", None),
        ("2018///Fall", None),
        ("2019/20", None),
        ("Nov 10, 2020", None),
        ("2020/13/01/", "date-invalid"),
        ("2920///", "date-implausible"),
        ("201", "date-implausible"),
        ("20199", "date-invalid"),
        ("20190503", None),
    ],
)
def test_ris_dates(date, rule):
    assert dates(f"TY  - JOUR\nTI  - Moss\nPY  - {date}\nER  - \n") == ([rule] if rule else [])


def test_a_datacite_year_may_end_an_embargo():
    def record(year):
        fields = {"doi": "10.5555/moss.7", "creators": [{"name": "Varga, Ilse"}]}
        fields |= {"titles": [{"title": "Moss"}], "types": {"resourceTypeGeneral": "Dataset"}}
        return json.dumps({**fields, "publicationYear": year})

    assert dates(record(2040)) == []
    assert dates(record(2549)) == ["date-implausible"]


@pytest.mark.parametrize("day, rule", [(12, None), (3, "date-order"), (30, "date-invalid")])
def test_an_event_whose_dates_are_attributes(day, rule):
    text = f"""<doi_batch><body><conference><event_metadata>
        <conference_date start_year="2019" start_month="2" start_day="9"
                         end_year="2019" end_month="2" end_day="{day}"/>
        </event_metadata></conference></body></doi_batch>"""
    assert dates(text) == ([rule] if rule else [])


def test_a_miswritten_date_is_compared_with_no_other():
    assert dates(entry(urldate="26.09.2013")) == ["date-format"]
    assert rules(entry(urldate="26.09.2013"), "--ignore", "date-format") == []


@pytest.mark.parametrize(
    "hosts, differs",
    [
        (["$$pBog Lett.$$y2009"], True),
        (["$$gBog Lett. 3, 2009"], True),
        (["$$pBog Lett.$$y2020"], False),
        (["$$pBog Lett.$$y2019", "$$pBog Lett.$$y2024"], False),
    ],
)
def test_the_years_of_an_invenio_records_hosts(hosts, differs):
    lines = ["001__ 42", "245__ $$aMoss", "260__ $$c2019", *(f"773__ {host}" for host in hosts)]
    text = "".join(f"000000042 {line}\n" for line in lines)
    assert dates(text) == (["date-mismatch"] if differs else [])


@pytest.mark.parametrize("day, expected", [(28, []), (31, ["date-invalid"])])
def test_the_date_of_a_crossref_update(day, expected):
    update = {"DOI": "10.5555/moss.1", "type": "erratum", "updated": on(2012, 2, day)}
    assert rules(json.dumps(work(update_to=[update]))) == expected
