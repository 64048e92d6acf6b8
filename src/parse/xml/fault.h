// Says where and why XML is not well-formed. libxml2 often stops some way past the cause, and words
// it differently in each release, so the common faults are read from the source.
#pragma once

#include "parse/xml/parser.h"

// Reports the parser's fault in the batch, which has its records and all the text that was parsed.
void xml_report_fault(const XmlParser *parser, Batch *batch);
