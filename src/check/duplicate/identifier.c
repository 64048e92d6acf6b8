#include "check/duplicate/identifier.h"

#include "base/hash.h"
#include "check/value.h"

// A large catalogue has one for nearly every record.
typedef struct {
    uint64_t hash;
    const char *path;
    uint64_t offset;
    uint32_t line;
    uint32_t column;
    uint32_t id_hash; // 0 if the record has no id
} Owner;

static bool is_zero(char c) {
    return c == '0';
}

// The digits that count in "(OCoLC)ocm00012345"; or nothing.
static Slice oclc_number(Slice text) {
    if (!slice_starts_folded(text, "(OCoLC)")) {
        return SLICE("");
    }
    text = slice_trim(slice_from(text, strlen("(OCoLC)")));
    slice_skip(&text, "ocl7");
    slice_take_while(&text, is_letter);
    slice_take_while(&text, is_zero);
    return slice_all(text, is_digit) ? text : SLICE("");
}

static Slice page_address(Slice url) {
    size_t scheme = slice_find(url, "://");
    url = slice_from(url, scheme == NOT_FOUND ? 0 : scheme + strlen("://"));
    return slice_head(url, url.size - (slice_last(url) == '/'));
}

// What must be the record's own; or nothing. Chapters and datasets often share a page rightly.
static Slice identity_of(const Record *record, const Field *field) {
    if (field_has(field, TRAIT_SYSTEM_NUMBER)) {
        return oclc_number(field->value);
    }
    Kind kind = record_kind(record);
    bool has_own_page =
        field_has(field, TRAIT_LANDING_PAGE) && (kind == KIND_ARTICLE || kind == KIND_PAPER);
    return has_own_page && is_usable(field) ? page_address(field->value) : SLICE("");
}

static void report_shared(const Context *context, const Field *field, Slice identity,
                          const Owner *owner) {
    Finding *finding = field_has(field, TRAIT_LANDING_PAGE)
                           ? report_value(context, RULE_DUPLICATE_IDENTIFIER, field, field->value,
                                          "landing page %s is already that of another DOI",
                                          quoted(context, field->value))
                           : report_value(context, RULE_DUPLICATE_IDENTIFIER, field, field->value,
                                          "OCLC number %s is already that of an earlier record",
                                          shown(context, identity));
    finding->subject = identity;
    Position start = {owner->line, owner->column};
    relate_place(context, finding,
                 (Place){owner->path, {owner->offset, owner->offset}, start, start},
                 "the earlier record is here");
}

static void add_identity(OwnIdentifiers *identifiers, const Context *context, const Field *field,
                         Slice identity) {
    const Record *record = context->record;
    Owner own = {hash_slice(identity),
                 record->head.path,
                 record->head.span.start,
                 (uint32_t)smaller(record->head.start.line, UINT32_MAX),
                 (uint32_t)smaller(record->head.start.column, UINT32_MAX),
                 record->id.size > 0 ? (uint32_t)hash_folded(record->id) | 1 : 0};
    const Owner *owner =
        table_get(&identifiers->owners, (Slice){(const char *)&own.hash, sizeof own.hash});
    if (!owner) {
        Owner *kept = ARENA_NEW(&identifiers->arena, Owner, 1);
        *kept = own;
        table_slot(&identifiers->owners, (Slice){(const char *)&kept->hash, sizeof own.hash})
            ->value = kept;
        return;
    }
    // A record that is there twice has a finding for its key or DOI.
    bool is_same = (own.id_hash && own.id_hash == owner->id_hash) ||
                   (own.path == owner->path && own.offset == owner->offset);
    if (!is_same) {
        report_shared(context, field, identity, owner);
    }
}

void own_identifiers_add(OwnIdentifiers *identifiers, const Context *context) {
    const Record *record = context->record;
    if (record->role != ROLE_RECORD || record->stub ||
        !(record->format->habits & (BIT(HABIT_MARC) | BIT(HABIT_DEPOSITS)))) {
        return;
    }
    EACH_FIELD (field, record) {
        if (field->spec->traits & (BIT(TRAIT_SYSTEM_NUMBER) | BIT(TRAIT_LANDING_PAGE))) {
            Slice identity = identity_of(record, field);
            if (identity.size > 0) {
                add_identity(identifiers, context, field, identity);
            }
        }
    }
}

void own_identifiers_free(OwnIdentifiers *identifiers) {
    table_free(&identifiers->owners);
    arena_free(&identifiers->arena);
}
