// Drives libxml2's push parser over an input's window, and lists where each element stands in it.
// libxml2 decides what is well-formed; after a fault nothing more is listed until it resumes.
#pragma once

#include "input/input.h"
#include "model/limits.h"
#include "parse/xml/element.h"
#include "parse/xml/entities.h"
#include "parse/xml/validator.h"

typedef struct {
    uint64_t number;    // among all the elements of the file
    const char *prefix; // or NULL. libxml2 owns it, and the name
    const char *name;
    size_t name_size;
    Span tag;
} XmlOpenElement;

typedef struct {
    Input *input;
    xmlParserCtxt *library;
    XmlValidator *validator; // or NULL
    bool validates;          // it has a validator, and there has been no fault
    uint64_t origin;         // the offset of the first byte that libxml2 was given
    uint64_t fed;            // and of the first that it has not been given
    size_t chunk_size;       // how much it is given next
    size_t reopening;        // how many start tags it has yet to read that only restore its state
    Buffer mended;           // a stretch of text with stand-ins for its invalid bytes

    LIST(XmlElement) elements; // those that start in the window
    uint64_t dropped;          // how many came before them
    XmlOpenElement open[MOST_NESTING];
    size_t depth;
    uint64_t last_tag_end;
    Buffer prefixes; // attributes that declare the namespace prefixes met so far

    XmlEntities entities;
    xmlEntity stand_in; // what libxml2 is told that any entity is
    bool in_doctype;
    bool has_own_entities; // the DTD in the file declares or uses some
    uint64_t probe_at;     // the end of the part that it reads, or 0
    bool met_probe;

    bool stopped;
    const char *refusal; // the limit that stopped it
    struct {
        char *message; // libxml2's; NULL if the XML is well-formed so far
        int code;
        uint64_t offset;
    } fault;
} XmlParser;

// Begins at `origin`, which is in the window. `parser` must be zeroed, and must not move.
void xml_parser_start(XmlParser *parser, Input *input, uint64_t origin,
                      const XmlSchemaSet *schemas);

// Parses the rest of the window. Once it has stopped, every listed element has ended or is cut.
void xml_parser_advance(XmlParser *parser);

// Goes on after a fault at `offset`, which is in the window, inside the first `depth` of the
// elements that were open. Returns how many bytes it took to tell libxml2 of those.
size_t xml_parser_resume(XmlParser *parser, uint64_t offset, size_t depth);

// Lets a zeroed parser read the window as a part of a document, inside the first `depth` of the
// elements that are open in `whole`. That must have neither a validator nor entities of its own.
// Returns whether the part is sound and does not end in a tag, comment, reference or CDATA section.
bool xml_parser_read_part(XmlParser *parser, Input *input, const XmlParser *whole, size_t depth);

// Appends the element's name with its prefix.
void xml_add_open_name(Buffer *out, const XmlOpenElement *open);

// Leaves out a last character that may be incomplete.
Slice xml_whole_characters(Slice text);

// Forgets the first `count` elements, because the first `size` bytes are leaving the window.
void xml_parser_drop(XmlParser *parser, size_t count, size_t size);

void xml_parser_free(XmlParser *parser);
