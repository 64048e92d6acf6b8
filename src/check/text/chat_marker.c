// The marks by which a chat program cites its sources, copied along with its answer.
#include "base/scan.h"
#include "check/check.h"
#include "check/faults.h"

enum { LONGEST_MARKER = 120 };

// A marker runs from its opening to the next closing, and must hold `inside`.
static const struct {
    const char *opening;
    const char *inside;
    const char *closing;
} MARKERS[] = {
    {":contentReference[", "oaicite", "}"},
    {"[oaicite:", "", "]"},
    {"[oai_citation:", "", "]"},
    {"[cite:", "", "]"},
    {"[cite_start", "", "]"},
    {"【", "†", "】"},
    {"\uE200", "turn", "\uE201"},
};

static size_t marker_size(Slice text) {
    text = slice_head(text, LONGEST_MARKER);
    for (size_t i = 0; i < COUNT(MARKERS); i++) {
        size_t end = text.data[0] == MARKERS[i].opening[0] && slice_starts(text, MARKERS[i].opening)
                         ? slice_find(text, MARKERS[i].closing)
                         : NOT_FOUND;
        if (end != NOT_FOUND &&
            (!MARKERS[i].inside[0] ||
             slice_find(slice_head(text, end), MARKERS[i].inside) != NOT_FOUND)) {
            return end + strlen(MARKERS[i].closing);
        }
    }
    return 0;
}

static void report_markers(const Faults *faults, const char *kind) {
    const Context *context = faults->context;
    Finding *finding =
        report_value(context, RULE_TEXT_CHAT_MARKER, faults->field, faults->first,
                     "%s in %s is %s; remove it, and check the reference against its source%s",
                     quoted(context, slice_trim(faults->first)), labelled(context, faults->field),
                     kind, faults_others(faults));
    faults_fix(faults, finding, "Remove the marker");
}

static bool check_text(const Context *context, const Field *field) {
    Faults faults = {.context = context, .field = field};
    const char *done = field->value.data;
    const char *end = slice_end(field->value);
    for (const char *at = done; (at = scan_to(at, end, '[', '\xE3', '\xEE')) < end;) {
        Slice before = slice_between(done, at);
        before.size -= slice_ends(before, ":contentReference") ? strlen(":contentReference") : 0;
        const char *start = slice_end(before);
        size_t size = marker_size(slice_between(start, end));
        at = size > 0 ? start + size : at + 1;
        if (size > 0) {
            faults_add(&faults, slice_between(start - (slice_last(before) == ' '), at), FIX_UNSAFE,
                       SLICE(""));
            done = at;
        }
    }
    if (faults.count > 0) {
        report_markers(&faults, "a chat program's citation marker");
    }
    return faults.count > 0 && !field_is_among(field, ROLES(PROSE_ROLES));
}

static bool is_marker_byte(char c) {
    return is_lower(c) || is_digit(c);
}

// "citeturn0search3" is what is left of a marker whose private characters were dropped.
static bool check_bare_marker(const Context *context, const Field *field) {
    Slice rest = slice_from(field->value, slice_find(field->value, "citeturn"));
    const char *start = rest.data;
    if (!slice_skip(&rest, "citeturn") || !is_digit(slice_at(rest, 0))) {
        return false;
    }
    slice_take_while(&rest, is_marker_byte);
    Faults faults = {.context = context, .field = field};
    start -= start > field->value.data && start[-1] == ' ';
    faults_add(&faults, slice_between(start, rest.data), FIX_UNSAFE, SLICE(""));
    report_markers(&faults, "a chat program's citation marker");
    return false;
}

static bool check_link(const Context *context, const Field *field) {
    static const char *const SOURCES[] = {"utm_source=chatgpt.com", "utm_source=openai",
                                          "utm_source=copilot.com", "utm_source=perplexity"};
    for (size_t i = 0; i < COUNT(SOURCES); i++) {
        Slice tag = slice_from(field->value, field->value.size - strlen(SOURCES[i]) - 1);
        if (slice_is(slice_from(tag, 1), SOURCES[i]) &&
            (tag.data[0] == '?' || tag.data[0] == '&')) {
            Faults faults = {.context = context, .field = field};
            faults_add(&faults, tag, FIX_UNSAFE, SLICE(""));
            report_markers(&faults, "what a chat program adds to its links");
        }
    }
    return false;
}

const Check CHECK_CHAT_MARKERS = {
    .rules = RULE_LIST(RULE_TEXT_CHAT_MARKER),
    .roles = ROLES_INIT(HEADING_ROLES, ROLE_PEOPLE, ROLE_NOTE, ROLE_DOI, ROLE_URL),
    .classes = HAS_DIGIT,
    .stage = STAGE_IDENTITY,
    .check_field = check_text,
};

const Check CHECK_CHAT_BARE_MARKER = {
    .rules = RULE_LIST(RULE_TEXT_CHAT_MARKER),
    .roles = ROLES_INIT(TITLE_ROLES, ROLE_NOTE),
    .classes = HAS_DIGIT,
    .check_field = check_bare_marker,
};

const Check CHECK_CHAT_LINK = {
    .rules = RULE_LIST(RULE_TEXT_CHAT_MARKER),
    .roles = ROLES_INIT(ROLE_URL),
    .classes = HAS_QUESTION,
    .check_field = check_link,
};
