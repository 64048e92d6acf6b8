// Numbers take seven bits a byte, lowest first, and a text is its size and its bytes.
#include "works/pack.h"

#include "works/people.h"
#include "works/values.h"

enum { IS_TEX = 1, HAS_MORE_PEOPLE = 2, PEOPLE_ARE_EDITORS = 4, IS_DATED_ONLINE = 8 };

_Static_assert(PART_COUNT <= 32, "the parts that a work has are packed as bits");

static void put_number(Buffer *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        buffer_add_byte(out, (char)(number | 0x80));
    }
    buffer_add_byte(out, (char)number);
}

static void put_text(Buffer *out, Slice text) {
    put_number(out, text.size);
    buffer_add(out, text);
}

// The list of people is packed name by name, and the note of an article is never compared.
static bool is_packed(const Work *work, Part part) {
    return work_has(work, part) && part != PART_PEOPLE &&
           (part != PART_NOTE || !is_contribution(work->kind));
}

void work_pack(const Work *work, Buffer *out) {
    put_number(out, work->kind);
    put_number(out, (work->is_tex ? IS_TEX : 0U) | (work->has_more_people ? HAS_MORE_PEOPLE : 0U) |
                        (work->people_are_editors ? PEOPLE_ARE_EDITORS : 0U) |
                        (work->is_dated_online ? IS_DATED_ONLINE : 0U));
    put_number(out, (uint16_t)work->year);
    put_number(out, (uint16_t)work->month);
    put_number(out, (uint16_t)work->day);
    uint64_t parts = 0;
    for (Part part = 0; part < PART_COUNT; part++) {
        parts |= is_packed(work, part) ? BIT(part) : 0;
    }
    put_number(out, parts);
    for (Part part = 0; part < PART_COUNT; part++) {
        if (parts & BIT(part)) {
            put_text(out, work_text(work, part));
        }
    }
    put_number(out, work->people_count);
    for (size_t i = 0; i < work->people_count; i++) {
        put_number(out, work->people[i].is_organisation);
        put_text(out, work->people[i].family);
        put_text(out, work->people[i].given);
    }
    put_number(out, work->alternative_count);
    for (size_t i = 0; i < work->alternative_count; i++) {
        put_number(out, work->alternatives[i].part);
        put_text(out, work->alternatives[i].text);
    }
}

// Once it has failed, all that it gives is zero or empty.
typedef struct {
    Slice rest;
    bool failed;
} Unpacker;

static size_t take_number(Unpacker *from, uint64_t most) {
    uint64_t number = 0;
    bool goes_on = !from->failed;
    for (unsigned shift = 0; goes_on && shift < 64 && from->rest.size > 0; shift += 7) {
        unsigned char byte = (unsigned char)from->rest.data[0];
        from->rest = slice_from(from->rest, 1);
        number |= (uint64_t)(byte & 0x7F) << shift;
        goes_on = byte >= 0x80;
    }
    from->failed |= goes_on || number > most;
    return from->failed ? 0 : (size_t)number;
}

static Slice take_text(Unpacker *from) {
    size_t size = take_number(from, from->rest.size);
    from->failed |= size > from->rest.size;
    Slice text = slice_head(from->rest, size);
    from->rest = slice_from(from->rest, size);
    return text;
}

static void take_people(Unpacker *from, Work *work, Arena *arena) {
    work->people_count = take_number(from, MOST_PEOPLE);
    Person *people = ARENA_NEW(arena, Person, work->people_count);
    for (size_t i = 0; i < work->people_count; i++) {
        people[i].is_organisation = take_number(from, 1);
        people[i].family = take_text(from);
        people[i].given = take_text(from);
    }
    work->people = people;
}

static void take_alternatives(Unpacker *from, Work *work, Arena *arena) {
    work->alternative_count = take_number(from, from->rest.size);
    Alternative *alternatives = ARENA_NEW(arena, Alternative, work->alternative_count);
    for (size_t i = 0; i < work->alternative_count; i++) {
        alternatives[i].part = (Part)take_number(from, PART_COUNT - 1);
        alternatives[i].text = take_text(from);
    }
    work->alternatives = alternatives;
}

const Work *work_unpack(Slice bytes, Arena *arena) {
    Unpacker from = {.rest = arena_copy(arena, bytes)};
    Work *work = ARENA_NEW(arena, Work, 1);
    work->kind = (Kind)take_number(&from, KIND_OTHER);
    size_t flags =
        take_number(&from, IS_TEX | HAS_MORE_PEOPLE | PEOPLE_ARE_EDITORS | IS_DATED_ONLINE);
    work->is_tex = flags & IS_TEX;
    work->has_more_people = flags & HAS_MORE_PEOPLE;
    work->people_are_editors = flags & PEOPLE_ARE_EDITORS;
    work->is_dated_online = flags & IS_DATED_ONLINE;
    work->year = (int)take_number(&from, UINT16_MAX);
    work->month = (int)take_number(&from, UINT16_MAX);
    work->day = (int)take_number(&from, UINT16_MAX);
    uint64_t parts = take_number(&from, BIT(PART_COUNT) - 1);
    for (Part part = 0; part < PART_COUNT; part++) {
        work->parts[part].text = parts & BIT(part) ? take_text(&from) : SLICE("");
    }
    take_people(&from, work, arena);
    take_alternatives(&from, work, arena);
    return from.failed || from.rest.size > 0 ? NULL : work;
}
