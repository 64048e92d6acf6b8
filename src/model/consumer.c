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
    .strict_format = "csl-json",
    .refuses_for = "field-shape",
    .formats = ".json:csl-json .yaml:csl-yaml .yml:csl-yaml",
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
    .strict_format = "hayagriva",
    .refuses_for = "value-unknown duplicate-field field-missing field-shape",
    .formats = ".yaml:hayagriva .yml:hayagriva",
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

bool consumer_refuses_for(const Consumer *consumer, const Rule *rule) {
    return is_listed(rule, consumer->refuses_for);
}

Slice consumer_format_of(const Consumer *consumer, const char *path) {
    const char *dot = strrchr(path, '.');
    for (Slice rest = slice_of(dot && consumer->formats ? consumer->formats : ""); rest.size > 0;) {
        Slice format = slice_split(&rest, ' ');
        if (slice_is_folded(slice_split(&format, ':'), dot)) {
            return format;
        }
    }
    return SLICE("");
}
