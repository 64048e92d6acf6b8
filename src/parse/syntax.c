#include "parse/syntax.h"

extern const Syntax BIBTEX_SYNTAX;
extern const Syntax BIBITEM_SYNTAX;
extern const Syntax BIBLATEX_BBL_SYNTAX;
extern const Syntax YAML_SYNTAX;
extern const Syntax JSON_SYNTAX;
extern const Syntax XML_SYNTAX;
extern const Syntax TAGGED_SYNTAX;
extern const Syntax TABLE_SYNTAX;
extern const Syntax MARC_TEXT_SYNTAX;
extern const Syntax MARC_MRK_SYNTAX;
extern const Syntax MARC_ISO2709_SYNTAX;
extern const Syntax MARC_JSON_SYNTAX;
extern const Syntax MARC_XML_SYNTAX;

static const Syntax *const SYNTAXES[] = {
    &BIBTEX_SYNTAX,    &BIBITEM_SYNTAX,  &YAML_SYNTAX,         &BIBLATEX_BBL_SYNTAX,
    &JSON_SYNTAX,      &XML_SYNTAX,      &TAGGED_SYNTAX,       &TABLE_SYNTAX,
    &MARC_TEXT_SYNTAX, &MARC_MRK_SYNTAX, &MARC_ISO2709_SYNTAX, &MARC_JSON_SYNTAX,
    &MARC_XML_SYNTAX,
};

const Syntax *syntax_named(const char *name) {
    for (size_t i = 0; i < COUNT(SYNTAXES); i++) {
        if (strcmp(SYNTAXES[i]->name, name) == 0) {
            return SYNTAXES[i];
        }
    }
    return NULL;
}
