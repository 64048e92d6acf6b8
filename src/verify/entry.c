#include "verify/entry.h"

#include "base/utf8.h"
#include "check/work/notice.h"
#include "value/date.h"
#include "value/doi.h"
#include "verify/url.h"

enum { ENTRY_ONLY_CONFIRMS = 1 << 4, DAY_UNKNOWN_BUT_LAST = 99999999 };

static Slice link_to(Batch *batch, const char *address, Slice id) {
    batch->scratch.size = 0;
    buffer_add_string(&batch->scratch, address);
    url_add_escaped(&batch->scratch, id);
    return arena_copy(&batch->arena, buffer_slice(&batch->scratch));
}

// Empty if the field holds no DOI.
static Slice doi_in(Batch *batch, const Field *field) {
    batch->scratch.size = 0;
    return field && doi_comparable(field->value, &batch->scratch)
               ? arena_copy(&batch->arena, buffer_slice(&batch->scratch))
               : SLICE("");
}

// A notice's identifier and date stand inside its field or beside it.
static const Field *detail_of(const Record *record, const Field *notice, Role role) {
    const Field *group = notice->descendants > 0 ? notice : field_group(notice);
    const Field *first = group ? group + 1 : record->fields;
    const Field *end = first + (group ? group->descendants : record->field_count);
    for (const Field *field = first; field < end; field++) {
        if (field_role(field) == role && field_group(field) == group &&
            field_has(field, TRAIT_RELATED)) {
            return field;
        }
    }
    return NULL;
}

static uint32_t day_number(int64_t year, int64_t month, int64_t day) {
    bool is_sound = year > 0 && year <= 9999 && month >= 0 && month <= 12 && day >= 0 && day <= 31;
    return is_sound ? (uint32_t)(year * 10000 + month * 100 + day) : 0;
}

static uint32_t day_of(const Field *field) {
    const Field *parts = field ? field_member(field, ROLE_DATE_PARTS) : NULL;
    Slice text = parts ? parts->value : field ? field->value : SLICE("");
    Period period;
    if (date_read_parts(text, &period) || date_read_iso(slice_head(text, 10), &period)) {
        const Date *date = &period.start;
        return day_number(date->year.number, date->month.number, date->day.number);
    }
    // Retraction Watch writes "12/22/2015 0:00".
    int64_t month = slice_number(slice_split(&text, '/'));
    int64_t day = slice_number(slice_split(&text, '/'));
    return day_number(slice_number(slice_split(&text, ' ')), month, day);
}

static Slice link_to_notice(Batch *batch, const Record *record, const Field *notice) {
    Slice doi = doi_in(batch, detail_of(record, notice, ROLE_DOI));
    const Field *pmid = detail_of(record, notice, ROLE_PMID);
    return doi.size > 0 ? link_to(batch, "https://doi.org/", doi)
           : pmid && slice_number(pmid->value) > 0
               ? link_to(batch, "https://pubmed.ncbi.nlm.nih.gov/", pmid->value)
               : SLICE("");
}

static void take_notice(Batch *batch, const Record *record, const Field *field, Entry *entry) {
    Candidate *candidate = &entry->candidate;
    uint32_t day = day_of(detail_of(record, field, ROLE_DATE));
    if (field_role(field) == ROLE_REINSTATEMENT) {
        entry->reinstated = day ? day : DAY_UNKNOWN_BUT_LAST;
    } else if (notice_in_field(field) > candidate->notice ||
               (notice_in_field(field) == candidate->notice && day >= entry->noticed)) {
        Slice link = link_to_notice(batch, record, field);
        if (link.size > 0 || notice_in_field(field) > candidate->notice) {
            candidate->notice_link = link;
        }
        candidate->notice = notice_in_field(field);
        entry->noticed = day;
    }
}

// The record is itself a notice, and the work that it is about may have no record that says so.
static void add_noticed_work(Batch *batch, const Record *record, const Field *field,
                             const Entry *notice, Entries *entries) {
    Work *work = ARENA_NEW(&batch->arena, Work, 1);
    work->parts[PART_DOI].text = doi_in(batch, detail_of(record, field, ROLE_DOI));
    if (work_has(work, PART_DOI)) {
        LIST_PUSH(entries, (Entry){.candidate = {.work = work,
                                                 .only_confirms = true,
                                                 .notice = notice_in_field(field),
                                                 .notice_link = notice->candidate.link},
                                   .noticed = day_of(detail_of(record, field, ROLE_DATE)),
                                   .line = notice->line});
    }
}

static void take_publication(Batch *batch, const Field *field, Candidate *candidate) {
    Slice doi = doi_in(batch, field);
    // Under the preprint's own prefix stand its other versions.
    Slice prefix = slice_head(doi, doi_prefix_size(doi));
    if (!slice_equals(prefix, slice_head(work_text(candidate->work, PART_DOI), prefix.size))) {
        candidate->published_doi = doi;
    }
}

static bool is_sound(const Batch *batch, const Record *record) {
    bool is_text = batch->record_starts.count == 0 && record->span.start >= batch->start;
    return !record->damaged &&
           (!is_text || utf8_find_invalid(batch_source(batch, record->span)) == NOT_FOUND);
}

static void add_entries(Batch *batch, const Record *record, Entries *entries) {
    const char *const *address = format_fact(record->format, "record-address");
    Entry entry = {.candidate = {.work = work_of(batch, record),
                                 .only_confirms = format_has(record->format, HABIT_ROUGH)},
                   .line = (uint32_t)record->head.start.line};
    if (address && record->id.size > 0) {
        entry.candidate.link = link_to(batch, address[0], record->id);
    }
    entry.candidate.notice = notice_in_title(work_text(entry.candidate.work, PART_TITLE));
    EACH_FIELD (field, record) {
        if (notice_in_field(field) != NOTICE_NONE && field_has(field, TRAIT_RELATED)) {
            add_noticed_work(batch, record, field, &entry, entries);
        } else if (notice_in_field(field) != NOTICE_NONE ||
                   field_role(field) == ROLE_REINSTATEMENT) {
            take_notice(batch, record, field, &entry);
        } else if (field_has(field, TRAIT_PUBLISHED) &&
                   entry.candidate.work->kind == KIND_PREPRINT) {
            take_publication(batch, field, &entry.candidate);
        }
    }
    LIST_PUSH(entries, entry);
}

bool entries_of_record(Batch *batch, const Record *record, Entries *entries) {
    if (!is_sound(batch, record)) {
        return false;
    }
    if (record->role == ROLE_RECORD && !record->stub) {
        add_entries(batch, record, entries);
    }
    return true;
}

// Seven bits to a byte, the lowest first.
static void add_number(Buffer *out, size_t number) {
    for (; number >= 0x80; number >>= 7) {
        buffer_add_byte(out, (char)(number | 0x80));
    }
    buffer_add_byte(out, (char)number);
}

static void add_text(Buffer *out, Slice text) {
    add_number(out, text.size);
    buffer_add(out, text);
}

void entry_pack(const Entry *entry, Buffer *out) {
    const Candidate *candidate = &entry->candidate;
    add_number(out, candidate->notice | (candidate->only_confirms ? ENTRY_ONLY_CONFIRMS : 0));
    add_number(out, entry->noticed);
    add_number(out, entry->reinstated);
    add_number(out, entry->line);
    add_text(out, candidate->link);
    add_text(out, candidate->notice_link);
    add_text(out, candidate->published_doi);
    Buffer work = {0};
    work_pack(candidate->work, &work);
    add_text(out, buffer_slice(&work));
    buffer_free(&work);
}

typedef struct {
    Slice rest;
    bool is_damaged;
} Unpacker;

static uint32_t take_number(Unpacker *unpacker) {
    uint32_t number = 0;
    for (unsigned shift = 0; shift < 32 && unpacker->rest.size > 0; shift += 7) {
        unsigned char byte = (unsigned char)unpacker->rest.data[0];
        unpacker->rest = slice_from(unpacker->rest, 1);
        number |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    unpacker->is_damaged = true;
    return 0;
}

static Slice take_text(Unpacker *unpacker) {
    uint32_t size = take_number(unpacker);
    Slice text = slice_head(unpacker->rest, size);
    unpacker->rest = slice_from(unpacker->rest, size);
    unpacker->is_damaged |= text.size < size;
    return text;
}

bool entry_unpack(Slice *bytes, Arena *arena, Entry *entry) {
    Unpacker unpacker = {.rest = *bytes};
    Candidate *candidate = &entry->candidate;
    uint32_t flags = take_number(&unpacker);
    uint32_t notice = flags & ~(uint32_t)ENTRY_ONLY_CONFIRMS;
    *candidate = (Candidate){.only_confirms = flags != notice, .notice = (Notice)notice};
    entry->noticed = take_number(&unpacker);
    entry->reinstated = take_number(&unpacker);
    entry->line = take_number(&unpacker);
    candidate->link = arena_copy(arena, take_text(&unpacker));
    candidate->notice_link = arena_copy(arena, take_text(&unpacker));
    candidate->published_doi = arena_copy(arena, take_text(&unpacker));
    candidate->work = work_unpack(take_text(&unpacker), arena);
    *bytes = unpacker.rest;
    return candidate->work && !unpacker.is_damaged && notice <= NOTICE_RETRACTED;
}

bool entries_unpack(Slice bytes, const char *source, Arena *arena, Entries *entries) {
    size_t before = entries->count;
    for (Entry entry; bytes.size > 0;) {
        if (!entry_unpack(&bytes, arena, &entry)) {
            entries->count = before;
            return false;
        }
        entry.candidate.source = source;
        LIST_PUSH(entries, entry);
    }
    return true;
}
