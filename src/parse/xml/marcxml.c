// MARC records in MARCXML or MarcXchange, wherever they stand in the document.
// The national library in Florence writes the same with short names: rec, lab, cf, df and sf.
#include "parse/marc/assembler.h"
#include "parse/xml/deletion.h"
#include "parse/xml/stream.h"
#include "parse/xml/text.h"

typedef struct {
    XmlStream *stream;
    MarcAssembler assembler;
} MarcXmlReader;

// The attributes that MARCXML uses. One that is absent is empty.
typedef struct {
    Slice name; // the tag or the subfield's code
    Slice indicators[2];
} Labels;

typedef enum { PART_NONE, PART_LEADER, PART_CONTROL, PART_DATA } Part;

static ALWAYS_INLINE Part part_of(const XmlView *view, const XmlElement *element) {
    Slice name = xml_name(view, element);
    if (slice_equals_name(SLICE("datafield"), name) || slice_is(name, "df")) {
        return PART_DATA;
    }
    if (slice_is(name, "controlfield") || slice_is(name, "cf")) {
        return PART_CONTROL;
    }
    return slice_is(name, "leader") || slice_is(name, "lab") ? PART_LEADER : PART_NONE;
}

static inline Slice label_of(MarcAssembler *assembler, const XmlView *view, Slice source) {
    if (slice_at(source, 0) != '&') {
        return source;
    }
    Field decoded = {0};
    xml_set_value(view, &assembler->builder, &decoded, source, XML_SPACED);
    return decoded.value;
}

static Labels read_any_labels(Slice attributes) {
    Labels labels = {.name = slice_head(attributes, 0)};
    for (XmlAttribute attribute; xml_take_attribute(&attributes, &attribute);) {
        if (slice_is(attribute.name, "code") || slice_is(attribute.name, "tag") ||
            slice_is(attribute.name, "c") || slice_is(attribute.name, "t")) {
            labels.name = attribute.value;
        } else if (slice_is(attribute.name, "ind1") || slice_is(attribute.name, "i1")) {
            labels.indicators[0] = attribute.value;
        } else if (slice_is(attribute.name, "ind2") || slice_is(attribute.name, "i2")) {
            labels.indicators[1] = attribute.value;
        }
    }
    return labels;
}

// Whether `text` is `model` but for the bytes that are "." there. Lengths are known when compiling.
static inline bool is_spelt(Slice text, Slice model) {
    bool same = text.size == model.size;
#pragma GCC unroll 32
    for (size_t i = 0; i < model.size; i++) {
        same = same && (model.data[i] == '.' || text.data[i] == model.data[i]);
    }
    return same;
}

// Nearly every exporter spells the attributes in these two ways.
static ALWAYS_INLINE Labels read_labels(const XmlView *view, const XmlElement *element) {
    Slice text = xml_attributes(view, element);
    if (is_spelt(text, SLICE(" code=\".\">"))) {
        return (Labels){.name = {text.data + 7, 1}};
    }
    if (is_spelt(text, SLICE(" tag=\"...\" ind1=\".\" ind2=\".\">"))) {
        return (Labels){{text.data + 6, 3}, {{text.data + 17, 1}, {text.data + 26, 1}}};
    }
    return read_any_labels(text);
}

static uint8_t name_at(const XmlView *view, const XmlElement *element, Slice name) {
    return (uint8_t)smaller((size_t)(name.data - view->text) - element->start, UINT8_MAX);
}

static inline Field *add_value(MarcAssembler *assembler, const XmlView *view,
                               const XmlElement *element, Slice name) {
    Field *field = marc_add(assembler, name, xml_span(view, element));
    if (element->cut) {
        field->flags |= FIELD_UNSURE;
    } else if (element->content_end > element->content) {
        xml_set_value(view, &assembler->builder, field, xml_content(view, element), XML_SPACED);
    }
    return field;
}

// A control field or a subfield.
static void add_labelled(MarcAssembler *assembler, const XmlView *view, const XmlElement *element) {
    Slice name = read_labels(view, element).name;
    add_value(assembler, view, element, label_of(assembler, view, name))->name_at =
        name_at(view, element, name);
}

static void add_data_field(MarcAssembler *assembler, const XmlView *view,
                           const XmlElement *element) {
    Labels labels = read_labels(view, element);
    if (!marc_needs_field(assembler, labels.name, labels.indicators[0])) {
        return;
    }
    Span span = xml_span(view, element);
    Field *group = marc_open_field(assembler, labels.name, span.start);
    group->name_at = name_at(view, element, labels.name);
    group->flags |= element->cut ? FIELD_UNSURE : 0;
    for (int i = 0; i < 2; i++) {
        Slice source = labels.indicators[i];
        if (source.size > 0) {
            marc_add_indicator(assembler, i + 1, label_of(assembler, view, source),
                               xml_span_of(view, source));
        }
    }
    EACH_XML_CHILD(child, element) {
        Slice name = xml_name(view, child);
        if ((slice_equals_name(SLICE("subfield"), name) || slice_is(name, "sf")) &&
            marc_has_room(assembler)) {
            add_labelled(assembler, view, child);
        }
    }
    marc_close_field(assembler, span.end);
}

static void read_record(MarcAssembler *assembler, const XmlView *view, const XmlElement *element) {
    Span span = xml_span(view, element);
    Record *record = marc_open_record(assembler, view->batch, span.start);
    record->damaged = element->cut;
    record->head.span = xml_span_of(view, xml_name(view, element));
    EACH_XML_CHILD(child, element) {
        Part part = marc_has_room(assembler) ? part_of(view, child) : PART_NONE;
        if (part == PART_DATA) {
            add_data_field(assembler, view, child);
        } else if (part == PART_CONTROL) {
            add_labelled(assembler, view, child);
        } else if (part == PART_LEADER) {
            add_value(assembler, view, child, SLICE(MARC_LEADER_TAG))->name_at =
                (uint8_t)child->name_at;
        }
    }
    marc_close_record(assembler, span.end);
}

// OAI-PMH and SRU call their own wrappers "record" too.
static bool has_marc_fields(const XmlView *view, const XmlElement *element) {
    EACH_XML_CHILD(child, element) {
        if (part_of(view, child) != PART_NONE) {
            return true;
        }
    }
    return false;
}

static const XmlElement *consume(void *assembler, const XmlView *view) {
    const char *const *deletion = format_fact(view->batch->format, "deletion");
    const XmlElement *element = view->first;
    while (xml_is_ready(view, element) && !view->batch->failure) {
        Slice name = xml_name(view, element);
        if (!slice_is(name, "record") && !slice_is(name, "rec")) {
            element++;
        } else if (!xml_is_whole(view, element)) {
            break;
        } else if (has_marc_fields(view, element)) {
            read_record(assembler, view, element);
            element = xml_after(element);
        } else {
            bool is_deleted = xml_is_deleted(view, element, deletion);
            view->batch->may_lack_records |= is_deleted;
            element = is_deleted ? xml_after(element) : element + 1;
        }
    }
    return element;
}

static void *marcxml_open(const Source *source) {
    MarcXmlReader *reader = allocate_zeroed(1, sizeof *reader);
    reader->stream = xml_stream_open(source);
    return reader;
}

static bool marcxml_read(void *marcxml_reader, Batch *batch) {
    MarcXmlReader *reader = marcxml_reader;
    return xml_stream_read(reader->stream, batch, consume, &reader->assembler);
}

static void parse_guess(Batch *batch) {
    MarcAssembler assembler = {0};
    xml_stream_read_guess(batch->parse_context, batch, consume, &assembler);
    marc_assembler_free(&assembler);
}

static bool marcxml_guess(const void *marcxml_reader, Batch *batch) {
    const MarcXmlReader *reader = marcxml_reader;
    if (!xml_stream_guess(reader->stream, batch)) {
        return false;
    }
    batch->parse = parse_guess;
    batch->parse_context = reader->stream;
    return true;
}

static void marcxml_close(void *marcxml_reader) {
    MarcXmlReader *reader = marcxml_reader;
    xml_stream_close(reader->stream);
    marc_assembler_free(&reader->assembler);
    free(reader);
}

const Syntax MARC_XML_SYNTAX = {
    .name = "marcxml",
    .claims = xml_claims,
    .open = marcxml_open,
    .read = marcxml_read,
    .close = marcxml_close,
    .guess = marcxml_guess,
    .editing = &XML_EDITING,
};
