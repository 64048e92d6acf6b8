#include "parse/xml/text.h"

#include "base/scan.h"
#include "model/limits.h"
#include "parse/xml/entities.h"

typedef struct {
    const XmlView *view;
    Builder *builder;
    Field *field;
    XmlSpacing spacing;

    // White space is held back until it is known to stand between words.
    Slice gap;
    Slice gap_source;
    bool wrapped; // the gap is a line end or a boundary between blocks
} Decoding;

static void add_piece(Decoding *decoding, Slice text, Slice source, bool indirect) {
    if (text.size == 0) {
        return;
    }
    Span span = xml_span_of(decoding->view, source);
    if (decoding->builder->text.size == 0) {
        decoding->field->span.start = span.start;
    }
    decoding->field->span.end = span.end;
    builder_add_text(decoding->builder, text, span, indirect);
}

static void settle_gap(Decoding *decoding, bool at_edge) {
    if (!at_edge || (decoding->spacing == XML_SPACED && !decoding->wrapped)) {
        add_piece(decoding, decoding->gap, decoding->gap_source, false);
    }
    decoding->gap.size = 0;
    decoding->wrapped = false;
}

static void add_words(Decoding *decoding, Slice text, Slice source, bool indirect) {
    if (text.size > 0) {
        settle_gap(decoding, decoding->builder->text.size == 0);
        add_piece(decoding, text, source, indirect);
    }
}

// Of the gaps on both sides of a tag, the first stands for all.
static void add_gap(Decoding *decoding, Slice text, Slice source, bool wrapped) {
    if (decoding->gap.size == 0) {
        decoding->gap = text;
        decoding->gap_source = source;
    }
    decoding->wrapped |= wrapped;
}

// Text in which nothing is markup.
static void add_characters(Decoding *decoding, Slice source) {
    while (source.size > 0) {
        Slice space = slice_take_while(&source, is_space);
        if (space.size > 0) {
            bool wrapped = scan_to(space.data, source.data, '\n', '\r', '\r') < source.data;
            add_gap(decoding, wrapped ? SLICE(" ") : space, space, wrapped);
        }
        const char *line_end = scan_to(source.data, slice_end(source), '\n', '\r', '\r');
        Slice words = slice_trim(slice_between(source.data, line_end));
        add_words(decoding, words, words, false);
        source = slice_from(source, words.size);
    }
}

static void add_reference(Decoding *decoding, Slice *rest) {
    static const char SPACES[] = " \t\n\r";
    char room[UTF8_LONGEST + 1];
    const char *start = rest->data;
    XmlEntity entity = xml_take_reference(decoding->view->entities, rest, room);
    Slice source = slice_between(start, rest->data);
    if (entity.unknown) {
        decoding->field->flags |= FIELD_UNSURE;
        add_words(decoding, source, source, false);
    } else if (!entity.declared && entity.text.size == 1 && is_space(entity.text.data[0])) {
        add_gap(decoding, (Slice){strchr(SPACES, entity.text.data[0]), 1}, source, false);
    } else {
        add_words(decoding, entity.text, source, entity.declared);
    }
}

// Whether words on both sides of the tag are separate even with no space between them.
static bool separates_words(Slice tag) {
    static const char *const BLOCKS[] = {
        "p",    "br",      "break",     "title",       "label",         "td", "th", "li",
        "term", "country", "addr-line", "institution", "institution-id"};
    Slice name = xml_tag_name(tag);
    for (size_t i = 0; i < COUNT(BLOCKS); i++) {
        if (slice_at(name, 0) == BLOCKS[i][0] && slice_is(name, BLOCKS[i])) {
            return true;
        }
    }
    return false;
}

static void add_markup(Decoding *decoding, Slice markup) {
    if (slice_starts(markup, CDATA_START)) {
        add_characters(decoding,
                       slice_part(markup, strlen(CDATA_START), markup.size - strlen(CDATA_END)));
    } else if (separates_words(markup)) {
        add_gap(decoding, SLICE(" "), slice_head(markup, 0), true);
    }
}

static void decode(Decoding *decoding, Slice source) {
    Builder *builder = decoding->builder;
    builder_begin_value(builder);
    decoding->field->span = xml_span_of(decoding->view, source);
    while (source.size > 0 && builder->text.size <= MOST_VALUE_BYTES) {
        if (source.data[0] == '&') {
            add_reference(decoding, &source);
        } else if (source.data[0] == '<') {
            add_markup(decoding, xml_take_markup(&source, NULL));
        } else {
            const char *stop = scan_to(source.data, slice_end(source), '&', '<', '<');
            add_characters(decoding, slice_between(source.data, stop));
            source = slice_between(stop, slice_end(source));
        }
    }
    settle_gap(decoding, true);
    builder_finish_value(builder, decoding->field);
}

void xml_set_value(const XmlView *view, Builder *builder, Field *field, Slice source,
                   XmlSpacing spacing) {
    const char *end = slice_end(source);
    if (scan_to_control(source.data, end, '&', '<', '<') == end) {
        field->value = spacing == XML_TRIMMED ? slice_trim(source) : source;
        field->span = xml_span_of(view, field->value);
    } else {
        decode(&(Decoding){.view = view, .builder = builder, .field = field, .spacing = spacing},
               source);
    }
    if (field->value.size > MOST_VALUE_BYTES) {
        view->batch->failure = PAST_VALUE_LIMIT;
        field->flags |= FIELD_UNSURE;
    }
}
