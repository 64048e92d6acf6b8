// Separate checkers in separate threads, through the public header alone.
#include "api/citevet.h"
#include "base/buffer.h"
#include "os/thread.h"
#include "support.h"

enum { THREADS = 4, ROUNDS = 5 };

static const char *const FILES[][2] = {
    {"a.bib", "@misc{a, title = {Moss}, pages = {19--12}, doi = {doi:10.5555/moss.4}}\n"},
    {"b.json",
     "[{\"id\": \"b\", \"type\": \"book\", \"title\": \"Ferns\", \"ISBN\": \"9780306406158\"}]"},
    {"c.ris", "TY  - JOUR\nTI  - Bogs\nSP  - 19\nEP  - 12\nER  - \n"},
    {"d.xml",
     "<record xmlns=\"http://www.loc.gov/MARC21/slim\"><leader>00000nam a2200000 a 4500</leader>"
     "<datafield tag=\"020\" ind1=\" \" ind2=\" \"><subfield "
     "code=\"a\">9780306406158</subfield></datafield></record>"},
};

typedef struct {
    const char *ignored; // each thread has settings of its own
    Buffer seen;
} Task;

static void check_files(void *argument) {
    Task *task = argument;
    citevet_checker *checker = citevet_new();
    citevet_set(checker, "no-config", "true");
    citevet_set(checker, "jobs", "2");
    citevet_set(checker, "ignore", task->ignored);
    for (size_t i = 0; i < COUNT(FILES); i++) {
        citevet_add_bytes(checker, FILES[i][0], FILES[i][1], strlen(FILES[i][1]));
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        citevet_result *result = round % 2 ? citevet_fix(checker) : citevet_check(checker);
        const citevet_finding *finding;
        for (size_t i = 0; result && (finding = citevet_result_finding(result, i)); i++) {
            buffer_format(&task->seen, "%s %s\n", citevet_finding_rule(finding),
                          citevet_finding_message(finding));
        }
        citevet_result_free(result);
    }
    citevet_free(checker);
}

// The threads go first, so that they race for whatever is set up on first use.
START_TEST(each_thread_finds_what_it_would_alone) {
    static const char *const IGNORED[THREADS] = {"pages", "isbn", "doi", "field"};
    Task tasks[THREADS];
    OsThread *threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        tasks[i] = (Task){.ignored = IGNORED[i]};
        threads[i] = os_thread_start(check_files, &tasks[i]);
        ck_assert(threads[i]);
    }
    for (size_t i = 0; i < THREADS; i++) {
        os_thread_join(threads[i]);
    }
    for (size_t i = 0; i < THREADS; i++) {
        Task alone = {.ignored = IGNORED[i]};
        check_files(&alone);
        ASSERT_SLICE(buffer_slice(&tasks[i].seen), buffer_string(&alone.seen));
        ck_assert((strstr(alone.seen.data, "pages-reversed") == NULL) == (i == 0));
        ck_assert((strstr(alone.seen.data, "isbn-checksum") == NULL) == (i == 1));
        buffer_free(&alone.seen);
        buffer_free(&tasks[i].seen);
    }
}
END_TEST

RUN_TESTS(each_thread_finds_what_it_would_alone)
