// The public registries: where each is, how often it may be asked, and what its replies look like.
#pragma once

typedef enum {
    SERVICE_CROSSREF,
    SERVICE_DOI_ORG,
    SERVICE_DATACITE,
    SERVICE_PUBMED,
    SERVICE_DBLP,
    SERVICE_OPENALEX,
    SERVICE_COUNT
} ServiceId;

typedef struct {
    const char *name;
    const char *silence; // the reason given for a citation that it left unchecked
    const char *host;
    double gap;          // seconds between requests, until its headers say otherwise
    const char *format;  // of its records; NULL for doi.org, which sends none
    const char *opening; // a pattern that the start of a reply matches, even of an empty one
    const char *contact; // the parameter for the user's address, if the User-Agent will not do
} Service;

extern const Service SERVICES[SERVICE_COUNT];

// What Crossref is asked to send. The rest, above all the references, is most of a record.
#define CROSSREF_FIELDS                                                                            \
    "DOI,type,title,subtitle,original-title,author,editor,container-title,short-container-title,"  \
    "event,publisher,ISBN,volume,issue,page,article-number,issued,published-print,"                \
    "published-online,created,relation,updated-by,update-to"
