#include "parse/marc/survey.h"

#include "model/batch.h"

enum { STATUS_AT = 5, TYPE_AT = 6, LEVEL_AT = 7, ENTRY_MAP_AT = 20 };

typedef struct {
    bool has_title;         // 245
    bool has_unimarc_title; // 200
    bool has_unimarc_codes; // 100 holds a date and codes where MARC 21 has a name
    bool not_literature;
} Signs;

static Slice subfield(const Field *field, const char *code) {
    EACH_MEMBER (member, field) {
        if (slice_is(member->name, code)) {
            return member->value;
        }
    }
    return SLICE("");
}

// Invenio keeps people, institutions and deleted records among its literature, by collection.
static void note_collection(const Field *field, const Format *format, MarcSurvey *survey,
                            Signs *signs) {
    const char *const *others = format_fact(format, "not-literature");
    EACH_MEMBER (member, field) {
        survey->deleted |= slice_is(member->value, "DELETED");
        for (const char *const *name = others; *name; name++) {
            signs->not_literature |= slice_is(member->value, *name);
        }
    }
}

bool marc_is_unimarc_codes(Slice subfield) {
    enum { DATE_SIZE = 8, FEWEST_CODES = 20 };
    return subfield.size >= FEWEST_CODES && slice_all(slice_head(subfield, DATE_SIZE), is_digit);
}

static void note_field(const Field *field, const Format *format, MarcSurvey *survey, Signs *signs) {
    Slice tag = field->name;
    if (slice_at(tag, 0) >= '3' && slice_at(tag, 0) <= '8') {
        return;
    }
    if (slice_is(tag, MARC_LEADER_TAG) && !survey->leader) {
        survey->leader = field;
    } else if (slice_is(tag, "008") && !survey->fixed_field) {
        survey->fixed_field = field;
    } else if (slice_is(tag, "100")) {
        signs->has_unimarc_codes = marc_is_unimarc_codes(subfield(field, "a"));
    } else if (slice_is(tag, "200")) {
        signs->has_unimarc_title = true;
    } else if (slice_is(tag, "245")) {
        signs->has_title = true;
    } else if (slice_is(tag, "980")) {
        note_collection(field, format, survey, signs);
    } else if (slice_is(tag, "DEL") || slice_is(tag, "STA")) {
        Slice status = subfield(field, "a");
        survey->deleted |= slice_is(status, "Y") || slice_is(status, "DELETED");
    }
}

static bool is_unimarc(Slice leader, const MarcSurvey *survey, const Signs *signs) {
    bool unimarc_leader = slice_is(slice_trim(slice_from(leader, ENTRY_MAP_AT)), "450");
    return !signs->has_title &&
           (signs->has_unimarc_codes ||
            (signs->has_unimarc_title && (unimarc_leader || !survey->fixed_field)));
}

// NULL for a bibliographic record.
static const char *other_type(Slice leader) {
    switch (slice_at(leader, TYPE_AT)) {
    case 'z':
        return "authority";
    case 'u':
    case 'v':
    case 'x':
    case 'y':
        return "holdings";
    case 'w':
        return "classification";
    case 'q':
        return "community";
    default:
        return NULL;
    }
}

static const char *bibliographic_type(Slice leader) {
    bool is_text = slice_at(leader, TYPE_AT) == 'a' || slice_at(leader, TYPE_AT) == 't';
    switch (slice_at(leader, LEVEL_AT)) {
    case 'a':
        return is_text ? "part" : "material";
    case 'b':
        return is_text ? "article" : "material";
    case 'm':
        return is_text ? "book" : "material";
    case 's':
    case 'i':
        return "serial";
    default:
        return leader.size > 0 ? "material" : "";
    }
}

MarcSurvey marc_survey(const Field *fields, size_t count, const Format *format) {
    MarcSurvey survey = {0};
    Signs signs = {0};
    for (size_t i = 0; i < count; i += fields[i].descendants + 1) {
        note_field(&fields[i], format, &survey, &signs);
    }
    Slice leader = survey.leader ? survey.leader->value : SLICE("");
    survey.is_unimarc = is_unimarc(leader, &survey, &signs);
    bool is_mab = !signs.has_title && slice_starts(slice_from(leader, TYPE_AT), "M2.0");
    survey.foreign = is_mab ? "MAB2" : NULL;
    const char *other = survey.foreign ? "foreign" : other_type(leader);
    if (!other && !survey.leader && signs.not_literature) {
        other = "authority";
    }
    survey.type = other ? other : bibliographic_type(leader);
    survey.bibliographic = !other;
    survey.deleted |= slice_at(leader, STATUS_AT) == 'd';
    return survey;
}
