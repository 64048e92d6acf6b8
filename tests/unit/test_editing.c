// New fields and removed records, in every syntax that takes edits.
#include "engine/fix/edits.h"
#include "model/diagnose.h"
#include "parse/syntax.h"
#include "support.h"

typedef bool Action(const Context *context, Finding *finding);

typedef struct {
    const char *format;
    const char *before;
    const char *after; // NULL if the edit must be declined
} Case;

// The record whose title is "Moss", or else the last that is cited.
static const Record *subject_in(const Batch *batch) {
    const Record *found = NULL;
    for (size_t i = 0; i < batch->records.count; i++) {
        const Record *record = batch->records.items[i];
        const Field *title = record_field(record, ROLE_TITLE);
        if (title && slice_is(title->value, "Moss")) {
            return record;
        }
        EACH_CHILD (child, record) {
            found = child;
        }
    }
    return found;
}

static void try_on(Batch *batch, const Case *example, Action *action) {
    ck_assert_msg(batch->findings.count == 0, "not sound: %s", example->before);
    Context context = {batch, subject_in(batch)};
    ck_assert_msg(context.record, "no subject: %s", example->before);
    Finding finding = {.level = LEVEL_ERROR};
    bool done = action(&context, &finding);
    ck_assert_msg(done == (example->after != NULL) && done == (finding.fix != NULL),
                  "wrongly made or declined: %s", example->before);
    if (done) {
        EditSet edits = {0};
        Buffer after = {0};
        ck_assert(edits_take(&edits, finding.fix));
        edits_apply(&edits, slice_of(example->before), &after);
        ASSERT_SLICE(buffer_slice(&after), example->after);
        buffer_free(&after);
        edits_free(&edits);
    }
}

static void try_all(const Case *cases, size_t count, Action *action) {
    Settings settings = {0};
    settings.levels[RULE_SYNTAX_ERROR] = LEVEL_ERROR;
    for (const Case *example = cases; example < cases + count; example++) {
        const Format *format = format_named(slice_of(example->format));
        const Syntax *syntax = syntax_named(format->syntax);
        Shared shared = {0};
        Source source = {.path = "input",
                         .input = input_open_memory(slice_of(example->before), NULL),
                         .format = format,
                         .settings = &settings,
                         .shared = &shared};
        Batch batch = {
            .path = "input", .settings = &settings, .format = format, .editing = syntax->editing};
        void *reader = syntax->open(&source);
        syntax->read(reader, &batch);
        if (batch.parse) {
            batch.parse(&batch);
        }
        try_on(&batch, example, action);
        batch_free(&batch);
        syntax->close(reader);
        input_close(source.input);
        if (shared.release) {
            shared.release(shared.state);
        }
    }
}

static bool add_doi(const Context *context, Finding *finding) {
    return fix_by_adding(context, finding, FIX_SAFE, "Add", ROLE_DOI, SLICE("10.1/a<b"));
}

static bool move_url(const Context *context, Finding *finding) {
    const Field *url = record_field(context->record, ROLE_URL);
    return fix_by_moving(context, finding, FIX_SAFE, "Move", url, ROLE_DOI, url->value);
}

static bool remove_record(const Context *context, Finding *finding) {
    return fix_by_removing_record(context, finding, FIX_SAFE, "Remove");
}

START_TEST(a_bibtex_field_looks_like_its_neighbours) {
    static const Case CASES[] = {
        {"bibtex", "@misc{a, title={Moss}}", "@misc{a, title={Moss}, doi={10.1/a<b}}"},
        {"bibtex", "@misc{a,\r\n\ttitle = {Moss},\r\n}",
         "@misc{a,\r\n\ttitle = {Moss},\r\n\tdoi = {10.1/a<b},\r\n}"},
        {"bibtex", "@misc{a,\n  TITLE  = \"Moss\",\n  AUTHOR = \"Berg\"\n}",
         "@misc{a,\n  TITLE  = \"Moss\",\n  AUTHOR = \"Berg\",\n  DOI    = \"10.1/a<b\"\n}"},
        {"bibtex", "@misc{a,\n    title = {Moss},\n     year = 2019\n}",
         "@misc{a,\n    title = {Moss},\n     year = 2019,\n      doi = {10.1/a<b}\n}"},
        {"bibtex", "@misc{a,\n Title =  {Moss},\n Year =   {2019},\n}",
         "@misc{a,\n Title =  {Moss},\n Year =   {2019},\n Doi =    {10.1/a<b},\n}"},
        {"bibtex", "@misc{a\n, title = {Moss}\n}",
         "@misc{a\n, title = {Moss}\n, doi = {10.1/a<b}\n}"},
        {"bibtex", "@misc{a,\n title = {Moss},\n year = 2019, % sure\n}",
         "@misc{a,\n title = {Moss},\n doi = {10.1/a<b},\n year = 2019, % sure\n}"},
        {"bibtex", "@misc{a, doi={}, title={Moss}}", "@misc{a, doi={10.1/a<b}, title={Moss}}"},
        {"bibtex", "@misc{a, doi={10.1/c}, title={Moss}}", NULL},
    };
    try_all(CASES, COUNT(CASES), add_doi);
}
END_TEST

START_TEST(json_and_tagged_fields_do_too) {
    static const Case CASES[] = {
        {"csl-json", "[{\"title\":\"Moss\"}]", "[{\"title\":\"Moss\",\"DOI\":\"10.1/a<b\"}]"},
        {"csl-json", "{\"title\": \"Moss\", \"x\": [1]}",
         "{\"title\": \"Moss\", \"x\": [1], \"DOI\": \"10.1/a<b\"}"},
        {"csl-json", "[\r\n {\r\n  \"title\" : \"Moss\"\r\n }\r\n]",
         "[\r\n {\r\n  \"title\" : \"Moss\",\r\n  \"DOI\" : \"10.1/a<b\"\r\n }\r\n]"},
        {"csl-json", "{\"title\":\"Moss\",\"DOI\":null}", NULL},
        {"csl-json", "{\"title\":\"Moss\",\"DOI\": [ ]}", NULL},
        {"crossref-json", "{\"DOI\":\"10.1/c\",\"reference\":[{\"key\":\"r\"}]}",
         "{\"DOI\":\"10.1/c\",\"reference\":[{\"key\":\"r\",\"DOI\":\"10.1/a<b\"}]}"},
        {"ris", "TY  - JOUR\r\nTI  - Moss\r\nKW  - a\r\nb\r\nER  - \r\n",
         "TY  - JOUR\r\nTI  - Moss\r\nKW  - a\r\nb\r\nDO  - 10.1/a<b\r\nER  - \r\n"},
        {"ris", "TY  - JOUR\nDO  -\nTI  - Moss\nER  -\n",
         "TY  - JOUR\nDO  - 10.1/a<b\nTI  - Moss\nER  -\n"},
        {"enw", "%0 Book\n%T Moss", "%0 Book\n%T Moss\n%R 10.1/a<b"},
        {"medline", "PMID- 7\nTI  - Moss\nAB  - a\n      b\n\nPMID- 8\n",
         "PMID- 7\nTI  - Moss\nAB  - a\n      b\nAID - 10.1/a<b [doi]\n\nPMID- 8\n"},
    };
    try_all(CASES, COUNT(CASES), add_doi);
}
END_TEST

#define DC(inside) "<o:dc xmlns:o=\"o\" xmlns:dc=\"d\">" inside "</o:dc>"
#define CITING(inside) "<article><back><ref id=\"r\">" inside "</ref></back></article>"

START_TEST(so_do_xml_elements) {
    static const Case CASES[] = {
        {"oai-dc", DC("\n  <dc:title>Moss</dc:title>\n "),
         DC("\n  <dc:title>Moss</dc:title>\n  <dc:identifier>10.1/a&lt;b</dc:identifier>\n ")},
        {"jats", CITING("<mixed-citation>In <source>Bogs</source>.</mixed-citation>"),
         CITING("<mixed-citation>In <source>Bogs</source>.<pub-id pub-id-type=\"doi\">10.1/a&lt;b"
                "</pub-id></mixed-citation>")},
        {"jats",
         "<article-meta><title-group><article-title>Moss</article-title></title-group>"
         "</article-meta>",
         NULL},
        {"pubmed-xml",
         "<PubmedArticle><Reference/><PubmedData><Reference><ArticleIdList><ArticleId "
         "IdType=\"pubmed\">7</ArticleId></ArticleIdList></Reference></PubmedData></PubmedArticle>",
         "<PubmedArticle><Reference/><PubmedData><Reference><ArticleIdList><ArticleId "
         "IdType=\"pubmed\">7</ArticleId><ArticleId IdType=\"doi\">10.1/a&lt;b</ArticleId>"
         "</ArticleIdList></Reference></PubmedData></PubmedArticle>"},
    };
    try_all(CASES, COUNT(CASES), add_doi);
}
END_TEST

#define MARCXML_TITLE                                                                              \
    "<datafield tag=\"245\" ind1=\"1\" ind2=\"0\">\n  <subfield code=\"a\">Moss</subfield>\n "     \
    "</datafield>"

START_TEST(marc_fields_go_in_the_order_of_their_tags) {
    static const Case CASES[] = {
        {"marc-mrk", "=001  7\n=020  \\\\$a1\n=245  10$aMoss\n",
         "=001  7\n=020  \\\\$a1\n=024  7\\$a10.1/a<b$2doi\n=245  10$aMoss\n"},
        {"marc-text", "000000007 001__ 7\n000000007 245__ $$aMoss\n",
         "000000007 001__ 7\n000000007 0247_ $$a10.1/a<b$$2doi\n000000007 245__ $$aMoss\n"},
        {"marc-text", "000000007 001   L 7\n000000007 24510 L $$aMoss$$bx\n",
         "000000007 001   L 7\n000000007 0247  L $$a10.1/a<b$$2doi\n"
         "000000007 24510 L $$aMoss$$bx\n"},
        {"marcxml", "<record>\n " MARCXML_TITLE "\n</record>",
         "<record>\n <datafield tag=\"024\" ind1=\"7\" ind2=\" \">\n  <subfield code=\"a\">"
         "10.1/a&lt;b</subfield>\n  <subfield code=\"2\">doi</subfield>\n "
         "</datafield>\n " MARCXML_TITLE "\n</record>"},
        {"marc-json", "{\"record\": [[\"245\", \"1\", \"0\", \"a\", \"Moss\"]]}",
         "{\"record\": [[\"024\", \"7\", \" \", \"a\", \"10.1/a<b\", \"2\", \"doi\"], "
         "[\"245\", \"1\", \"0\", \"a\", \"Moss\"]]}"},
        {"marc-json",
         "{\"fields\":[{\"245\":{\"subfields\":[{\"a\":\"Moss\"}],\"ind1\":\"1\",\"ind2\":\"0\"}}]"
         "}",
         "{\"fields\":[{\"024\":{\"subfields\":[{\"a\":\"10.1/a<b\"},{\"2\":\"doi\"}],"
         "\"ind1\":\"7\",\"ind2\":\" \"}},"
         "{\"245\":{\"subfields\":[{\"a\":\"Moss\"}],\"ind1\":\"1\",\"ind2\":\"0\"}}]}"},
        {"marc-json",
         "{\"datafield\":{\"tag\":\"245\",\"ind1\":\"1\",\"ind2\":\"0\","
         "\"subfield\":[{\"code\":\"a\",\"content\":\"Moss\"}]}}",
         NULL},
    };
    try_all(CASES, COUNT(CASES), add_doi);
}
END_TEST

START_TEST(a_value_moves_to_its_own_field) {
    static const Case CASES[] = {
        {"bibtex", "@misc{a,\n title = {Moss},\n url = {10.1/c}\n}",
         "@misc{a,\n title = {Moss},\n doi = {10.1/c},\n}"},
        {"csl-json", "{\"title\":\"Moss\",\"URL\":\"10.1/c\"}",
         "{\"title\":\"Moss\",\"DOI\":\"10.1/c\"}"},
        {"ris", "TY  - JOUR\nTI  - Moss\nUR  - 10.1/c\nER  -\n",
         "TY  - JOUR\nTI  - Moss\nDO  - 10.1/c\nER  -\n"},
    };
    try_all(CASES, COUNT(CASES), move_url);
}
END_TEST

#define ENDNOTE(title) "<record><titles><title>" title "</title></titles></record>"

START_TEST(a_record_goes_with_its_separators) {
    static const Case CASES[] = {
        {"bibtex", "@misc{a,}\n\n@misc{b,\n title={Moss}\n}\n\n@misc{c,}\n",
         "@misc{a,}\n\n@misc{c,}\n"},
        {"bibtex", "@misc{a,}\r\n\r\n@misc{b, title={Moss}}\r\n", "@misc{a,}\r\n"},
        {"bibtex", "@misc{b, title={Moss}} % mine\n", " % mine\n"},
        {"bibtex", "% citevet: ignore isbn\n@misc{b, title={Moss}}\n@misc{c,}\n", NULL},
        {"csl-json", "[\n {\"title\":\"Moss\"},\n {\"id\":1}\n]", "[\n {\"id\":1}\n]"},
        {"csl-json", "[\n {\"id\":1},\n {\"title\":\"Moss\"}\n]", "[\n {\"id\":1}\n]"},
        {"csl-json", "{\"id\":1}\n{\"title\":\"Moss\"}\n", "{\"id\":1}\n"},
        {"crossref-json", "{\"message\":{\"title\":[\"Moss\"]},\"status\":\"ok\"}", NULL},
        {"ris", "TY  - JOUR\nTI  - Moss\nER  - \n\nTY  - BOOK\nER  - \n", "TY  - BOOK\nER  - \n"},
        {"enw", "%0 Book\n\n%0 Book\n%T Moss\n", "%0 Book\n"},
        {"endnote-xml", "<records>\n " ENDNOTE("Fern") "\n " ENDNOTE("Moss") "\n</records>",
         "<records>\n " ENDNOTE("Fern") "\n</records>"},
        {"endnote-xml", "<records>" ENDNOTE("Moss") "</records>", NULL},
        {"jats",
         "<article><ref/><ref><citation>A</citation></ref><ref id=\"b\"><citation>B</citation>"
         "</ref></article>",
         "<article><ref/><ref><citation>A</citation></ref></article>"},
        {"marc-mrk", "=001  7\n=245  10$aMoss\n\n=001  8\n", "=001  8\n"},
        {"marc-text", "000000006 001__ 6\n000000007 245__ $$aMoss\n", "000000006 001__ 6\n"},
        {"marc-text", "000000006 001__ 6\n000000007 245__ $$aMoss\n000000006 001__ 6\n", NULL},
    };
    try_all(CASES, COUNT(CASES), remove_record);
}
END_TEST

RUN_TESTS(a_bibtex_field_looks_like_its_neighbours, json_and_tagged_fields_do_too,
          so_do_xml_elements, marc_fields_go_in_the_order_of_their_tags,
          a_value_moves_to_its_own_field, a_record_goes_with_its_separators)
