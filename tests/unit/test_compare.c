// The comparison of two works, aspect by aspect and as a whole.
#include "support.h"
#include "value/name.h"
#include "works/british.h"
#include "works/compare.h"
#include "works/containers.h"
#include "works/pack.h"
#include "works/search_keys.h"

#define TITLE "Moss and lichen on old northern walls"

// What is left out is as in one article; an empty text leaves the part out.
typedef struct {
    const char *title;
    const char *people;
    const char *container;
    const char *year;
    const char *online_year;
    const char *volume;
    const char *issue;
    const char *pages;
    const char *doi;
    Kind kind;
} Cited;

static Arena arena;
static WordPool pool;

static Slice or_else(const char *text, const char *usual) {
    return slice_of(text ? text : usual);
}

static void add_people(Work *work, Slice list) {
    Person *people = ARENA_NEW(&arena, Person, list.size);
    for (Slice text; list.size > 0 && names_take(&list, &text);) {
        Name name = name_parse(text);
        if (slice_is(text, "others")) {
            work->has_more_people = true;
        } else {
            people[work->people_count++] = (Person){.family = name.family, .given = name.given};
        }
    }
    work->people = people;
    work->parts[PART_FIRST_FAMILY_NAME].text = work->people_count ? people[0].family : SLICE("");
}

static const Work *work_from(Cited cited) {
    Work *work = ARENA_NEW(&arena, Work, 1);
    Slice pages = or_else(cited.pages, "411-419");
    work->kind = cited.kind ? cited.kind : KIND_ARTICLE;
    work->is_tex = true;
    work->parts[PART_TITLE].text = or_else(cited.title, TITLE);
    work->parts[PART_CONTAINER].text = or_else(cited.container, "Journal of Bog Research");
    work->parts[PART_YEAR].text = or_else(cited.year, "2019");
    work->parts[PART_VOLUME].text = or_else(cited.volume, "12");
    work->parts[PART_ISSUE].text = or_else(cited.issue, "");
    work->parts[PART_FIRST_PAGE].text = slice_split(&pages, '-');
    work->parts[PART_LAST_PAGE].text = pages;
    work->parts[PART_DOI].text = or_else(cited.doi, "");
    work->year = work_has(work, PART_YEAR) ? (int)slice_number(work_text(work, PART_YEAR)) : 0;
    add_people(work, or_else(cited.people, "Varga, Ilse and Holm, Per and Okafor, Ada"));
    Alternative *online = ARENA_NEW(&arena, Alternative, 1);
    *online = (Alternative){PART_YEAR, or_else(cited.online_year, "")};
    work->alternatives = online;
    work->alternative_count = cited.online_year != NULL;
    return work;
}

static Comparison compare(Cited a, Cited b) {
    return compare_works(work_from(a), work_from(b), NULL, &pool);
}

typedef struct {
    Cited a;
    Cited b;
    int expected;
} Case;

static void check_aspect(Aspect aspect, const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int found = compare(cases[i].a, cases[i].b).aspects[aspect];
        ck_assert_msg(found == cases[i].expected, "case %zu gives %d", i + 1, found);
    }
}

START_TEST(titles) {
    static const Case CASES[] = {
        {{.title = "{M}oss \\& Lichen on Old Northern Walls."}, {0}, AGREEMENT_SAME},
        {{.title = "RETRACTED: " TITLE}, {0}, AGREEMENT_SAME},
        {{.title = TITLE ". [Review] [16 refs]"}, {0}, AGREEMENT_SAME},
        {{.title = "Colour of <i>Bryum</i>"}, {.title = "Color of \\emph{Bryum}"}, AGREEMENT_SAME},
        {{.title = "$\\beta$-carotene in moss"},
         {.title = "Beta carotene in moss"},
         AGREEMENT_SAME},
        {{.title = "Uptake of 14C in moss"}, {.title = "Uptake of14Cin moss"}, AGREEMENT_SAME},
        {{.title = "Gene co-expression"}, {.title = "Gene coexpression"}, AGREEMENT_SAME},
        {{.title = "Uptake of C-14 in moss"}, {.title = "Uptake of 14C in moss"}, AGREEMENT_NEAR},
        {{.title = "Uptake of Am in moss"},
         {.title = "Uptake of americium in moss"},
         AGREEMENT_NEAR},
        {{.title = "The (n,a) reaction"}, {.title = "The (n, α) reaction"}, AGREEMENT_NEAR},
        {{.title = "Uptake of 14C in moss"},
         {.title = "Uptake of 13C in moss"},
         AGREEMENT_DIFFERENT},
        {{.title = "Moss of Jyvaeskylae"}, {.title = "Moss of Jyväskylä"}, AGREEMENT_NEAR},
        {{.title = "Moss at 3 to 8 m"}, {.title = "Moss at 3–8 m"}, AGREEMENT_NEAR},
        {{.title = "Moss at 3 deg to 8 deg"}, {.title = "Moss at 3° to 8°"}, AGREEMENT_NEAR},
        {{.title = "Moss at 3 to 8 m"}, {.title = "Moss at 3–9 m"}, AGREEMENT_DIFFERENT},
        {{.title = "Moss, part II: walls"}, {.title = "Moss II. Walls"}, AGREEMENT_NEAR},
        {{.title = "Vitamin B in moss"}, {.title = "Vitamin C in moss"}, AGREEMENT_DIFFERENT},
        {{.title = TITLE ": a survey"}, {0}, AGREEMENT_NEAR},
        {{.title = "Moss and lichen on new northern walls"}, {0}, AGREEMENT_DIFFERENT},
        {{.title = "Moss and lichen on northern walls"}, {0}, AGREEMENT_DIFFERENT},
        {{.title = "Moss, part I"}, {.title = "Moss, part II"}, AGREEMENT_DIFFERENT},
        {{.title = "Moose und Flechten an der alten Mauer"}, {0}, AGREEMENT_UNKNOWN},
        {{.title = ""}, {0}, AGREEMENT_UNKNOWN},
    };
    check_aspect(ASPECT_TITLE, CASES, COUNT(CASES));
}
END_TEST

START_TEST(people) {
    static const struct {
        const char *cited;
        PeopleFault fault;
        int at;
    } CASES[] = {
        {"I. Varga and P. J. Holm and A. Okafor", PEOPLE_FIT, 0},
        {"Varga, I. and others", PEOPLE_FIT, 0},
        {"Ilse, Varga and Per, Holm and Ada, Okafor", PEOPLE_FIT, 0},
        {"V{\\'a}rga, Ilse and Holm, Per and Okafor-Li, Ada", PEOPLE_FIT, 0},
        {"Varga, Ilse and Holm, Per and Okafor, Addie", PEOPLE_FIT, 0},
        {"Varga, Ilse and Tanaka, Yui and Okafor, Ada", PEOPLE_REPLACED, 1},
        {"Varga, Ilse and Holm, Per and Okafor, Ada and Tanaka, Yui", PEOPLE_ADDED, 3},
        {"Varga, Ilse and Okafor, Ada", PEOPLE_DROPPED, 1},
        {"Holm, Per and Varga, Ilse and Okafor, Ada", PEOPLE_REORDERED, 0},
        {"Tanaka, Yui and Silva, Rui", PEOPLE_ALL_OTHER, 0},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        PeopleMatch match = compare((Cited){.people = CASES[i].cited}, (Cited){0}).people;
        ck_assert_msg(match.fault == CASES[i].fault && (!match.fault || match.in_a == CASES[i].at),
                      "%s: fault %d at %d", CASES[i].cited, match.fault, match.in_a);
    }
}
END_TEST

START_TEST(containers) {
#define MEETING                                                                                    \
    "Proceedings of the 9th International Conference on Bog Science, Oslo, May 3-5, 2019"
    static const Case CASES[] = {
        {{.container = "J. Bog Res."}, {0}, AGREEMENT_SAME},
        {{.container = "JBR"}, {0}, AGREEMENT_SAME},
        {{.container = "ICBS"}, {.container = MEETING}, AGREEMENT_SAME},
        {{.container = "Int. Conf. Bog Sci."}, {.container = MEETING}, AGREEMENT_SAME},
        {{.container = "ICFL"}, {.container = MEETING}, AGREEMENT_DIFFERENT},
        {{.container = "Journal of Fen Research"}, {0}, AGREEMENT_DIFFERENT},
        {{.container = "Nature"}, {.container = "Nature Physics"}, AGREEMENT_DIFFERENT},
        {{.container = "Lecture Notes in Bogs"}, {.container = MEETING}, AGREEMENT_UNKNOWN},
        {{.container = ""}, {0}, AGREEMENT_UNKNOWN},
        {{.container = "Ann. Bog Sci."}, {.container = "Annals of Bog Science"}, AGREEMENT_SAME},
        {{.container = "Advanced Bogs"}, {.container = "Adv. Bogs"}, AGREEMENT_SAME},
        {{.container = "Bog Des."}, {.container = "Bogs & Design"}, AGREEMENT_SAME},
        {{.container = "IEEE Netw."}, {.container = "IEEE NETWORK"}, AGREEMENT_SAME},
        {{.container = "Ann. Conf. Bog Sci."}, {.container = MEETING}, AGREEMENT_SAME},
        {{.container = "Int. J. Bog Science"}, {.container = MEETING}, AGREEMENT_DIFFERENT},
    };
    check_aspect(ASPECT_CONTAINER, CASES, COUNT(CASES));
}
END_TEST

START_TEST(a_given_name_differs_only_if_it_is_no_form_of_the_other) {
#define NAMED(given)                                                                               \
    { .people = "Varga, Ilse and Holm, " given }
    static const Case CASES[] = {
        {{.people = "A. Bastos Silva and A. Silva"},
         {.people = "Bastos Silva, A. and Silva, A."},
         AGREEMENT_SAME},
        {NAMED("Robert"), NAMED("Ronald"), AGREEMENT_DIFFERENT},
        {NAMED("Aleksandr"), NAMED("Alexander"), AGREEMENT_SAME},
        {NAMED("Jimmy"), NAMED("James"), AGREEMENT_SAME},
        {NAMED("Bill"), NAMED("William"), AGREEMENT_SAME},
        {NAMED("Scott"), NAMED("Francis Scott"), AGREEMENT_SAME},
        {NAMED("Xiao-Ming"), NAMED("Xiaoming"), AGREEMENT_SAME},
    };
    check_aspect(ASPECT_PEOPLE, CASES, COUNT(CASES));
}
END_TEST

START_TEST(a_work_is_in_a_volume_only_if_its_name_is_sure) {
    static const char *const KNOWN =
        "Proceedings of the 9th International Conference on Bog Science, ICBS 2019, Macao, China";
    static const char *const IN[] = {"ICBS", "Proc. ICBS 2019", "Int. Conf. Bog Sci."};
    static const char *const OUT[] = {"Bog Science",
                                      "CHI",
                                      "ICBS Workshops",
                                      "ICBS Companion",
                                      "",
                                      "International Journal of Bog Science",
                                      "National Conference on Bog Science",
                                      "ABBA Conference on Bog Science"};
    for (size_t i = 0; i < COUNT(IN) + COUNT(OUT); i++) {
        const char *name = i < COUNT(IN) ? IN[i] : OUT[i - COUNT(IN)];
        bool is_in = work_is_in(work_from((Cited){.container = name}), slice_of(KNOWN), false);
        ck_assert_msg(is_in == (i < COUNT(IN)), "%s", name);
    }
}
END_TEST

START_TEST(years_and_pages) {
    static const Case YEARS[] = {
        {{.year = "2018"}, {0}, AGREEMENT_DIFFERENT},
        {{.year = "2018"}, {.online_year = "2018"}, AGREEMENT_SAME},
        {{.year = "2018", .volume = "", .pages = ""}, {0}, AGREEMENT_NEAR},
        {{.year = "2021"}, {.kind = KIND_PREPRINT}, AGREEMENT_NEAR},
        {{.year = "2017"}, {.kind = KIND_PREPRINT}, AGREEMENT_DIFFERENT},
    };
    static const Case PAGES[] = {
        {{.pages = "411"}, {0}, AGREEMENT_SAME},
        {{.pages = "415"}, {0}, AGREEMENT_NEAR},
        {{.pages = "1-9"}, {0}, AGREEMENT_UNKNOWN},
        {{.pages = "511-519"}, {0}, AGREEMENT_DIFFERENT},
        {{.pages = "98"}, {.pages = "98:1-98:76"}, AGREEMENT_SAME},
    };
    check_aspect(ASPECT_YEAR, YEARS, COUNT(YEARS));
    check_aspect(ASPECT_FIRST_PAGE, PAGES, COUNT(PAGES));
}
END_TEST

static const Case RELATIONS[] = {
    {{0}, {0}, RELATION_SAME},
    {{.title = TITLE ": a survey", .container = "J Bog Res"}, {0}, RELATION_SAME},
    {{.title = "[Mosses and lichen of ancient northern walls]. [Swedish]"}, {0}, RELATION_SAME},
    {{.year = "2018", .volume = "", .pages = ""}, {0}, RELATION_SAME},
    {{.people = ""}, {0}, RELATION_SAME},
    {{.issue = "3, SI", .pages = ""}, {.issue = "3"}, RELATION_SAME},

    {{.container = "Fen Letters", .volume = "3", .pages = "20-29"}, {0}, RELATION_ALIKE},
    {{.kind = KIND_PREPRINT, .container = "arXiv", .volume = "", .pages = ""}, {0}, RELATION_ALIKE},
    {{.issue = "Suppl. 1", .pages = "S12"}, {.issue = "4"}, RELATION_ALIKE},
    {{.people = "Tanaka, Yui", .pages = ""}, {0}, RELATION_ALIKE},

    {{.title = "Peat cores as a record of fire", .pages = "40-52"}, {0}, RELATION_DIFFERENT},
    {{.title = "Peat cores as a record of fire", .issue = "1"}, {.issue = "2"}, RELATION_DIFFERENT},
    {{.title = "Erratum: " TITLE, .pages = "980"}, {0}, RELATION_DIFFERENT},
    {{.title = "Editorial", .people = "Silva, Rui", .volume = "11", .pages = "1"},
     {.title = "Editorial", .pages = "1"},
     RELATION_DIFFERENT},
    {{.title = "Peat cores", .people = "Silva, Rui", .pages = "S3", .doi = "10.5555/suppl"},
     {.pages = "S3", .doi = "10.5555/suppl"},
     RELATION_DIFFERENT},
};

START_TEST(relations_hold_in_either_order) {
    for (size_t i = 0; i < COUNT(RELATIONS); i++) {
        const Case *row = &RELATIONS[i];
        int forth = (int)compare(row->a, row->b).relation;
        int back = (int)compare(row->b, row->a).relation;
        ck_assert_msg(forth == row->expected && back == row->expected, "case %zu gives %d and %d",
                      i + 1, forth, back);
    }
}
END_TEST

START_TEST(sketches_never_join_what_whole_works_part) {
    for (size_t i = 0; i < COUNT(RELATIONS); i++) {
        Comparison whole = compare(RELATIONS[i].a, RELATIONS[i].b);
        Relation rough = compare_sketches(&whole.a, &whole.b, NULL).relation;
        ck_assert_msg(rough != RELATION_SAME || whole.relation == RELATION_SAME, "case %zu", i + 1);
        ck_assert(i > 0 || rough == RELATION_SAME);
    }
}
END_TEST

START_TEST(a_changed_word_spares_a_search_key) {
    static const char *const TITLES[] = {"Ferns and lichen on old northern walls",
                                         "Moss and lichen on old northern roofs"};
    uint64_t right[SEARCH_KEY_COUNT];
    uint64_t wrong[SEARCH_KEY_COUNT];
    work_search_keys(work_from((Cited){0}), &pool.scratch, right);
    for (size_t i = 0; i < COUNT(TITLES); i++) {
        work_search_keys(work_from((Cited){.title = TITLES[i]}), &pool.scratch, wrong);
        SearchKey spared = i == 0 ? BY_TITLE_END : BY_TITLE_START;
        ck_assert(wrong[BY_TITLE] != right[BY_TITLE]);
        ck_assert(wrong[spared] && wrong[spared] == right[spared]);
    }
}
END_TEST

START_TEST(a_packed_work_compares_as_itself_and_a_cut_one_is_refused) {
    const Work *work = work_from((Cited){.doi = "10.5555/moss.7", .online_year = "2018"});
    Buffer bytes = {0};
    work_pack(work, &bytes);
    Comparison c = compare_works(work, work_unpack(buffer_slice(&bytes), &arena), NULL, &pool);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        ck_assert(agree_in(&c, aspect) || c.aspects[aspect] == AGREEMENT_ABSENT);
    }
    for (size_t size = 0; size < bytes.size; size++) {
        ck_assert_ptr_null(work_unpack(slice_head(buffer_slice(&bytes), size), &arena));
    }
    buffer_free(&bytes);
}
END_TEST

static Slice unified(const char *word) {
    Buffer letters = {0};
    buffer_add_string(&letters, word);
    unify_spelling(&letters);
    Slice kept = arena_copy(&arena, buffer_slice(&letters));
    buffer_free(&letters);
    return kept;
}

START_TEST(british_and_american_spellings_are_one) {
    static const char *const PAIRS[][2] = {
        {"behaviour", "behavior"},    {"haemolytic", "hemolytic"}, {"oedema", "edema"},
        {"randomised", "randomized"}, {"analyse", "analyze"},      {"modelling", "modeling"},
        {"centre", "center"},         {"fibre", "fiber"},          {"sulphur", "sulfur"},
        {"programme", "program"},     {"catalogue", "catalog"},    {"defence", "defense"},
        {"ageing", "aging"},          {"aluminium", "aluminum"},   {"centres", "centers"},
    };
    for (size_t i = 0; i < COUNT(PAIRS); i++) {
        ck_assert_msg(slice_equals(unified(PAIRS[i][0]), unified(PAIRS[i][1])), "%s", PAIRS[i][0]);
    }
    ck_assert(!slice_equals(unified("women"), unified("woman")));
    // Each spelling in each place of a block of sixteen, and across its end.
    for (int i = 0; i < 40; i++) {
        const char *long_word = arena_format(&arena, "%0*dcolourmodellingageingfibre", i, 0);
        ck_assert_str_eq(unified(long_word).data,
                         arena_format(&arena, "%0*dcolormodelingagingfiber", i, 0));
    }
}
END_TEST

RUN_TESTS(titles, people, containers, a_given_name_differs_only_if_it_is_no_form_of_the_other,
          a_work_is_in_a_volume_only_if_its_name_is_sure, years_and_pages,
          relations_hold_in_either_order, sketches_never_join_what_whole_works_part,
          a_changed_word_spares_a_search_key,
          a_packed_work_compares_as_itself_and_a_cut_one_is_refused,
          british_and_american_spellings_are_one)
