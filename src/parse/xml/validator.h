// One file's validation against a schema. The parser passes its events on, and what the schema
// refuses waits here until the records around it have been read. The caller owns an XmlValidator.
#pragma once

#include "model/batch.h"
#include "parse/xml/library.h"
#include "parse/xml/schema.h"

typedef struct {
    Span element;
    Span tag;
    char *message;
} XmlViolation;

typedef struct {
    xmlSAXHandler *events;
    void *state; // the first argument of each event

    // Set by the parser before each event: the element's start tag, and the tag that was read last.
    Span element;
    Span tag;

    const XmlSchemaSet *schemas;
    xmlSchemaValidCtxt *library;
    xmlSchemaSAXPlugPtr plug;
    LIST(XmlViolation) violations;
} XmlValidator;

XmlValidator *xml_validator_new(const XmlSchemaSet *schemas);

// Chooses the schema at the root element, before its event. If it returns false, no events may
// follow: no schema fits, which is a violation, or `*fault` says why none could be had.
bool xml_validator_begin(XmlValidator *validator, Slice namespace_name, Slice root,
                         const char **fault);

// Reports the violations that lie in the batch, which has its text and records.
void xml_validator_report(XmlValidator *validator, Batch *batch);

void xml_validator_free(XmlValidator *validator);
