#include "parse/bibtex/parser.h"

#include "base/utf8.h"

Finding *bib_report(const Parser *parser, RuleId rule, Slice source, const char *format, ...) {
    if (!rule_is_on(&parser->context, rule)) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&parser->batch->arena, format, arguments);
    va_end(arguments);
    Finding *finding =
        report_span(&parser->context, rule, NULL, batch_span(parser->batch, source), "%s", message);
    finding->field = parser->name;
    finding->subject = source;
    return finding;
}

static bool is_selector_byte(char c) {
    return is_alphanumeric(c) || c == '-' || c == '_';
}

static bool is_comment_lead(char c) {
    return c == '%' || is_space(c);
}

// "% citevet: ignore isbn, pages-style". Any words after the list are a reason.
static void note_ignores(Batch *batch, Slice comment) {
    slice_take_while(&comment, is_comment_lead);
    Slice whole = slice_trim(comment);
    if (!slice_skip(&comment, "citevet:")) {
        return;
    }
    comment = slice_trim(comment);
    Slice command = slice_take_while(&comment, is_selector_byte);
    bool whole_file = slice_is_folded(command, "ignore-file");
    if ((!whole_file && !slice_is_folded(command, "ignore")) ||
        !is_selector_byte(slice_at(slice_trim(comment), 0))) {
        // With no selector, it is there only to be reported.
        LIST_PUSH(&batch->ignores, (IgnoreComment){.span = batch_span(batch, whole)});
        return;
    }
    do {
        comment = slice_trim(comment);
        Slice selector = slice_take_while(&comment, is_selector_byte);
        if (selector.size > 0) {
            Span covers = {0, whole_file ? UINT64_MAX : 0};
            LIST_PUSH(&batch->ignores,
                      (IgnoreComment){selector, batch_span(batch, selector), covers});
        }
        comment = slice_trim(comment);
    } while (slice_skip(&comment, ","));
}

Slice bib_take_comment(Parser *parser) {
    Slice comment = slice_between(parser->at, bib_line_end(parser->at, parser->end));
    parser->at = slice_end(comment);
    note_ignores(parser->batch, comment);
    return comment;
}

void bib_place_ignores(Parser *parser, Span covered) {
    for (; parser->placed_ignores < parser->batch->ignores.count; parser->placed_ignores++) {
        IgnoreComment *ignore = &parser->batch->ignores.items[parser->placed_ignores];
        if (ignore->covers.end == 0) {
            ignore->covers = covered;
        }
    }
}

// Text pasted from a web page is often indented with no-break spaces.
static void skip_odd_spaces(Parser *parser) {
    Slice run = {parser->at, 0};
    while (bib_odd_space_size(parser->at) > 0) {
        run = slice_between(run.data, parser->at + bib_odd_space_size(parser->at));
        parser->at = bib_after_blanks(slice_end(run));
    }
    Slice rest = run;
    Finding *finding = bib_report(parser, RULE_TEXT_INVISIBLE, run,
                                  "U+%04X looks like a space but is read as part of a name, so "
                                  "what it touches is lost; write an ordinary space",
                                  (unsigned)utf8_take(&rest));
    size_t length = utf8_length(run);
    char *spaces = memset(arena_allocate(&parser->batch->arena, length), ' ', length);
    fix_source(&parser->context, finding, FIX_SAFE, "Write ordinary spaces",
               batch_span(parser->batch, run), (Slice){spaces, length});
}

void bib_skip_comments(Parser *parser) {
    for (bool reported = false;; parser->at = bib_after_spaces(parser->at)) {
        if (bib_odd_space_size(parser->at) > 0) {
            skip_odd_spaces(parser);
        } else if (*parser->at == '%') {
            Slice comment = bib_take_comment(parser);
            if (!reported && bib_is_fault(parser, BY_BIBTEX)) {
                bib_report(parser, RULE_SYNTAX_ERROR, comment,
                           "bibtex has no comments inside an entry, and loses the fields after "
                           "this %%; move the comment outside");
            }
            reported = true;
        } else {
            return;
        }
    }
}
