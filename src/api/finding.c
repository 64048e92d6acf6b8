// Reading a finding. A citevet_finding is a Finding, and a citevet_place a Place, by another name.
#include "api/citevet.h"

#include "model/finding.h"

static const Finding *finding_of(const citevet_finding *finding) {
    return (const Finding *)finding;
}

static const Place *place_of(const citevet_place *place) {
    return (const Place *)place;
}

static const char *unless_empty(Slice text) {
    return text.size > 0 ? text.data : NULL;
}

const char *citevet_finding_rule(const citevet_finding *finding) {
    return finding_of(finding)->rule->name;
}

const char *citevet_finding_severity(const citevet_finding *finding) {
    return level_name(finding_of(finding)->level);
}

const char *citevet_finding_message(const citevet_finding *finding) {
    return finding_of(finding)->message;
}

const char *citevet_finding_record(const citevet_finding *finding) {
    return unless_empty(finding_of(finding)->record);
}

const char *citevet_finding_field(const citevet_finding *finding) {
    return unless_empty(finding_of(finding)->field);
}

const char *citevet_finding_help(const citevet_finding *finding) {
    return finding_of(finding)->rule->help;
}

const citevet_place *citevet_finding_place(const citevet_finding *finding) {
    return (const citevet_place *)&finding_of(finding)->place;
}

const citevet_place *citevet_finding_related(const citevet_finding *finding, size_t index,
                                             const char **message) {
    const Related *related = finding_of(finding)->related;
    for (; related && index > 0; index--) {
        related = related->next;
    }
    if (message) {
        *message = related ? related->message : NULL;
    }
    return related ? (const citevet_place *)&related->place : NULL;
}

const char *citevet_finding_fix(const citevet_finding *finding) {
    const Fix *fix = finding_of(finding)->fix;
    return fix ? fix->title : NULL;
}

bool citevet_finding_fix_is_safe(const citevet_finding *finding) {
    const Fix *fix = finding_of(finding)->fix;
    return fix && fix->safety == FIX_SAFE;
}

const citevet_place *citevet_finding_edit(const citevet_finding *finding, size_t index,
                                          const char **text, size_t *size) {
    const Fix *fix = finding_of(finding)->fix;
    const Edit *edit = fix ? fix->edits : NULL;
    for (; edit && index > 0; index--) {
        edit = edit->next;
    }
    if (text) {
        *text = edit ? edit->text.data : NULL;
    }
    if (size) {
        *size = edit ? edit->text.size : 0;
    }
    return edit ? (const citevet_place *)&edit->place : NULL;
}

const char *citevet_place_path(const citevet_place *place) {
    return place_of(place)->path;
}

uint64_t citevet_place_line(const citevet_place *place) {
    return place_of(place)->start.line;
}

uint64_t citevet_place_column(const citevet_place *place) {
    return place_of(place)->start.column;
}

uint64_t citevet_place_end_line(const citevet_place *place) {
    return place_of(place)->end.line;
}

uint64_t citevet_place_end_column(const citevet_place *place) {
    return place_of(place)->end.column;
}

uint64_t citevet_place_offset(const citevet_place *place) {
    return place_of(place)->span.start;
}

uint64_t citevet_place_length(const citevet_place *place) {
    return place_of(place)->span.end - place_of(place)->span.start;
}
