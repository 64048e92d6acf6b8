#include "parse/yaml/fault.h"

#include "base/utf8.h"

#define QUOTE_IT "put the value in quotation marks"

typedef struct {
    const char *problem; // a part of libyaml's words
    const char *context;
    const char *met; // the characters, one of which must stand at the problem; or NULL
    bool is_at_context;
    const char *message;
} Explanation;

// The first row that fits is taken.
static const Explanation EXPLANATIONS[] = {
    {"", "", "\t", false, "YAML is indented with spaces, and this is a tab"},
    {"mapping values are not allowed", "", NULL, false,
     "a value cannot hold \": \" as it stands; " QUOTE_IT
     ", or mend the indentation if this line is a field of its own"},
    {"cannot start any token", "", NULL, false,
     "a value cannot begin with this character; " QUOTE_IT},
    {"alphabetic or numeric", "", NULL, true,
     "\"*\" and \"&\" begin an alias or an anchor; if this is text, " QUOTE_IT},
    {"unknown escape", "", NULL, false,
     "between double quotation marks, a backslash begins an escape; double it, or use single "
     "marks"},
    {"hexdecimal", "", NULL, false,
     "between double quotation marks, a backslash begins an escape; double it, or use single "
     "marks"},
    {"unexpected", "quoted scalar", NULL, true, "this quotation mark is never closed"},
    {"expected ':'", "", NULL, true,
     "this is no field, which needs \": \" after its name; if it continues a value, indent it "
     "further"},
    {"',' or ']'", "", NULL, true,
     "this list is not closed by \"]\", or lacks a comma; if it is text, " QUOTE_IT},
    {"',' or '}'", "", NULL, true,
     "this \"{\" is not closed, or a comma is missing; if it is text, " QUOTE_IT},
    {"entries are not allowed", "", NULL, false,
     "a list cannot begin here; start it on a new line, or " QUOTE_IT},
};

static bool fits(const Explanation *row, const YamlFault *fault) {
    char met = slice_at(fault->text, fault->at);
    return strstr(fault->problem, row->problem) && strstr(fault->context, row->context) &&
           (!row->met || (met && strchr(row->met, met)));
}

static Slice character_at(Slice text, size_t at) {
    return utf8_head(slice_from(text, at), 1);
}

static bool starts_its_line(Slice text, size_t at) {
    while (at > 0 && text.data[at - 1] == ' ') {
        at--;
    }
    return at == 0 || text.data[at - 1] == '\n' || text.data[at - 1] == '\r';
}

const char *yaml_explain(const YamlFault *fault, Slice *source, Arena *arena) {
    for (const Explanation *row = EXPLANATIONS; row < EXPLANATIONS + COUNT(EXPLANATIONS); row++) {
        if (fits(row, fault)) {
            *source = character_at(fault->text, row->is_at_context ? fault->context_at : fault->at);
            return row->message;
        }
    }
    *source = character_at(fault->text, fault->at);
    if (!strstr(fault->context, "parsing a block")) {
        return arena_format(arena, "this is not valid YAML: %s", fault->problem);
    }
    return starts_its_line(fault->text, fault->at)
               ? "this line does not fit the indentation of the fields or items above it"
               : "the value has already ended here; close any quotation mark above, or put the "
                 "whole value in one pair of them";
}
