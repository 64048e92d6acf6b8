// Works that share a search key are compared, and those found the same are joined, the surest
// first. Two groups stay apart if any of their members contradict each other, so that a record
// with no pages cannot join an abstract to its article.
#include "works/groups.h"

#include "base/hash.h"
#include "works/articles.h"
#include "works/pack.h"
#include "works/search_keys.h"

// Each work is compared with so many before it under each key, and two groups by so many members.
enum { MOST_NEIGHBOURS = 12, MOST_WITNESSES = 6 };

typedef struct {
    Slice packed;
    const Format *format;
    uint32_t leader; // nearer to the work that stands for its group; itself if it is that one
    uint32_t next;   // in a ring of its group
    uint8_t fullness;
    uint8_t tie;
} Item;

typedef struct {
    uint64_t key;
    uint64_t order; // brings likely twins together where many works have the key
    uint32_t work;
} Filing;

typedef struct {
    uint32_t a; // the earlier
    uint32_t b;
    Tie tie;
} Pair;

typedef LIST(Pair) Pairs;

struct Groups {
    LIST(Item) items;
    LIST(Filing) filings;
    Arena kept;
    Arena passing;
    WordPool pool;
};

Groups *groups_new(void) {
    return allocate_zeroed(1, sizeof(Groups));
}

void groups_free(Groups *groups) {
    LIST_FREE(&groups->items);
    LIST_FREE(&groups->filings);
    arena_free(&groups->kept);
    arena_free(&groups->passing);
    word_pool_free(&groups->pool);
    free(groups);
}

static uint8_t fullness_of(const Work *work) {
    static const Part WANTED[] = {PART_TITLE,  PART_PEOPLE, PART_YEAR,       PART_CONTAINER,
                                  PART_VOLUME, PART_ISSUE,  PART_FIRST_PAGE, PART_DOI};
    uint8_t count = record_has_role(work->record, ROLE_ABSTRACT);
    for (size_t i = 0; i < COUNT(WANTED); i++) {
        if (work_has(work, WANTED[i]) || work->parts[WANTED[i]].field) {
            count++;
        }
    }
    return count;
}

static void file_work(Groups *groups, const Work *work, uint32_t number) {
    Sketch sketch;
    SketchHashes hashes = sketch_work(work, NULL, &groups->pool.scratch, &sketch);
    const uint16_t *marks = sketch.marks;
    uint64_t keys[SEARCH_KEY_COUNT + 2];
    work_search_keys(work, &groups->pool.scratch, keys);
    // Two more, for records whose authors are missing or garbled.
    uint64_t place = (uint64_t)marks[ASPECT_VOLUME] << 32 |
                     (uint64_t)marks[ASPECT_FIRST_PAGE] << 16 | marks[ASPECT_YEAR];
    keys[SEARCH_KEY_COUNT] = marks[ASPECT_FIRST_PAGE] ? hash_mix(1, place) : 0;
    keys[SEARCH_KEY_COUNT + 1] = hashes.title;
    uint64_t order = (uint64_t)marks[ASPECT_TITLE] << 48 |
                     (uint64_t)marks[ASPECT_FIRST_AUTHOR] << 32 | (uint32_t)hash_mix(1, place);
    for (size_t i = 0; i < COUNT(keys); i++) {
        if (keys[i]) {
            LIST_PUSH(&groups->filings, ((Filing){keys[i], order, number}));
        }
    }
}

void groups_add(Groups *groups, const Work *work) {
    uint32_t number = (uint32_t)groups->items.count;
    Buffer *packed = &groups->pool.scratch;
    packed->size = 0;
    work_pack(work, packed);
    Item item = {.packed = arena_copy(&groups->kept, buffer_slice(packed)),
                 .format = work->record->format,
                 .leader = number,
                 .next = number,
                 .fullness = fullness_of(work),
                 .tie = TIE_NONE};
    LIST_PUSH(&groups->items, item);
    if (!work->record->damaged) {
        file_work(groups, work, number);
    }
}

const Work *groups_work(const Groups *groups, size_t work, Arena *arena) {
    return work_unpack(groups->items.items[work].packed, arena);
}

static int order_of(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_filings(const void *left, const void *right) {
    const Filing *a = left;
    const Filing *b = right;
    return a->key != b->key       ? order_of(a->key, b->key)
           : a->order != b->order ? order_of(a->order, b->order)
                                  : order_of(a->work, b->work);
}

static int compare_pairs(const void *left, const void *right) {
    const Pair *a = left;
    const Pair *b = right;
    return a->tie != b->tie ? order_of(a->tie, b->tie)
           : a->a != b->a   ? order_of(a->a, b->a)
                            : order_of(a->b, b->b);
}

static Comparison compare_items(Groups *groups, uint32_t a, uint32_t b) {
    arena_reset(&groups->passing);
    const Format *format = groups->items.items[a].format;
    return compare_works(groups_work(groups, a, &groups->passing),
                         groups_work(groups, b, &groups->passing),
                         format == groups->items.items[b].format ? format : NULL, &groups->pool);
}

static Tie tie_of(const Comparison *c) {
    return c->relation != RELATION_SAME     ? TIE_NONE
           : agree_in(c, ASPECT_DOI)        ? TIE_DOI
           : agree_in(c, ASPECT_PMID)       ? TIE_PMID
           : agree_in(c, ASPECT_ARXIV)      ? TIE_ARXIV
           : agree_in(c, ASPECT_FIRST_PAGE) ? TIE_PAGES
                                            : TIE_TITLE;
}

// Twins share most of their keys, so the latest results are remembered.
typedef struct {
    uint32_t a;
    uint32_t b;
} Compared;

static Pairs find_pairs(Groups *groups) {
    Filing *filings = groups->filings.items;
    size_t slots = groups->filings.count;
    Pairs pairs = {0};
    if (slots == 0) {
        return pairs;
    }
    qsort(filings, slots, sizeof *filings, compare_filings);
    Compared *compared = allocate_zeroed(slots, sizeof *compared);
    for (size_t i = 1; i < slots; i++) {
        for (size_t j = i;
             j-- > 0 && i - j <= MOST_NEIGHBOURS && filings[j].key == filings[i].key;) {
            Pair pair = {.a = (uint32_t)smaller(filings[i].work, filings[j].work),
                         .b = (uint32_t)larger(filings[i].work, filings[j].work)};
            Compared *slot = &compared[hash_mix(hash_mix(1, pair.a), pair.b) % slots];
            if (pair.a == pair.b || (slot->a == pair.a && slot->b == pair.b)) {
                continue;
            }
            *slot = (Compared){pair.a, pair.b};
            Comparison comparison = compare_items(groups, pair.a, pair.b);
            pair.tie = tie_of(&comparison);
            if (pair.tie != TIE_NONE) {
                LIST_PUSH(&pairs, pair);
            }
        }
    }
    free(compared);
    return pairs;
}

static uint32_t leader_of(Item *items, uint32_t work) {
    while (items[work].leader != work) {
        work = items[work].leader = items[items[work].leader].leader;
    }
    return work;
}

static bool contradict(Groups *groups, Pair pair) {
    const Item *items = groups->items.items;
    uint32_t a = pair.a;
    for (int i = 0; i < MOST_WITNESSES && (i == 0 || a != pair.a); i++, a = items[a].next) {
        uint32_t b = pair.b;
        for (int j = 0; j < MOST_WITNESSES && (j == 0 || b != pair.b); j++, b = items[b].next) {
            if (i + j > 0) {
                Comparison c = compare_items(groups, a, b);
                if (c.relation != RELATION_SAME && are_placed_apart(&c)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static void join(Groups *groups, Pair pair) {
    Item *items = groups->items.items;
    uint32_t a = leader_of(items, pair.a);
    uint32_t b = leader_of(items, pair.b);
    if (a == b || (pair.tie >= TIE_PAGES && contradict(groups, pair))) {
        return;
    }
    items[larger(a, b)].leader = (uint32_t)smaller(a, b);
    uint32_t next = items[a].next;
    items[a].next = items[b].next;
    items[b].next = next;
    items[pair.a].tie = (uint8_t)smaller(items[pair.a].tie, pair.tie);
    items[pair.b].tie = (uint8_t)smaller(items[pair.b].tie, pair.tie);
}

static int compare_members(const void *left, const void *right) {
    return order_of(((const Member *)left)->work, ((const Member *)right)->work);
}

static void list_group(const Item *items, uint32_t leader, size_t group, Members *members) {
    size_t start = members->count;
    uint32_t work = leader;
    do {
        LIST_PUSH(members, ((Member){work, group, (Tie)items[work].tie}));
        work = items[work].next;
    } while (work != leader);
    Member *first = members->items + start;
    size_t count = members->count - start;
    qsort(first, count, sizeof *first, compare_members);
    size_t fullest = 0;
    for (size_t i = 1; i < count; i++) {
        fullest = items[first[i].work].fullness > items[first[fullest].work].fullness ? i : fullest;
    }
    Member kept = first[fullest];
    memmove(first + 1, first, fullest * sizeof *first);
    *first = kept;
}

Members groups_find(Groups *groups) {
    Pairs pairs = find_pairs(groups);
    if (pairs.count > 0) {
        qsort(pairs.items, pairs.count, sizeof(Pair), compare_pairs);
    }
    for (size_t i = 0; i < pairs.count; i++) {
        join(groups, pairs.items[i]);
    }
    LIST_FREE(&pairs);
    const Item *items = groups->items.items;
    Members members = {0};
    size_t count = 0;
    for (uint32_t work = 0; work < groups->items.count; work++) {
        if (items[work].leader == work && items[work].next != work) {
            list_group(items, work, ++count, &members);
        }
    }
    return members;
}
