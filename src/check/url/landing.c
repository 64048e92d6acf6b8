// Landing pages that no reader of the DOI can reach.
#include "check/check.h"
#include "value/doi.h"

static bool is_in_authority(char c) {
    return c != '/' && c != '?' && c != '#';
}

static Slice host_of(Slice url) {
    size_t scheme = slice_find(url, "://");
    if (scheme == NOT_FOUND) {
        return SLICE("");
    }
    url = slice_from(url, scheme + strlen("://"));
    Slice host = slice_take_while(&url, is_in_authority);
    size_t user = slice_find_byte(host, '@');
    host = slice_from(host, user == NOT_FOUND ? 0 : user + 1);
    return slice_starts(host, "[") ? slice_split(&host, ']') : slice_split(&host, ':');
}

static bool is_private_address(Slice host) {
    int64_t first = slice_number(slice_split(&host, '.'));
    int64_t second = slice_number(slice_split(&host, '.'));
    slice_split(&host, '.');
    return slice_number(host) >= 0 &&
           (first == 0 || first == 10 || first == 127 || (first == 169 && second == 254) ||
            (first == 172 && second >= 16 && second <= 31) || (first == 192 && second == 168));
}

static bool is_local(Slice host) {
    static const char *const ENDINGS[] = {".localhost", ".local", ".localdomain", ".internal",
                                          ".lan",       ".test",  ".invalid"};
    if (slice_starts(host, "[")) {
        return slice_is(host, "[::1");
    }
    for (size_t i = 0; i < COUNT(ENDINGS); i++) {
        if (slice_ends_folded(host, ENDINGS[i])) {
            return true;
        }
    }
    return host.size > 0 && (slice_find_byte(host, '.') == NOT_FOUND || is_private_address(host));
}

// A link to another DOI is how a withdrawn one is sent on.
static bool is_own_doi(const Record *record, Slice url) {
    WrittenDoi link = doi_split(url);
    const Field *own = link.form == DOI_LINK ? record_field(record, ROLE_DOI) : NULL;
    return own && slice_equals_folded(link.name, doi_split(own->value).name);
}

static void check_landing_page(const Context *context) {
    EACH_FIELD (field, context->record) {
        if (!field_has(field, TRAIT_LANDING_PAGE) || !is_usable(field)) {
            continue;
        }
        const char *fault = is_local(host_of(field->value))
                                ? "can be reached only from one computer or network"
                            : is_own_doi(context->record, field->value)
                                ? "is the DOI itself, which then leads in a circle"
                                : NULL;
        if (fault) {
            report_value(context, RULE_URL_LANDING, field, field->value, "landing page %s %s",
                         quoted(context, field->value), fault);
        }
    }
}

const Check CHECK_LANDING_PAGE = {
    .rules = RULE_LIST(RULE_URL_LANDING),
    .roles = ROLES_INIT(ROLE_URL),
    .habits = BIT(HABIT_REGISTRY),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_landing_page,
};
