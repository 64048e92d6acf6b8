#include "verify/online/reply.h"

#include "base/pattern.h"
#include "parse/syntax.h"

#include <jansson.h>

static bool opens_rightly(const Service *service, Slice body) {
    enum { OPENING_BYTES = 16 << 10 };
    char *error = NULL;
    Pattern *pattern = pattern_compile(slice_of(service->opening), PATTERN_BYTES, &error);
    bool matches =
        pattern && pattern_find(pattern, slice_head(body, OPENING_BYTES), NULL) == PATTERN_FOUND;
    pattern_free(pattern);
    free(error);
    return matches;
}

static Slice member_text(const json_t *object, const char *name, Arena *arena) {
    const char *text = json_string_value(json_object_get(object, name));
    return arena_copy(arena, slice_of(text ? text : ""));
}

static bool read_registrations(Slice body, Reply *reply) {
    json_t *list = json_loadb(body.data, body.size, 0, NULL);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        Registration registration = {member_text(item, "DOI", &reply->arena),
                                     member_text(item, "RA", &reply->arena)};
        // Any other status, such as "Unknown", proves nothing.
        if (registration.agency.size > 0 ||
            slice_is(member_text(item, "status", &reply->arena), "DOI does not exist")) {
            LIST_PUSH(&reply->registrations, registration);
        }
    }
    json_decref(list);
    return list != NULL;
}

static bool has_syntax_error(const Batch *batch) {
    for (size_t i = 0; i < batch->findings.count; i++) {
        if (batch->findings.items[i]->rule == &RULES[RULE_SYNTAX_ERROR]) {
            return true;
        }
    }
    return false;
}

static bool pack_records(Batch *batch, Buffer *packed) {
    if (batch->parse) {
        batch->parse(batch);
    }
    Entries entries = {0};
    bool is_sound = !batch->failure && !has_syntax_error(batch);
    for (size_t i = 0; i < batch->records.count && is_sound; i++) {
        is_sound = entries_of_record(batch, batch->records.items[i], &entries);
    }
    for (size_t i = 0; i < entries.count; i++) {
        entry_pack(&entries.items[i], packed);
    }
    LIST_FREE(&entries);
    return is_sound;
}

// The entries are packed, so as to outlive their batches.
static bool read_records(const Service *service, Slice body, Reply *reply) {
    const Format *format = format_named(slice_of(service->format));
    const Syntax *syntax = syntax_named(format->syntax);
    Settings settings = settings_default();
    Shared unused = {0};
    Source source = {.path = service->name,
                     .input = input_open_memory(body, NULL),
                     .format = format,
                     .settings = &settings,
                     .shared = &unused};
    void *reader = syntax->open(&source);
    Buffer packed = {0};
    bool is_sound = true;
    for (bool has_more = true; has_more && is_sound;) {
        Batch batch = {.path = source.path, .settings = &settings, .format = format};
        has_more = syntax->read(reader, &batch);
        is_sound = pack_records(&batch, &packed) && !source.input->failure;
        batch_free(&batch);
    }
    syntax->close(reader);
    input_close(source.input);
    is_sound = is_sound &&
               entries_unpack(buffer_slice(&packed), service->name, &reply->arena, &reply->entries);
    buffer_free(&packed);
    return is_sound;
}

const char *reply_read(ServiceId id, Slice body, Reply *reply) {
    const Service *service = &SERVICES[id];
    if (!opens_rightly(service, body)) {
        return slice_find_folded(slice_head(body, 1024), "<html") != NOT_FOUND
                   ? "it sent a web page in place of data"
                   : "its reply was not of the expected form";
    }
    if (service->format ? read_records(service, body, reply) : read_registrations(body, reply)) {
        return NULL;
    }
    reply_free(reply);
    return "its reply was cut short or malformed";
}

void reply_free(Reply *reply) {
    LIST_FREE(&reply->entries);
    LIST_FREE(&reply->registrations);
    arena_free(&reply->arena);
    *reply = (Reply){0};
}
