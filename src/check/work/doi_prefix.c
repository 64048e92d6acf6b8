#include "check/work/doi_prefix.h"

#include "value/doi.h"
#include "value/word.h"

// Publishers whose papers the sources often list without a DOI, and the prefixes of any they have.
static const struct {
    const char *site;
    const char *prefixes;
} PUBLISHERS[] = {
    {"aaai.org", "10.1609"},
    {"ijcai.org", "10.24963"},
    {"jmlr.org", "10.1162"},
    {"mlr.press", ""},
    {"neurips.cc", "10.52202 10.7551"},
    {"nips.cc", "10.52202 10.7551"},
    {"openreview.net", "10.52202"},
    {"usenix.org", ""},
};

static Slice name_of(const Work *work) {
    return doi_split(slice_trim(work_text(work, PART_DOI))).name;
}

bool has_publishers_doi(const Work *work) {
    // arXiv, JSTOR, ACM's unregistered numbers, Zenodo, ResearchGate, SSRN, figshare, OSF, Research
    // Square, Preprints.org, ChemRxiv, TechRxiv, PsyArXiv and SocArXiv.
    static const char OF_COPIES[] =
        "10.48550 10.2307 10.5555 10.5281 10.13140 10.2139 10.6084 "
        "10.17605 10.21203 10.20944 10.26434 10.36227 10.31234 10.31235";
    Slice name = name_of(work);
    if (doi_prefix_size(name) == 0) {
        return false;
    }
    Slice prefix = slice_split(&name, '/');
    bool is_biorxiv = slice_is(prefix, "10.1101") && is_digit(slice_at(name, 0));
    return !is_biorxiv && !word_is_listed(prefix, OF_COPIES);
}

static bool is_at(Slice url, const char *site) {
    url = slice_from(url, slice_find(url, "//"));
    slice_skip(&url, "//");
    Slice host = slice_split(&url, '/');
    size_t size = strlen(site);
    return slice_ends_folded(host, site) &&
           (host.size == size || host.data[host.size - size - 1] == '.');
}

bool is_foreign_doi(const Work *cited, const Work *known) {
    Slice name = name_of(cited);
    Slice prefix = slice_split(&name, '/');
    for (size_t i = 0; i < COUNT(PUBLISHERS); i++) {
        if (is_at(work_text(known, PART_URL), PUBLISHERS[i].site)) {
            return !word_is_listed(prefix, PUBLISHERS[i].prefixes);
        }
    }
    return false;
}

// A DOI that is mistyped or made up has the right one's form. A publisher that changes its scheme,
// as many have from those with a page in angle brackets, keeps the old DOIs working.
bool may_be_alias(const Work *cited, const Work *known) {
    Slice a = name_of(cited);
    Slice b = name_of(known);
    if ((slice_find_byte(a, '<') == NOT_FOUND) != (slice_find_byte(b, '<') == NOT_FOUND)) {
        return true;
    }
    return slice_equals(slice_split(&a, '/'), slice_split(&b, '/')) &&
           abs((int)a.size - (int)b.size) > 1 &&
           slice_equals_folded(slice_head(a, 1), slice_head(b, 1));
}
