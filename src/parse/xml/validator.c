#include "parse/xml/validator.h"

#include "base/utf8.h"
#include "model/diagnose.h"

// An enumeration of languages or media types would fill the screen.
enum { LONGEST_MESSAGE = 300 };

// "Element '{http://…}doi': [facet 'pattern'] The value…" becomes "element 'doi': The value…".
static char *plain_message(Slice message) {
    Buffer plain = {0};
    while (message.size > 0) {
        char before = slice_last(buffer_slice(&plain));
        if (slice_starts(message, "{http") && (before == '\'' || before == ' ')) {
            slice_split(&message, '}');
        } else if (slice_skip(&message, "[facet '")) {
            slice_split(&message, ' ');
        } else if (slice_take_while(&message, is_space).size > 0) {
            buffer_add_byte(&plain, ' ');
        } else {
            buffer_add(&plain, slice_head(message, 1));
            message = slice_from(message, 1);
        }
    }
    plain.size -= slice_last(buffer_slice(&plain)) == '.';
    size_t kept = utf8_head(buffer_slice(&plain), LONGEST_MESSAGE).size;
    if (kept < plain.size) {
        plain.size = kept;
        buffer_add_string(&plain, "…");
    }
    char *text = buffer_string(&plain);
    text[0] = to_lower(text[0]);
    return text;
}

// libxml2 may say the same again, or add that a value which breaks a facet is not of its type.
static bool repeats_last(const XmlValidator *validator, const char *message) {
    if (validator->violations.count == 0) {
        return false;
    }
    const XmlViolation *last = &LIST_LAST(&validator->violations);
    size_t subject = slice_find(slice_of(message), ": ");
    return last->element.start == validator->element.start &&
           last->tag.start == validator->tag.start &&
           (strcmp(last->message, message) == 0 || (strncmp(last->message, message, subject) == 0 &&
                                                    strstr(message, "not a valid value")));
}

static void on_violation(void *user, LibraryError *error) {
    XmlValidator *validator = user;
    if (error->level < XML_ERR_ERROR) {
        return;
    }
    // A root in the wrong namespace is the usual sign of a schema of another version.
    char *message = error->code == XML_SCHEMAV_CVC_ELT_1
                        ? copy_string("the schema does not declare this element in this namespace; "
                                      "is it the schema of another format or version?")
                        : plain_message(xml_error_message(error));
    if (repeats_last(validator, message)) {
        free(message);
    } else {
        LIST_PUSH(&validator->violations,
                  (XmlViolation){validator->element, validator->tag, message});
    }
}

XmlValidator *xml_validator_new(const XmlSchemaSet *schemas) {
    XmlValidator *validator = allocate_zeroed(1, sizeof *validator);
    validator->schemas = schemas;
    return validator;
}

static void note_lack_of_schema(XmlValidator *validator, Slice namespace_name, Slice root) {
    char *message = format_string(
        "no schema that was given declares \"%.*s\" in %s%.*s; is it of another format or version?",
        SLICE_PRINTF(root), namespace_name.size > 0 ? "the namespace " : "no namespace",
        SLICE_PRINTF(utf8_head(namespace_name, LONGEST_MESSAGE)));
    LIST_PUSH(&validator->violations, (XmlViolation){validator->element, validator->tag, message});
}

bool xml_validator_begin(XmlValidator *validator, Slice namespace_name, Slice root,
                         const char **fault) {
    const XmlSchema *schema = xml_schema_choose(validator->schemas, namespace_name, root, fault);
    if (!schema) {
        if (!*fault) {
            note_lack_of_schema(validator, namespace_name, root);
        }
        return false;
    }
    validator->library = xmlSchemaNewValidCtxt(schema->compiled);
    xmlSchemaSetValidStructuredErrors(validator->library, on_violation, validator);
    validator->plug = xmlSchemaSAXPlug(validator->library, &validator->events, &validator->state);
    if (!validator->plug) {
        out_of_memory();
    }
    return true;
}

// Walks through a batch's records beside violations, which come in source order.
typedef struct {
    const Batch *batch;
    size_t index;
    const Record *child;
} RecordFinder;

static const Record *record_at(RecordFinder *finder, Span tag) {
    for (; finder->index < finder->batch->records.count; finder->index++, finder->child = NULL) {
        const Record *record = finder->batch->records.items[finder->index];
        if (record->span.end <= tag.start) {
            continue;
        }
        const Record *child = finder->child ? finder->child : record->children;
        while (child && child->next && child->span.end <= tag.start) {
            child = child->next;
        }
        finder->child = child;
        if (child && span_contains(child->span, tag)) {
            return child;
        }
        return span_contains(record->span, tag) ? record : NULL;
    }
    return NULL;
}

void xml_validator_report(XmlValidator *validator, Batch *batch) {
    RecordFinder finder = {.batch = batch};
    size_t kept = 0;
    for (size_t i = 0; i < validator->violations.count; i++) {
        XmlViolation violation = validator->violations.items[i];
        if (violation.tag.end > batch->start + batch->text.size) {
            validator->violations.items[kept++] = violation;
            continue;
        }
        // The start tag of an element around records may have left with an earlier batch.
        Context context = {batch, record_at(&finder, violation.tag)};
        bool at_hand =
            context.record && span_contains(record_top(context.record)->span, violation.element);
        report_span(&context, RULE_SCHEMA_INVALID, NULL,
                    at_hand ? violation.element : violation.tag, "%s", violation.message);
        free(violation.message);
    }
    validator->violations.count = kept;
}

void xml_validator_free(XmlValidator *validator) {
    if (!validator) {
        return;
    }
    if (validator->library) {
        xmlSchemaSAXUnplug(validator->plug);
        xmlSchemaFreeValidCtxt(validator->library);
    }
    for (size_t i = 0; i < validator->violations.count; i++) {
        free(validator->violations.items[i].message);
    }
    LIST_FREE(&validator->violations);
    free(validator);
}
