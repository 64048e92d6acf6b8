// The state of reading one BibTeX file, which the files of this folder share.
#pragma once

#include "model/diagnose.h"
#include "parse/bibtex/token.h"
#include "parse/builder.h"

// The programs that read .bib files. They disagree on what is a mistake.
typedef enum { BY_BIBTEX = 1, BY_BIBER = 2, BY_BOTH = BY_BIBTEX | BY_BIBER } Programs;

// One operand of `#`.
typedef struct {
    Slice source;        // with its delimiters
    Slice text;          // without them; or what the macro stands for
    struct Macro *macro; // NULL in a string or number
    bool wrapped;        // the text holds a tab or a line end
} Part;

// A field whose whole value is one macro, in an entry that was read ahead.
typedef struct {
    struct Macro *macro;
    uint32_t field; // its index
    Role role;
} MacroField;

typedef LIST(MacroField) MacroFields;

// How a field has begun, up to its value: "title = ". A file spells these in few ways.
typedef struct {
    Slice text;
    size_t name_size;
    const FieldSpec *spec;
} FieldHead;

enum { FIELD_HEAD_BITS = 7 };

typedef struct {
    Batch *batch; // has the text, and takes all that is made from it
    const char *at;
    const char *end;
    Programs programs;       // those that the dialect stands for
    const FieldSpec *fields; // describes the fields of an entry
    struct Macros *macros;
    Builder builder;
    struct Ahead *ahead; // the entries that other threads have read for this parser
    // Set in a parser that reads ahead. It changes no macro, and gives up at an undefined one.
    MacroFields *macro_fields;

    // The entry or command being read.
    Context context;
    Slice head; // "@article{"
    char closer;
    Slice name;       // of the last field; empty before the first
    LIST(Part) parts; // of that field's value

    const char *next_head; // a string that runs past it may be one that is never closed
    const TypeSpec *last_type;
    FieldHead field_heads[1 << FIELD_HEAD_BITS]; // by a hash of their first bytes
    size_t expanded;                             // how many bytes have come from macros
    size_t most_expanded;
    size_t fields_read;
    size_t room; // for all the fields, entries and findings of the file
    size_t unclosed_comments;
    size_t placed_ignores; // how many of the batch's ignore comments know what they cover
} Parser;

// Whether it is a fault in this dialect to write what these programs cannot read.
static inline bool bib_is_fault(const Parser *parser, Programs failing) {
    return (failing & parser->programs) == parser->programs;
}

// The file is held whole, so what it may hold is limited by what it takes on disk.
// Past a limit, this sets the batch's failure.
static inline bool bib_has_room(Parser *parser) {
    Batch *batch = parser->batch;
    size_t open = parser->builder.fields.count;
    if (open > MOST_FIELDS) {
        batch->failure = PAST_FIELD_LIMIT;
    } else if (parser->fields_read + 4 * (batch->records.count + batch->findings.count) >
               parser->room) {
        batch->failure = PAST_DENSITY_LIMIT;
    }
    return !batch->failure;
}

static inline Span bib_span(const Parser *parser, const char *start, const char *end) {
    return batch_span(parser->batch, slice_between(start, end));
}

// Reports a fault in `source`, a slice of the file, as part of the current entry and field.
Finding *bib_report(const Parser *parser, RuleId rule, Slice source, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Moves past the comment that starts at the cursor, and notes the rules that it ignores.
Slice bib_take_comment(Parser *parser);

// Lets the ignore comments read since the last call cover this span.
void bib_place_ignores(Parser *parser, Span covered);

void bib_skip_comments(Parser *parser);

// Moves past what may stand between the tokens of an entry, and returns the byte after it.
static inline char bib_peek(Parser *parser) {
    parser->at = bib_after_spaces(parser->at);
    if (*parser->at == '%' || !is_ascii(*parser->at)) {
        bib_skip_comments(parser);
    }
    return *parser->at;
}

static inline Slice bib_take_name(Parser *parser) {
    const char *start = parser->at;
    parser->at = bib_name_end(start);
    return slice_between(start, parser->at);
}

// Moves past the "{" or "(" that ends the head which starts at `start`.
static inline void bib_take_head(Parser *parser, const char *start, const char *opener) {
    parser->at = opener + 1;
    parser->head = slice_between(start, parser->at);
    parser->closer = *opener == '{' ? '}' : ')';
}

// The source of the value that was read last, with its delimiters.
static inline Slice bib_value_source(const Parser *parser) {
    return slice_between(parser->parts.items[0].source.data,
                         slice_end(LIST_LAST(&parser->parts).source));
}
