#include "parse/xml/parser.h"

#include "base/scan.h"
#include "os/memory.h"

#include <libxml/parserInternals.h>

// An element takes more room in the list than in the text, and libxml2 compares each attribute of a
// tag with all the others. Its table of names stops growing at some size, and then slows down.
enum {
    MOST_ELEMENTS = 8000000,
    MOST_ATTRIBUTES = 10000,
    MOST_NAMES = 100000,
    MOST_DTD_BYTES = 1 << 20
};

// After a fault the next may be near, and what libxml2 was given beyond it is wasted.
enum { FIRST_CHUNK_AFTER_FAULT = 256 };

enum { MOST_PREFIX_BYTES = 1024 };

// A part with more names than this is left to the parser of the whole, which counts them.
enum { MOST_NAMES_IN_PART = 1000 };

// A tag that libxml2 reports only if it comes where a tag can stand.
#define PROBE "<x/>"

#define PAST_ELEMENT_LIMIT PAST_RECORD_LIMIT ", or of 8 million elements"
#define PAST_ATTRIBUTE_LIMIT "a tag has more than the limit of 10,000 attributes"
#define PAST_NAME_LIMIT "the XML has more than the limit of 100,000 different names"
#define PAST_DTD_LIMIT "the DTD in the file is larger than the limit of 1 MiB"

// Where libxml2 stands in the file. This runs for every tag, and xmlByteConsumed is slower.
static uint64_t offset_in_file(const XmlParser *parser) {
    const xmlParserInput *buffered = parser->library->input;
    return parser->origin + buffered->consumed + (uint64_t)(buffered->cur - buffered->base);
}

// And in the window.
static size_t position(const XmlParser *parser) {
    return smaller(offset_in_file(parser) - parser->input->offset, parser->input->window.size);
}

// A tag holds no second "<", not even in an attribute's value. It starts no earlier than `floor`,
// an offset in the file.
static size_t tag_start(const XmlParser *parser, uint64_t floor, size_t inside) {
    const Input *input = parser->input;
    size_t from = floor > input->offset ? smaller(floor - input->offset, inside) : 0;
    const char *bracket = os_find_last_byte(input->window.data + from, inside - from, '<');
    return bracket ? (size_t)(bracket - input->window.data) : 0;
}

static void refuse(XmlParser *parser, const char *limit) {
    parser->refusal = limit;
    parser->stopped = true;
}

// libxml2 stands before the ">" or "/>". If neither follows, it is about to report that.
static bool open_element(XmlParser *parser, const char *prefix, const char *name) {
    const Input *input = parser->input;
    size_t end = position(parser);
    end += input->window.data[end] == '/';
    if (parser->stopped || input->window.data[end++] != '>') {
        return false;
    }
    if (parser->depth == MOST_NESTING) {
        refuse(parser, PAST_NESTING_LIMIT);
        return false;
    }
    size_t start = tag_start(parser, parser->last_tag_end, end);
    parser->last_tag_end = input->offset + end;
    // libxml2 keeps one copy of each name, and most elements are named as the last at their depth.
    XmlOpenElement *open = &parser->open[parser->depth];
    *open = (XmlOpenElement){parser->dropped + parser->elements.count,
                             prefix,
                             name,
                             open->name == name ? open->name_size : strlen(name),
                             {input->offset + start, parser->last_tag_end}};
    LIST_PUSH(&parser->elements,
              (XmlElement){.start = (uint32_t)start,
                           .content = (uint32_t)end,
                           .name_at = (uint16_t)(prefix ? strlen(prefix) + 2 : 1),
                           .name_size = (uint16_t)open->name_size,
                           .depth = (uint16_t)parser->depth++});
    return true;
}

// NULL if the element's start has left the window.
static XmlElement *close_element(XmlParser *parser, size_t content_end, size_t end) {
    uint64_t number = parser->open[--parser->depth].number;
    if (number < parser->dropped) {
        return NULL;
    }
    size_t index = number - parser->dropped;
    XmlElement *element = &parser->elements.items[index];
    element->content_end = (uint32_t)larger(content_end, element->content);
    element->end = (uint32_t)larger(end, element->content);
    element->descendants = (uint32_t)(parser->elements.count - index - 1);
    return element;
}

static bool begin_validation(XmlParser *parser, const xmlChar *uri, const xmlChar *root) {
    const char *fault = NULL;
    parser->validates =
        xml_validator_begin(parser->validator, xml_slice(uri), xml_slice(root), &fault);
    if (fault) {
        refuse(parser, fault);
    }
    return parser->validates;
}

// A prefix that is not declared does no harm, but libxml2 words an error for each use of it.
static void note_prefixes(Buffer *prefixes, const xmlChar **namespaces, size_t count) {
    for (size_t i = 0; i < count && prefixes->size < MOST_PREFIX_BYTES; i++) {
        const char *prefix = (const char *)namespaces[2 * i];
        size_t known = prefixes->size;
        if (prefix) {
            buffer_add_string(prefixes, " xmlns:");
            buffer_add_string(prefixes, prefix);
            buffer_add_string(prefixes, "='");
            bool is_new = slice_find(slice_head(buffer_slice(prefixes), known),
                                     buffer_string(prefixes) + known) == NOT_FOUND;
            if (is_new) {
                buffer_format(prefixes, "urn:%zu'", known);
            } else {
                prefixes->size = known;
            }
        }
    }
}

static void on_start(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes) {
    XmlParser *parser = user;
    XmlValidator *validator = parser->validator;
    if (namespace_count > 0) {
        note_prefixes(&parser->prefixes, namespaces, (size_t)namespace_count);
    }
    if (parser->probe_at > 0 && parser->reopening == 0 &&
        offset_in_file(parser) > parser->probe_at) {
        parser->met_probe =
            !parser->stopped && offset_in_file(parser) == parser->probe_at + strlen("<x");
        parser->stopped = true;
    } else if (parser->reopening > 0) {
        XmlOpenElement *open = &parser->open[parser->depth - parser->reopening--];
        open->prefix = (const char *)prefix;
        open->name = (const char *)name;
        open->name_size = strlen(open->name);
    } else if (open_element(parser, (const char *)prefix, (const char *)name) &&
               parser->validates) {
        validator->element = validator->tag = parser->open[parser->depth - 1].tag;
        if (parser->depth > 1 || begin_validation(parser, uri, name)) {
            validator->events->startElementNs(validator->state, name, prefix, uri, namespace_count,
                                              namespaces, attribute_count, defaulted_count,
                                              attributes);
        }
    }
}

static size_t end_tag_start(const XmlParser *parser, size_t end) {
    const XmlOpenElement *open = &parser->open[parser->depth - 1];
    size_t shortest = open->name_size + strlen("</>");
    bool is_shortest = end >= shortest && parser->input->window.data[end - shortest] == '<' &&
                       parser->input->window.data[end - shortest + 1] == '/';
    return is_shortest ? end - shortest : tag_start(parser, open->tag.start, end);
}

// libxml2 stands after the ">".
static void on_end(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    XmlParser *parser = user;
    if (parser->stopped) {
        return;
    }
    size_t end = position(parser);
    size_t start = end_tag_start(parser, end);
    const XmlElement *element = close_element(parser, start, end);
    parser->last_tag_end = parser->input->offset + end;
    XmlValidator *validator = parser->validator;
    if (parser->validates) {
        validator->element = parser->open[parser->depth].tag;
        validator->tag = element && element->descendants == 0
                             ? validator->element
                             : (Span){parser->input->offset + start, parser->last_tag_end};
        validator->events->endElementNs(validator->state, name, prefix, uri);
    }
}

static void on_text(void *user, const xmlChar *text, int size) {
    XmlParser *parser = user;
    if (parser->validates && !parser->stopped && parser->depth > 0) {
        parser->validator->element = parser->open[parser->depth - 1].tag;
        parser->validator->events->characters(parser->validator->state, text, size);
    }
}

static void on_doctype(void *user, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
    (void)name;
    XmlParser *parser = user;
    parser->in_doctype = true;
    parser->entities.has_unread_declarations = public_id || system_id;
}

// Default values of attributes are not in the text, so nothing reads them. libxml2 would add them
// all to every tag, and compare each with each.
static void on_doctype_end(void *user, const xmlChar *name, const xmlChar *public_id,
                           const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    XmlParser *parser = user;
    parser->in_doctype = false;
    xmlHashFree(parser->library->attsDefault, xmlHashDefaultDeallocator);
    parser->library->attsDefault = NULL;
}

static void on_declaration(void *user, const xmlChar *name, int type, const xmlChar *public_id,
                           const xmlChar *system_id, xmlChar *text) {
    (void)public_id, (void)system_id;
    XmlParser *parser = user;
    XmlEntities *entities = &parser->entities;
    parser->has_own_entities = true;
    if (type == XML_INTERNAL_PARAMETER_ENTITY || type == XML_EXTERNAL_PARAMETER_ENTITY) {
        entities->has_unread_declarations = true;
    } else {
        xml_entities_declare(entities, xml_slice(name), text ? xml_slice(text) : (Slice){0});
    }
}

// libxml2 never writes to these. It would hand over a copy of the declaration if `orig` were NULL.
static xmlEntity *stand_in(XmlParser *parser, const xmlChar *name, xmlEntityType type, Slice text) {
    union {
        const char *borrowed;
        xmlChar *given;
    } content = {text.data};
    parser->stand_in = (xmlEntity){.type = XML_ENTITY_DECL,
                                   .name = name,
                                   .etype = type,
                                   .content = content.given,
                                   .orig = content.given,
                                   .length = (int)text.size};
    return &parser->stand_in;
}

// The text of a predefined entity is passed on as it is, and not parsed again.
static xmlEntity *on_reference(void *user, const xmlChar *name) {
    XmlParser *parser = user;
    if (parser->in_doctype || parser->stopped) {
        return stand_in(parser, name, XML_INTERNAL_PREDEFINED_ENTITY, SLICE("_"));
    }
    const XmlEntity *entity = xml_entities_use(&parser->entities, xml_slice(name));
    if (parser->entities.refusal) {
        refuse(parser, parser->entities.refusal);
    }
    return entity ? stand_in(parser, name, XML_INTERNAL_PREDEFINED_ENTITY, entity->text) : NULL;
}

static xmlEntity *on_parameter_reference(void *user, const xmlChar *name) {
    XmlParser *parser = user;
    parser->has_own_entities = true;
    return stand_in(parser, name, XML_INTERNAL_PARAMETER_ENTITY, SLICE(" "));
}

// Lesser errors, such as a prefix that is not declared, leave the document readable.
static void on_error(void *user, LibraryError *error) {
    XmlParser *parser = user;
    if (error->code == XML_ERR_NO_MEMORY) {
        out_of_memory();
    }
    if (error->level == XML_ERR_FATAL && !parser->stopped) {
        Slice message = xml_error_message(error);
        Slice first_line = slice_take_line(&message);
        parser->fault.message = format_string("%.*s", SLICE_PRINTF(first_line));
        parser->fault.code = error->code;
        parser->fault.offset = parser->input->offset + position(parser);
        parser->stopped = true;
    }
}

static xmlSAXHandler events_of(const XmlParser *parser) {
    return (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = parser->validates ? on_text : NULL,
        .ignorableWhitespace = parser->validates ? on_text : NULL,
        .internalSubset = on_doctype,
        .externalSubset = on_doctype_end,
        .entityDecl = on_declaration,
        .getEntity = on_reference,
        .getParameterEntity = on_parameter_reference,
        .serror = on_error,
    };
}

static void set_library(XmlParser *parser, xmlParserCtxt *library) {
    parser->library = obtained(library);
    xmlCtxtUseOptions(parser->library, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    xmlSwitchEncoding(parser->library, XML_CHAR_ENCODING_UTF8);
}

static void make_library_parser(void *argument) {
    XmlParser *parser = argument;
    xmlSAXHandler events = events_of(parser);
    set_library(parser, xmlCreatePushParserCtxt(&events, parser, NULL, 0, NULL));
}

static void start_library(XmlParser *parser) {
    xml_library_work(make_library_parser, NULL, parser);
}

static void free_library(XmlParser *parser) {
    if (parser->library) {
        xmlFreeDoc(parser->library->myDoc); // made to hold entity declarations
        xmlFreeParserCtxt(parser->library);
    }
}

void xml_parser_start(XmlParser *parser, Input *input, uint64_t origin,
                      const XmlSchemaSet *schemas) {
    xml_library_start();
    parser->input = input;
    parser->origin = parser->fed = parser->last_tag_end = origin;
    parser->chunk_size = BATCH_BYTES;
    parser->validator = schemas ? xml_validator_new(schemas) : NULL;
    parser->validates = schemas != NULL;
    start_library(parser);
}

void xml_add_open_name(Buffer *out, const XmlOpenElement *open) {
    buffer_format(out, "%s%s%s", open->prefix ? open->prefix : "", open->prefix ? ":" : "",
                  open->name);
}

static void write_open_tags(Buffer *tags, const XmlParser *parser, size_t depth) {
    tags->size = 0;
    for (size_t i = 0; i < depth; i++) {
        buffer_add_byte(tags, '<');
        xml_add_open_name(tags, &parser->open[i]);
        buffer_add(tags, i == 0 ? buffer_slice(&parser->prefixes) : SLICE(""));
        buffer_add_byte(tags, '>');
    }
}

// Expects a new libxml2 to read these start tags, and to go on at `offset` inside them.
static void reopen(XmlParser *parser, const Buffer *tags, uint64_t offset, size_t depth) {
    parser->depth = parser->reopening = depth;
    parser->fed = parser->last_tag_end = offset;
    parser->origin = offset - tags->size;
}

// libxml2 cannot go on after a fault, so a new one is given the start tags of what is still open.
size_t xml_parser_resume(XmlParser *parser, uint64_t offset, size_t depth) {
    Buffer *tags = &parser->mended;
    write_open_tags(tags, parser, depth);
    for (size_t i = 0; i < MOST_NESTING && parser->open[i].name; i++) {
        parser->open[i].name = NULL;
    }
    free_library(parser);
    free(parser->fault.message);
    parser->fault.message = NULL;
    parser->stopped = parser->validates = parser->in_doctype = false;
    parser->chunk_size = FIRST_CHUNK_AFTER_FAULT;
    reopen(parser, tags, offset, depth);
    start_library(parser);
    xmlParseChunk(parser->library, buffer_string(tags), (int)tags->size, false);
    return tags->size;
}

// Invalid bytes have a rule of their own, and must not stop the parser or shift what follows.
static Slice mend(Buffer *mended, Slice text) {
    size_t invalid = utf8_find_invalid(text);
    if (invalid == NOT_FOUND) {
        return text;
    }
    mended->size = 0;
    for (; invalid != NOT_FOUND; invalid = utf8_find_invalid(text)) {
        buffer_add(mended, slice_head(text, invalid));
        buffer_add_byte(mended, '_');
        text = slice_from(text, invalid + 1);
    }
    buffer_add(mended, text);
    return buffer_slice(mended);
}

// A part is all at hand, so libxml2 may pull it, which saves it looking ahead for each tag's end.
typedef struct {
    XmlParser *parser;
    Slice texts[3];
    size_t current;
} Part;

static int pull(void *argument, char *out, int size) {
    Part *part = argument;
    size_t count = 0;
    while (count < (size_t)size && part->current < COUNT(part->texts) && !part->parser->stopped) {
        Slice *text = &part->texts[part->current];
        Slice some = slice_head(*text, (size_t)size - count);
        memcpy(out + count, some.data, some.size);
        count += some.size;
        *text = slice_from(*text, some.size);
        part->current += text->size == 0;
    }
    return (int)count;
}

static void parse_part(void *argument) {
    Part *part = argument;
    XmlParser *parser = part->parser;
    xmlSAXHandler events = events_of(parser);
    set_library(parser,
                xmlCreateIOParserCtxt(&events, parser, pull, NULL, part, XML_CHAR_ENCODING_NONE));
    xmlParseDocument(parser->library);
}

bool xml_parser_read_part(XmlParser *parser, Input *input, const XmlParser *whole, size_t depth) {
    Buffer tags = {0};
    write_open_tags(&tags, whole, depth);
    reopen(parser, &tags, input->offset, depth);
    parser->input = input;
    parser->dropped = depth;
    parser->probe_at = parser->entities.bytes_read = input->offset + input->window.size;
    parser->entities.has_unread_declarations = whole->entities.has_unread_declarations;
    Part part = {
        parser, {buffer_slice(&tags), mend(&parser->mended, input->window), SLICE(PROBE)}, 0};
    xml_library_work(parse_part, NULL, &part);
    buffer_free(&tags);
    return parser->met_probe && xmlDictSize(parser->library->dict) <= MOST_NAMES_IN_PART;
}

Slice xml_whole_characters(Slice text) {
    for (size_t back = 1; back < UTF8_LONGEST && back <= text.size; back++) {
        if ((text.data[text.size - back] & 0xC0) == 0xC0) {
            return slice_head(text, text.size - back);
        }
    }
    return text;
}

// libxml2 holds a start tag back until all of it has come.
static bool awaits_crowded_tag(const xmlParserCtxt *library) {
    const char *start = (const char *)library->input->cur;
    const char *end = (const char *)library->input->end;
    return library->instate == XML_PARSER_START_TAG &&
           scan_count(start, end, '=') > MOST_ATTRIBUTES;
}

// At an "&" it waits for a ";", however far away that is.
static bool awaits_in_vain(const xmlParserCtxt *library) {
    Slice held =
        slice_between((const char *)library->input->cur, (const char *)library->input->end);
    if (library->instate != XML_PARSER_CONTENT || !slice_skip(&held, "&")) {
        return false;
    }
    return scan_to(held.data, slice_end(held), ' ', '<', '\n') < slice_end(held);
}

static void refuse_if_oversized(XmlParser *parser) {
    const xmlParserCtxt *library = parser->library;
    if (parser->input->failure && parser->input->window.size > MOST_RECORD_BYTES) {
        refuse(parser, parser->input->failure);
    } else if (parser->elements.count > MOST_ELEMENTS) {
        refuse(parser, PAST_ELEMENT_LIMIT);
    } else if (awaits_crowded_tag(library)) {
        refuse(parser, PAST_ATTRIBUTE_LIMIT);
    } else if (xmlDictSize(library->dict) > MOST_NAMES) {
        refuse(parser, PAST_NAME_LIMIT);
    } else if (library->instate == XML_PARSER_DTD &&
               library->input->end - library->input->cur > MOST_DTD_BYTES) {
        refuse(parser, PAST_DTD_LIMIT);
    }
}

static bool feed(XmlParser *parser) {
    const Input *input = parser->input;
    Slice rest = slice_from(input->window, parser->fed - input->offset);
    size_t size = parser->chunk_size;
    bool is_last = input->ended && rest.size <= size;
    Slice chunk = is_last ? rest : xml_whole_characters(slice_head(rest, size));
    parser->chunk_size = smaller(2 * size, BATCH_BYTES);
    parser->fed += chunk.size;
    parser->entities.bytes_read = parser->fed;
    // After a failure the text stops for that reason, which is no fault in its syntax.
    xmlParseChunk(parser->library, mend(&parser->mended, chunk).data, (int)chunk.size,
                  is_last && !input->failure);
    if (!parser->stopped && awaits_in_vain(parser->library)) {
        xmlParseChunk(parser->library, "", 0, true);
    }
    if (!parser->stopped) {
        refuse_if_oversized(parser);
    }
    parser->stopped |= is_last;
    return rest.size > size;
}

static void feed_window(void *argument) {
    XmlParser *parser = argument;
    while (!parser->stopped && feed(parser)) {
    }
}

void xml_parser_advance(XmlParser *parser) {
    xml_library_work(feed_window, NULL, parser);
    size_t end = parser->last_tag_end - parser->input->offset;
    size_t depth = parser->depth;
    while (parser->stopped && parser->depth > 0) {
        XmlElement *element = close_element(parser, end, end);
        if (element) {
            element->cut = true;
        }
    }
    parser->depth = depth; // which elements were open explains the fault
}

void xml_parser_drop(XmlParser *parser, size_t count, size_t size) {
    parser->dropped += count;
    parser->elements.count -= count;
    for (size_t i = 0; i < parser->elements.count; i++) {
        XmlElement *element = &parser->elements.items[i];
        *element = element[count];
        element->start -= (uint32_t)size;
        element->content -= (uint32_t)size;
        if (element->end) {
            element->content_end -= (uint32_t)size;
            element->end -= (uint32_t)size;
        }
    }
}

void xml_parser_free(XmlParser *parser) {
    free_library(parser);
    xml_validator_free(parser->validator);
    xml_entities_free(&parser->entities);
    buffer_free(&parser->mended);
    buffer_free(&parser->prefixes);
    LIST_FREE(&parser->elements);
    free(parser->fault.message);
}
