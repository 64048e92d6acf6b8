// The sets of roles that several checks share, as lists for ROLES and ROLES_INIT.
#pragma once

#include "model/roles.h"

#define NAME_ROLES ROLE_PEOPLE, ROLE_PERSON, ROLE_GIVEN, ROLE_FAMILY, ROLE_ORGANISATION

// The work's own title, and then the names of whatever else a citation prints.
#define TITLE_ROLES ROLE_TITLE, ROLE_SUBTITLE
#define HEADING_ROLES TITLE_ROLES, ROLE_CONTAINER, ROLE_SERIES, ROLE_PUBLISHER

// All that holds words, as opposed to numbers and codes.
#define PROSE_ROLES                                                                                \
    NAME_ROLES, HEADING_ROLES, ROLE_KEYWORDS, ROLE_ABSTRACT, ROLE_NOTE, ROLE_CITATION, ROLE_TEXT

#define IDENTIFIER_ROLES                                                                           \
    ROLE_DOI, ROLE_ISBN, ROLE_ISSN, ROLE_STANDARD_NUMBER, ROLE_ISMN, ROLE_CODEN, ROLE_ORCID,       \
        ROLE_ROR, ROLE_ARXIV, ROLE_PMID, ROLE_PMCID, ROLE_URL

#define PAGE_ROLES ROLE_PAGES, ROLE_FIRST_PAGE, ROLE_LAST_PAGE

#define DATE_PART_ROLES ROLE_YEAR, ROLE_MONTH, ROLE_DAY
#define DATE_ROLES ROLE_DATE, DATE_PART_ROLES

// The records that describe a work in full, as a cited reference does not.
#define FULL_RECORD_ROLES ROLE_RECORD, ROLE_PARENT, ROLE_COMPONENT
