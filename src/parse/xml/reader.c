// The reader of every XML format that a description can express. It goes through the elements
// around records one by one, and takes each record whole.
#include "parse/xml/deletion.h"
#include "parse/xml/parents.h"
#include "parse/xml/record.h"
#include "parse/xml/stream.h"

typedef struct {
    XmlStream *stream;
    Tree tree;
    const char *const *deletion;
    XmlParents parents;
    // The document, then each element around the present one; NULL for one that is not described.
    const FieldSpec *around[MOST_NESTING + 1];
} XmlReader;

static const FieldSpec *describe(const XmlReader *reader, const XmlView *view,
                                 const XmlElement *element) {
    Slice name = xml_name(view, element);
    for (size_t depth = element->depth + 1U; depth-- > 0;) {
        const FieldSpec *outer = reader->around[depth];
        const FieldSpec *spec = outer ? spec_member(outer, name, false) : NULL;
        if (spec && (depth == element->depth || spec_has(spec, TRAIT_ANYWHERE))) {
            return xml_select(view, element, spec);
        }
    }
    return NULL;
}

// An element may be described both as a record and as holding some, as a Crossref query is.
static bool holds_records(const XmlView *view, const XmlElement *element, const FieldSpec *spec) {
    if (!spec_has(spec, TRAIT_ENVELOPE)) {
        return false;
    }
    for (const XmlElement *child = element + 1; child < view->end && child->depth > element->depth;
         child = xml_after(child)) {
        const FieldSpec *member = spec_member(spec, xml_name(view, child), false);
        if (member && tree_leads_to_records(member)) {
            return true;
        }
    }
    return false;
}

// A parent that no record follows, such as a book without chapters, is itself the work.
// Returns ROLE_OTHER if that is not known yet.
static Role role_of_parent(const XmlReader *reader, const XmlView *view, const XmlElement *parent) {
    const XmlElement *next = xml_after(parent);
    for (; next < view->end && next->depth == parent->depth; next = xml_after(next)) {
        if (tree_step(describe(reader, view, next)) == TREE_RECORD) {
            return ROLE_PARENT;
        }
        if (!xml_is_whole(view, next)) {
            return ROLE_OTHER;
        }
    }
    return parent->cut ? ROLE_PARENT : ROLE_RECORD;
}

// Returns false if the record must wait for more text.
static bool take_record(XmlReader *reader, const XmlView *view, const XmlElement *element,
                        const FieldSpec *spec) {
    if (!xml_is_whole(view, element)) {
        return false;
    }
    bool may_be_work = spec->role == ROLE_PARENT && !spec_has(spec, TRAIT_HEAD);
    Role role = may_be_work ? role_of_parent(reader, view, element) : spec->role;
    if (role == ROLE_OTHER) {
        return false;
    }
    Record *record = xml_read_record(view, &reader->tree, element, spec);
    record->role = role;
    record->parent = xml_parents_nearest(&reader->parents);
    tree_keep(&reader->tree, record);
    if (role == ROLE_PARENT && !view->batch->failure) {
        xml_parents_add(&reader->parents, (XmlParent){record, spec, element->depth},
                        &view->batch->arena);
    }
    return true;
}

// Returns the next element to look at, which is the same one if it must wait.
static const XmlElement *step(XmlReader *reader, const XmlView *view, const XmlElement *element) {
    const FieldSpec *spec = describe(reader, view, element);
    xml_parents_meet(&reader->parents, spec, element->depth);
    if (xml_is_deleted(view, element, reader->deletion)) {
        view->batch->may_lack_records = true;
        return xml_is_whole(view, element) ? xml_after(element) : element;
    }
    if (tree_step(spec) == TREE_RECORD && !holds_records(view, element, spec)) {
        return take_record(reader, view, element, spec) ? xml_after(element) : element;
    }
    reader->around[element->depth + 1] = spec;
    return element + 1;
}

static const XmlElement *consume(void *xml_reader, const XmlView *view) {
    XmlReader *reader = xml_reader;
    tree_begin(&reader->tree, view->batch);
    xml_parents_restore(&reader->parents, &view->batch->arena);
    const XmlElement *element = view->first;
    while (xml_is_ready(view, element) && !view->batch->failure) {
        const XmlElement *next = step(reader, view, element);
        if (next == element) {
            break;
        }
        element = next;
    }
    xml_parents_keep(&reader->parents);
    return element;
}

static void *xml_open(const Source *source) {
    XmlReader *reader = allocate_zeroed(1, sizeof *reader);
    reader->stream = xml_stream_open(source);
    reader->deletion = format_fact(source->format, "deletion");
    reader->around[0] = source->format->document;
    return reader;
}

static bool xml_read(void *xml_reader, Batch *batch) {
    XmlReader *reader = xml_reader;
    return xml_stream_read(reader->stream, batch, consume, reader);
}

// The next guess starts with the same parents, so this one must leave them as they were.
static void parse_guess(Batch *batch) {
    const XmlReader *whole = batch->parse_context;
    XmlReader own = {.deletion = whole->deletion, .parents = xml_parents_borrow(&whole->parents)};
    memcpy((void *)own.around, (const void *)whole->around, sizeof own.around);
    size_t depth = xml_stream_read_guess(whole->stream, batch, consume, &own);
    batch->is_miscut |= !xml_parents_agree(&whole->parents, &own.parents, depth);
    xml_parents_free(&own.parents);
    tree_free(&own.tree);
}

static bool xml_guess(const void *xml_reader, Batch *batch) {
    const XmlReader *reader = xml_reader;
    if (!xml_stream_guess(reader->stream, batch)) {
        return false;
    }
    batch->parse = parse_guess;
    batch->parse_context = reader;
    return true;
}

static void xml_close(void *xml_reader) {
    XmlReader *reader = xml_reader;
    xml_stream_close(reader->stream);
    xml_parents_free(&reader->parents);
    tree_free(&reader->tree);
    free(reader);
}

const Syntax XML_SYNTAX = {
    .name = "xml",
    .claims = xml_claims,
    .open = xml_open,
    .read = xml_read,
    .close = xml_close,
    .guess = xml_guess,
    .editing = &XML_EDITING,
};
