#include "parse/xml/fault.h"

#include "model/diagnose.h"
#include "os/memory.h"

#define PAST_MARKUP_LIMIT "a tag, comment or CDATA section is larger than libxml2's limit of 10 MB"

typedef struct {
    Context context;
    const XmlParser *parser;
    Slice before; // from the last whole tag to where libxml2 stopped
    Slice after;
    XmlCause *cause;
} Fault;

static void conclude(const Fault *fault, Slice source, const char *message) {
    *fault->cause =
        (XmlCause){.place = batch_span(fault->context.batch, source), .message = message};
}

static const char *worded(const Fault *fault, const char *format, ...) PRINTF_LIKE(2, 3);

static const char *worded(const Fault *fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&fault->context.batch->arena, format, arguments);
    va_end(arguments);
    return text;
}

static const XmlOpenElement *innermost(const Fault *fault) {
    return fault->parser->depth > 0 ? &fault->parser->open[fault->parser->depth - 1] : NULL;
}

static bool is_name_byte(char c) {
    return is_alphanumeric(c) || !is_ascii(c) || (c && strchr("#-_.:", c));
}

static Slice onward(const Fault *fault, const char *from) {
    return slice_between(from, slice_end(fault->after));
}

static bool explain_reference(const Fault *fault) {
    Slice before = fault->before;
    int code = fault->parser->fault.code;
    bool is_whole = code == XML_ERR_UNDECLARED_ENTITY || code == XML_ERR_INVALID_CHAR;
    before.size -= is_whole && slice_last(before) == ';';
    while (is_name_byte(slice_last(before))) {
        before.size--;
    }
    if (slice_last(before) != '&') {
        return false;
    }
    Slice reference = slice_between(slice_end(before) - 1, slice_end(fault->before));
    const char *text = shown(&fault->context, reference);
    if (slice_last(reference) != ';') {
        conclude(fault, slice_head(reference, 1),
                 "a bare \"&\" is not allowed in XML; write &amp;");
    } else if (code == XML_ERR_UNDECLARED_ENTITY) {
        conclude(fault, reference,
                 worded(fault, "entity %s is not declared; write the character itself", text));
    } else {
        conclude(fault, reference,
                 worded(fault, "%s is a character that XML does not allow", text));
    }
    return true;
}

static bool explain_end_tag(const Fault *fault) {
    const char *bracket = os_find_last_byte(fault->before.data, fault->before.size, '<');
    const XmlOpenElement *open = innermost(fault);
    if (fault->parser->fault.code != XML_ERR_TAG_NAME_MISMATCH || !bracket || !open) {
        return false;
    }
    Slice tag = slice_between(bracket, slice_end(fault->before));
    conclude(fault, tag,
             worded(fault, "%s does not match <%s>, which is still open",
                    shown(&fault->context, tag), open->name));
    fault->cause->opened = open->tag;
    return true;
}

static bool explain_character(const Fault *fault) {
    char byte = slice_at(fault->after, 0);
    if (fault->after.size > 0 && (unsigned char)byte < ' ' && !is_space(byte)) {
        conclude(fault, slice_head(fault->after, 1),
                 worded(fault, "control character U+%04X is not allowed in XML", (unsigned)byte));
        return true;
    }
    if (slice_last(fault->before) == '<' && fault->after.size > 0 && innermost(fault) &&
        fault->parser->fault.code == XML_ERR_NAME_REQUIRED) {
        conclude(fault, (Slice){fault->after.data - 1, 1},
                 "a bare \"<\" is not allowed in XML; write &lt;");
        return true;
    }
    return false;
}

// libxml2 stops at the next tag, which may be another record's, and so in another batch.
static bool explain_unclosed_tag(const Fault *fault) {
    const char *bracket = os_find_last_byte(fault->before.data, fault->before.size, '<');
    if (!bracket || slice_at(fault->after, 0) != '<') {
        return false;
    }
    Slice rest = slice_between(bracket + 1, slice_end(fault->before));
    if (slice_find_byte(rest, '>') != NOT_FOUND &&
        fault->parser->fault.code != XML_ERR_LT_IN_ATTRIBUTE) {
        return false;
    }
    slice_skip(&rest, "/");
    slice_take_while(&rest, is_name_byte);
    Slice tag = slice_between(bracket, rest.data);
    conclude(fault, tag,
             worded(fault, "the tag %s does not end before the next <; in a value, write &lt;",
                    shown(&fault->context, tag)));
    return true;
}

// The start of a tag, comment or CDATA section that runs to the end of the file, or NULL.
static const char *endless_markup(const Fault *fault) {
    Slice rest = onward(fault, fault->before.data);
    while ((rest = slice_from(rest, slice_find_byte(rest, '<'))).size > 0) {
        bool ends = false;
        Slice markup = xml_take_markup(&rest, &ends);
        if (!ends) {
            return markup.data;
        }
    }
    return NULL;
}

static bool explain_early_end(const Fault *fault) {
    int code = fault->parser->fault.code;
    const XmlOpenElement *open = innermost(fault);
    bool ran_out = fault->after.size == 0 || code == XML_ERR_DOCUMENT_END ||
                   code == XML_ERR_TAG_NOT_FINISHED || code == XML_ERR_CDATA_NOT_FINISHED;
    if (!open || !ran_out || !fault->parser->input->ended) {
        return false;
    }
    const char *markup = endless_markup(fault);
    if (markup && slice_starts(onward(fault, markup), "<!")) {
        conclude(fault, (Slice){markup, 2}, "this comment or CDATA section is never closed");
        return true;
    }
    Slice text = slice_trim(fault->context.batch->text);
    conclude(fault, slice_from(text, text.size - 1),
             worded(fault, "the file ends before <%s> is closed; was it cut short?", open->name));
    fault->cause->is_cut_off = true;
    return true;
}

static void explain_otherwise(const Fault *fault) {
    Slice place = utf8_head(fault->after, 1);
    if (place.size == 0) {
        Slice text = fault->context.batch->text;
        place = slice_from(text, text.size - 1);
    }
    bool has_root = fault->parser->dropped + fault->parser->elements.count > 0;
    const char *declaration = os_find_last_byte(fault->before.data, fault->before.size, '<');
    if (fault->parser->fault.code == XML_ERR_HYPHEN_IN_COMMENT) {
        conclude(fault, place, "XML does not allow \"--\" inside a comment");
    } else if (fault->parser->fault.code == XML_ERR_DOCUMENT_END && has_root) {
        conclude(fault, place, XML_SECOND_ROOT);
    } else if (declaration && fault->parser->fault.code == XML_ERR_RESERVED_XML_NAME &&
               !innermost(fault) && has_root) {
        conclude(fault, (Slice){declaration, 1}, XML_SECOND_ROOT);
    } else {
        conclude(fault, place,
                 worded(fault, "the XML is not well-formed: %s",
                        shown(&fault->context, slice_of(fault->parser->fault.message))));
    }
}

XmlCause xml_explain_fault(const XmlParser *parser, Batch *batch) {
    size_t at = parser->fault.offset - batch->start;
    XmlCause cause = {0};
    Fault fault = {{batch, NULL},
                   parser,
                   slice_part(batch->text, parser->last_tag_end - batch->start, at),
                   slice_from(batch->text, at),
                   &cause};
    if (explain_character(&fault) || explain_reference(&fault) || explain_end_tag(&fault) ||
        explain_unclosed_tag(&fault)) {
        return cause;
    }
    const char *message = parser->fault.message;
    if (strstr(message, "Huge input lookup") || strstr(message, "try XML_PARSE_HUGE")) {
        batch->failure = PAST_MARKUP_LIMIT;
    } else if (!explain_early_end(&fault)) {
        explain_otherwise(&fault);
    }
    return cause;
}
