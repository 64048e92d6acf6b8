#include "report/sarif_objects.h"

#include "base/uri.h"
#include "base/utf8.h"
#include "model/fingerprint.h"
#include "os/path.h"
#include "report/emit.h"

enum {
    // GitHub's limits.
    LONGEST_DESCRIPTION = 1024,
    MOST_RELATED = 100,
    // A fix may rewrite a value of megabytes. --fix still applies it.
    MOST_FIX_BYTES = 1 << 16,
};

// Every message string doubles its braces, which would make placeholders (SARIF 3.11.5).
static void emit_message_string(Buffer *out, const char *lead, Slice text) {
    Buffer doubled = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '{' || text.data[i] == '}') {
            buffer_add_byte(&doubled, text.data[i]);
        }
        buffer_add_byte(&doubled, text.data[i]);
    }
    emit_text(out, lead, buffer_slice(&doubled));
    buffer_free(&doubled);
}

// Escapes the brackets that could make a link (SARIF 3.11.6).
static void append_literal(Buffer *out, const char *text, bool in_link) {
    bool may_link = in_link || strstr(text, "](");
    for (; *text; text++) {
        if (may_link && strchr("[]\\", *text)) {
            buffer_add_byte(out, '\\');
        }
        buffer_add_byte(out, *text);
    }
}

// GitHub shows a related location only if the message links to it.
static void emit_message(Buffer *out, const char *lead, const char *message, const Related *links) {
    Buffer text = {0};
    append_literal(&text, message, false);
    for (size_t id = 1; links && id <= MOST_RELATED; links = links->next, id++) {
        buffer_add_string(&text, "; [");
        append_literal(&text, links->message, true);
        buffer_format(&text, "](%zu)", id);
    }
    buffer_add_string(out, lead);
    emit_message_string(out, "{\"text\":", buffer_slice(&text));
    buffer_add_byte(out, '}');
    buffer_free(&text);
}

static void emit_artifact(Buffer *out, SarifRun *run, const char *path) {
    const char *name = repository_name(&run->repository, path);
    bool is_absolute = os_path_root_size(name) > 0;
    Arena arena = {0};
    buffer_format(out, "\"artifactLocation\":{\"uri\":\"%s", uri_of_path(&arena, name));
    arena_free(&arena);
    buffer_add_string(out, is_absolute ? "\"}" : "\",\"uriBaseId\":\"%SRCROOT%\"}");
}

static void emit_region(Buffer *out, const char *lead, const Place *place) {
    buffer_add_string(out, lead);
    emit_number(out, "{\"startLine\":", place->start.line);
    emit_number(out, ",\"startColumn\":", place->start.column);
    emit_number(out, ",\"endLine\":", place->end.line);
    emit_number(out, ",\"endColumn\":", place->end.column);
    buffer_add_byte(out, '}');
}

static void emit_location(Buffer *out, SarifRun *run, const Place *place) {
    buffer_add_string(out, "\"physicalLocation\":{");
    emit_artifact(out, run, place->path);
    emit_region(out, ",\"region\":", place);
    buffer_add_byte(out, '}');
}

static void emit_related(Buffer *out, SarifRun *run, const Related *related) {
    buffer_add_string(out, ",\"relatedLocations\":[");
    for (size_t id = 1; related && id <= MOST_RELATED; related = related->next, id++) {
        emit_item(out, "{");
        emit_location(out, run, &related->place);
        emit_number(out, ",\"id\":", id);
        emit_message(out, ",\"message\":", related->message, NULL);
        buffer_add_byte(out, '}');
    }
    buffer_add_byte(out, ']');
}

static size_t size_of_fix(const Fix *fix) {
    size_t size = 0;
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        size += sizeof *edit + edit->text.size;
    }
    return size;
}

static void emit_fix(Buffer *out, SarifRun *run, const Fix *fix, const char *path) {
    emit_message(out, ",\"fixes\":[{\"description\":", fix->title, NULL);
    buffer_add_string(out, ",\"artifactChanges\":[{");
    emit_artifact(out, run, path);
    buffer_add_string(out, ",\"replacements\":[");
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        emit_item(out, "{");
        emit_region(out, "\"deletedRegion\":", &edit->place);
        emit_text(out, ",\"insertedContent\":{\"text\":", edit->text);
        buffer_add_string(out, "}}");
    }
    emit_boolean(out, "]}],\"properties\":{\"safe\":", fix->safety == FIX_SAFE);
    buffer_add_string(out, "}}]");
}

// GitHub reads no other key. Its own value for this one hashes the line, and so would be the same
// for all findings in a file of one line.
static void emit_fingerprint(Buffer *out, SarifRun *run, const Finding *finding) {
    const char *path = repository_name(&run->repository, finding->place.path);
    Fingerprint fingerprint = fingerprint_in(path, finding);
    buffer_format(out, ",\"partialFingerprints\":{\"primaryLocationLineHash\":\"%s:%zu\"}",
                  fingerprint.digits,
                  catalogue_add(&run->fingerprints, fingerprint.digits, NULL)->count);
}

void sarif_result(Buffer *out, SarifRun *run, const Finding *finding) {
    const Rule *rule = finding->rule;
    emit_string(out, "{\"ruleId\":", rule->name);
    emit_number(out, ",\"ruleIndex\":", catalogue_add(&run->rules, rule->name, rule)->index);
    emit_string(out, ",\"level\":", level_name(finding->level));
    emit_message(out, ",\"message\":", finding->message, finding->related);
    buffer_add_string(out, ",\"locations\":[{");
    emit_location(out, run, &finding->place);
    buffer_add_string(out, "}]");
    emit_fingerprint(out, run, finding);
    if (finding->related) {
        emit_related(out, run, finding->related);
    }
    if (finding->fix && size_of_fix(finding->fix) <= MOST_FIX_BYTES &&
        emit_can_spell(finding->fix)) {
        emit_fix(out, run, finding->fix, finding->place.path);
    }
    buffer_add_byte(out, '}');
}

void sarif_notification(Buffer *out, SarifRun *run, Level level, const char *path,
                        const char *message) {
    emit_string(out, "{\"level\":", level_name(level));
    emit_message(out, ",\"message\":", message, NULL);
    if (path) {
        buffer_add_string(out, ",\"locations\":[{\"physicalLocation\":{");
        emit_artifact(out, run, path);
        buffer_add_string(out, "}}]");
    }
    buffer_add_byte(out, '}');
}

void sarif_rule(Buffer *out, const Rule *rule) {
    // Half of the limit leaves room to double every character.
    size_t room = strpbrk(rule->summary, "{}") ? LONGEST_DESCRIPTION / 2 : LONGEST_DESCRIPTION;
    Slice description = utf8_head(slice_of(rule->summary), room);
    emit_string(out, "{\"id\":", rule->name);
    emit_message_string(out, ",\"shortDescription\":{\"text\":", description);
    emit_message_string(out, "},\"fullDescription\":{\"text\":", description);
    emit_message_string(out, "},\"help\":{\"text\":", slice_of(rule->help));
    emit_message_string(out, ",\"markdown\":", slice_of(rule->help));
    emit_string(out, "},\"defaultConfiguration\":{\"level\":",
                rule->level == LEVEL_OFF ? "none" : level_name(rule->level));
    Slice name = slice_of(rule->name);
    emit_text(out, "},\"properties\":{\"tags\":[", slice_split(&name, '-'));
    buffer_add_string(out, "]}}");
}

void sarif_run_free(SarifRun *run) {
    repository_free(&run->repository);
    catalogue_free(&run->rules);
    catalogue_free(&run->fingerprints);
}
