#include "check/identifier/scheme.h"

#include "value/spelling.h"

static bool is_label_end(char c) {
    return c == ':' || is_space(c);
}

bool skip_label(Slice *text, const char *label) {
    Slice rest = *text;
    // MARC puts the source of a number in brackets, and OpenAIRE puts it in a path.
    const char *closer = slice_skip(&rest, "(")                                       ? ")"
                         : slice_skip(&rest, "info:eu-repo/semantics/altIdentifier/") ? "/"
                                                                                      : NULL;
    slice_skip(&rest, "urn:");
    if (!slice_skip(&rest, label) ||
        !(closer ? slice_skip(&rest, closer) : slice_take_while(&rest, is_label_end).size > 0)) {
        return false;
    }
    slice_take_while(&rest, is_space);
    *text = rest;
    return true;
}

bool skip_address(Slice *text, const Scheme *scheme) {
    Slice rest = *text;
    if (!slice_skip(&rest, "https://")) {
        slice_skip(&rest, "http://");
    }
    slice_skip(&rest, "www.");
    for (Slice addresses = slice_of(scheme->addresses); addresses.size > 0;) {
        Slice address = slice_split(&addresses, ' ');
        if (slice_equals_folded(slice_head(rest, address.size), address)) {
            *text = slice_from(rest, address.size);
            return true;
        }
    }
    return false;
}

void report_identifier(const Context *context, const Field *field, const Scheme *scheme, Slice text,
                       const char *fault) {
    report_value(context, scheme->rule, field, text, "%s %s %s", scheme->name,
                 quoted(context, text), fault);
}

static void report_fault(const Context *context, const Field *field, const Scheme *scheme,
                         Slice text, IdentifierFault fault) {
    if (fault.of_form) {
        report_identifier(context, field, scheme, text, fault.of_form);
        return;
    }
    report_value(context, scheme->rule, field, text,
                 "%s %s has check digit%s %s, but the rest of it gives %s", scheme->name,
                 shown(context, text), fault.given[1] ? "s" : "", fault.given, fault.right);
}

bool check_scheme(const Context *context, const Field *field, const Scheme *scheme, Slice text) {
    text = without_wrapping(text);
    Slice bare = text;
    skip_label(&bare, scheme->label);
    const char *start = bare.data;
    if (skip_address(&bare, scheme)) {
        Slice address = slice_between(start, bare.data);
        if (skip_address(&bare, scheme)) {
            Finding *finding =
                report_value(context, scheme->rule, field, text, "%s %s has its address twice",
                             scheme->name, quoted(context, text));
            fix_value(context, finding, FIX_SAFE, "Remove one address", field, address, SLICE(""));
            return true;
        }
        bare.size -= slice_last(bare) == '/';
    }
    IdentifierFault fault = scheme->fault_in(bare);
    if (is_faultless(fault)) {
        return false;
    }
    report_fault(context, field, scheme, text, fault);
    return true;
}
