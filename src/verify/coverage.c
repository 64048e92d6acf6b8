#include "verify/coverage.h"

#include "value/pages.h"
#include "works/containers.h"

// A volume's `slot` is its number, or for proceedings "@" and the year.
const char COVERAGE_TABLES[] =
    "CREATE TABLE tallies(file INTEGER, slot, container, is_tex, year, records, paged, pages,"
    "  first_page, last_page);"
    "CREATE TABLE volumes(slot, container, is_tex, file, first_year, last_year, first_page,"
    "  last_page, is_closed);"
    "CREATE INDEX volumes_by_slot ON volumes(slot, first_year);";

// Proceedings that give no pages are taken to be whole if they are too large to be a selection.
// A volume is closed if no pages can lie outside those that are there: it starts at its front, and
// it came out at once or a later one has begun.
static const char UPDATE[] =
    "DELETE FROM volumes;"
    "INSERT INTO volumes SELECT slot, container, is_tex, file, first_year, last_year, first_page,"
    "  last_page, (first_page <= 40 OR paged * 2 < records)"
    "    AND (is_meeting OR last_year < newest_year)"
    " FROM (SELECT slot, container, is_tex, max(file) AS file, min(year) AS first_year,"
    "    max(year) AS last_year, sum(records) AS records, sum(paged) AS paged,"
    "    sum(pages) AS pages, min(nullif(first_page, 0)) AS first_page,"
    "    max(last_page) AS last_page, substr(slot, 1, 1) = x'40' AS is_meeting,"
    "    max(max(year)) OVER (PARTITION BY container) AS newest_year"
    "  FROM tallies GROUP BY container, slot, is_tex)"
    " WHERE (paged >= 10 AND paged * 2 >= records"
    "    AND pages * 100 >= (last_page - first_page + 1) * 93)"
    "  OR (is_meeting AND paged * 2 < records AND records >= 150);";

// More pages than this are a slip, or the whole volume's.
enum { MOST_PAGES_OF_A_WORK = 200, MOST_VOLUMES_IN_MEMORY = 20000 };

typedef struct {
    Slice slot;
    Slice container;
    bool is_tex;
    int year;
    int64_t records;
    int64_t paged;
    int64_t pages;
    int64_t first_page;
    int64_t last_page;
} Volume;

// An article that is numbered, as in "47:1-47:36", counts as the one page 47.
static PageExtent extent_of(const Work *work) {
    Slice first = work_text(work, PART_FIRST_PAGE);
    if (work_has(work, PART_ARTICLE_NUMBER) || slice_find_byte(first, ':') != NOT_FOUND ||
        !work_has(work, PART_LAST_PAGE)) {
        Slice text = work_has(work, PART_ARTICLE_NUMBER) ? work_text(work, PART_ARTICLE_NUMBER)
                                                         : slice_split(&first, ':');
        int64_t number = slice_number(text);
        return (PageExtent){.first = number, .last = number, .count = number > 0};
    }
    PageExtent extent = pages_extent(first, work_text(work, PART_LAST_PAGE));
    extent.count =
        slice_number(first) > 0 && extent.count <= MOST_PAGES_OF_A_WORK ? extent.count : 0;
    return extent;
}

static void count_pages(Volume *volume, PageExtent extent) {
    if (extent.count > 0) {
        bool is_first = volume->paged++ == 0 || extent.first < volume->first_page;
        volume->pages += extent.count;
        volume->first_page = is_first ? extent.first : volume->first_page;
        volume->last_page = extent.last > volume->last_page ? extent.last : volume->last_page;
    }
}

void tally_add(VolumeTally *tally, const Work *work) {
    bool is_numbered = work->kind == KIND_ARTICLE && work_has(work, PART_VOLUME);
    if ((!is_numbered && work->kind != KIND_PAPER) || !work_has(work, PART_CONTAINER) ||
        work->year <= 0) {
        return;
    }
    Buffer *key = &tally->key;
    key->size = 0;
    buffer_add(key, work_text(work, PART_CONTAINER));
    size_t name_size = key->size;
    buffer_add_byte(key, '@');
    buffer_add_number(key, (uint64_t)work->year);
    size_t dated_size = key->size;
    buffer_add_byte(key, ' ');
    buffer_add(key, is_numbered ? work_text(work, PART_VOLUME) : SLICE(""));
    TableSlot *slot = table_slot(&tally->volumes, buffer_slice(key));
    if (!slot->value) {
        slot->key = arena_copy(&tally->arena, slot->key);
        slot->value = ARENA_NEW(&tally->arena, Volume, 1);
        *(Volume *)slot->value =
            (Volume){.slot = is_numbered ? slice_from(slot->key, dated_size + 1)
                                         : slice_part(slot->key, name_size, dated_size),
                     .container = slice_head(slot->key, name_size),
                     .is_tex = work->is_tex,
                     .year = work->year};
    }
    Volume *volume = slot->value;
    volume->records++;
    count_pages(volume, extent_of(work));
}

bool tally_is_full(const VolumeTally *tally) {
    return tally->volumes.count >= MOST_VOLUMES_IN_MEMORY;
}

void tally_store(VolumeTally *tally, Database *database, int64_t file) {
    for (size_t i = 0; i < tally->volumes.capacity; i++) {
        const Volume *volume = tally->volumes.slots[i].value;
        if (volume) {
            database_run(database, "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         WITH(NUMBER(file), BYTES(volume->slot), BYTES(volume->container),
                              NUMBER(volume->is_tex), NUMBER(volume->year), NUMBER(volume->records),
                              NUMBER(volume->paged), NUMBER(volume->pages),
                              NUMBER(volume->first_page), NUMBER(volume->last_page)));
        }
    }
    tally_free(tally);
}

void tally_free(VolumeTally *tally) {
    table_free(&tally->volumes);
    buffer_free(&tally->key);
    arena_free(&tally->arena);
    *tally = (VolumeTally){0};
}

void coverage_update(Database *database) {
    database_script(database, UPDATE);
}

int64_t coverage_find(Database *database, const Work *cited) {
    Buffer dated = {0};
    buffer_format(&dated, "@%d", cited->year);
    Statement *volumes =
        database_query(database,
                       "SELECT container, is_tex, file FROM volumes WHERE slot IN (?1, ?2)"
                       " AND first_year <= ?3 + 1 AND last_year >= ?3 - 1"
                       " AND (is_closed OR ?4 BETWEEN first_page AND last_page)",
                       WITH(BYTES(buffer_slice(&dated)), BYTES(work_text(cited, PART_VOLUME)),
                            NUMBER(cited->year), NUMBER(extent_of(cited).first)));
    int64_t file = 0;
    while (statement_step(volumes)) {
        if (!file && work_is_in(cited, statement_bytes(volumes, 0), statement_number(volumes, 1))) {
            file = statement_number(volumes, 2);
        }
    }
    buffer_free(&dated);
    return file;
}
