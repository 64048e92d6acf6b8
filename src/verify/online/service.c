#include "verify/online/service.h"

#include <stddef.h>

#define NAMED(name) name, name " did not answer"

const Service SERVICES[SERVICE_COUNT] = {
    [SERVICE_CROSSREF] = {NAMED("Crossref"), "api.crossref.org", 1.0, "crossref-json",
                          "\\A\\s*\\{(?s).*?\"message-type\"\\s*:\\s*\"work(-list)?\"", NULL},
    [SERVICE_DOI_ORG] = {NAMED("doi.org"), "doi.org", 0.2, NULL, "\\A\\s*\\[", NULL},
    [SERVICE_DATACITE] = {NAMED("DataCite"), "api.datacite.org", 0.6, "datacite-json",
                          "\\A\\s*\\{\\s*\"data\"\\s*:", NULL},
    [SERVICE_PUBMED] = {NAMED("PubMed"), "eutils.ncbi.nlm.nih.gov", 0.34, "pubmed-xml",
                        "\\A\\s*(<[?!][^>]*>\\s*)*<PubmedArticleSet\\s*"
                        "(/>|>\\s*<(/|Pubmed(Book)?Article\\b))",
                        "email"},
    [SERVICE_DBLP] = {NAMED("dblp"), "dblp.org", 1.0, "dblp-json",
                      "\\A\\s*\\{\\s*\"result\"\\s*:(?s).*?\"hits\"\\s*:", NULL},
    [SERVICE_OPENALEX] = {NAMED("OpenAlex"), "api.openalex.org", 0.1, "openalex-json",
                          "\\A\\s*\\{(?s).*?\"results\"\\s*:\\s*\\[", NULL},
};
