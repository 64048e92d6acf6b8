#include "model/consumer.h"

const Consumer CONSUMER_BIBTEX = {
    .name = "BibTeX",
    .dialect = "bibtex",
    .stops_at = "tex-unescaped tex-malformed link-missing",
    .ignores = "",
};

const Consumer CONSUMER_BIBER = {
    .name = "biber",
    .dialect = "biblatex",
    .minds_case = true,
    .stops_at = "tex-unescaped tex-malformed",
    .ignores = "",
};

const Consumer CONSUMER_PANDOC = {
    .name = "Pandoc",
    .lacks_aliases = true,
    .minds_case = true,
    .stops_at = "",
    .ignores = "",
    .special_signs = "%#$",
    .harm_of_signs = "makes Pandoc drop text",
};

const Consumer CONSUMER_TYPST = {
    .name = "Typst",
    .lacks_aliases = true,
    .minds_case = true,
    .stops_at = "tex-unescaped macro-undefined",
    .ignores = "tex-malformed",
    .reads_all = true,
    .special_signs = "$",
    .harm_of_signs = "stops Typst",
};

static bool is_listed(const Rule *rule, const char *names) {
    for (Slice rest = slice_of(names); rest.size > 0;) {
        if (slice_is(slice_split(&rest, ' '), rule->name)) {
            return true;
        }
    }
    return false;
}

Level consumer_level(const Consumer *consumer, const Rule *rule, Level usual) {
    return is_listed(rule, consumer->ignores)    ? LEVEL_OFF
           : is_listed(rule, consumer->stops_at) ? LEVEL_ERROR
                                                 : usual;
}
