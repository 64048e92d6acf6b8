// A new MARC field is a copy of its neighbour with another tag, indicators and subfields. So it is
// right in every serialisation, and in the file's own layout.
#include "parse/marc/assembler.h"
#include "parse/marc/edit.h"
#include "parse/surroundings.h"

// The data field that is copied.
typedef struct {
    const Batch *batch;
    const Field *group;
    const Field *subfield; // its first
    Slice source;
} Model;

static const Field *first_subfield(const Field *group) {
    EACH_MEMBER (member, group) {
        if (!(member->flags & FIELD_DERIVED)) {
            bool is_plain =
                member->value.size > 0 && !(member->flags & (FIELD_BARE | FIELD_UNSURE));
            return is_plain ? member : NULL;
        }
    }
    return NULL;
}

// The last data field whose tag is not above `tag`, or else the first.
static const Field *neighbour_of(const Record *record, Slice tag, const Field *leaving) {
    const Field *found = NULL;
    EACH_FIELD (field, record) {
        bool stays = !leaving || (leaving != field && field_group(leaving) != field);
        if (stays && first_subfield(field) && (!found || slice_compare(field->name, tag) <= 0)) {
            found = field;
        }
    }
    return found;
}

static bool is_json(const Model *model) {
    return slice_starts(model->source, "{") || slice_starts(model->source, "[");
}

static bool is_line(const Model *model) {
    return !is_json(model) && !slice_starts(model->source, "<");
}

static size_t offset_in(const Model *model, uint64_t at) {
    return at - model->group->whole.start;
}

static bool is_not_quote(char c) {
    return c != '"' && c != '\'';
}

// Where indicator 0 or 1 stands in the model's source, or NOT_FOUND.
static size_t indicator_offset(const Model *model, size_t index) {
    if (is_line(model)) {
        bool is_marcedit = slice_starts(model->source, "=");
        return index +
               (is_marcedit ? offset_in(model, model->subfield->whole.start) - 2 : MARC_TAG_SIZE);
    }
    // A row is ["245", "1", "0", …]; elsewhere the indicators have names.
    Slice rest = model->source;
    size_t quotes = 3 + 2 * index;
    if (!slice_starts(rest, "[")) {
        rest = slice_from(rest, slice_find(rest, index == 0 ? "ind1" : "ind2"));
        quotes = is_json(model) ? 2 : 1;
    }
    for (; quotes > 0; quotes--) {
        slice_take_while(&rest, is_not_quote);
        rest = slice_from(rest, 1);
    }
    bool is_one_character = is_not_quote(slice_at(rest, 0)) && !is_not_quote(slice_at(rest, 1));
    return is_one_character ? model->source.size - rest.size : NOT_FOUND;
}

// How the record spells a blank indicator.
static char blank_of(const Model *model, const Record *record) {
    if (slice_starts(model->source, "=")) {
        return '\\';
    }
    EACH_FIELD (field, record) {
        Slice source = batch_source(model->batch, field->whole);
        if (is_line(model) && !field->up && slice_at(source, MARC_TAG_SIZE + 1) == '_') {
            return '_';
        }
    }
    return ' ';
}

// Writes `name` over that of `field` in a copy of the model's source.
static bool rename_in(char *copy, const Model *model, const Field *field, Slice name) {
    Span span = field_name_span(field);
    if (!copy || field->name.size != name.size ||
        !slice_equals(batch_source(model->batch, span), field->name)) {
        return false;
    }
    memcpy(copy + offset_in(model, span.start), name.data, name.size);
    return true;
}

static bool set_indicators(char *copy, const Model *model, Slice indicators, char blank) {
    for (size_t i = 0; i < 2; i++) {
        size_t at = indicator_offset(model, i);
        if (at == NOT_FOUND) {
            return false;
        }
        copy[at] = (char)(indicators.data[i] == '#' ? blank : indicators.data[i]);
    }
    return true;
}

// Appends what stands between the item at `at` and another like it. Converters from XML to JSON
// write a list of one without its brackets, which leaves no room for a second.
static bool add_separator(const Model *model, uint64_t at, Buffer *out) {
    Slice space = space_before(model->batch, at);
    if (!is_json(model)) {
        buffer_add(out, space);
        return true;
    }
    bool is_airy = space.size == 0 && slice_find(model->source, "\", ") != NOT_FOUND;
    buffer_format(out, ",%.*s", SLICE_PRINTF(is_airy ? SLICE(" ") : space));
    char before = slice_last(without_trailing_space(text_before(model->batch, at)));
    return before == '[' || before == ',';
}

static bool add_subfields(char *copy, const Model *model, Slice subfields, Slice value,
                          Buffer *out) {
    const Field *like = model->subfield;
    bool possible = true;
    while (possible && subfields.size > 0) {
        Slice subfield = slice_split(&subfields, '$');
        Slice text = slice_from(subfield, 1);
        possible = rename_in(copy, model, like, slice_head(subfield, 1));
        buffer_add(out, slice_between(copy + offset_in(model, like->whole.start),
                                      copy + offset_in(model, like->span.start)));
        possible &= model->batch->editing->escape(model->batch, like, like->span,
                                                  slice_is(text, "%") ? value : text, out);
        buffer_add(out, batch_source(model->batch, (Span){like->span.end, like->whole.end}));
        if (subfields.size > 0 && !is_line(model)) {
            possible &= add_separator(model, like->whole.start, out);
        }
    }
    return possible;
}

static bool add_copy(const Model *model, const Record *record, const NewField *field, Buffer *out) {
    Slice subfields = field->path;
    Slice label = slice_split(&subfields, '$');
    Buffer copy = {0};
    buffer_add(&copy, model->source);
    bool possible =
        rename_in(copy.data, model, model->group, slice_head(label, MARC_TAG_SIZE)) &&
        set_indicators(copy.data, model, slice_from(label, MARC_TAG_SIZE), blank_of(model, record));
    const Field *last = model->group + model->group->descendants;
    Slice renamed = buffer_slice(&copy);
    buffer_add(out, slice_head(renamed, offset_in(model, model->subfield->whole.start)));
    possible = possible && add_subfields(copy.data, model, subfields, field->value, out);
    buffer_add(out, slice_from(renamed, offset_in(model, last->whole.end)));
    buffer_free(&copy);
    return possible;
}

// A line may begin with the record's number.
static bool add_field_separator(const Model *model, Buffer *out) {
    if (!is_line(model)) {
        return add_separator(model, model->group->whole.start, out);
    }
    Slice lead = line_up_to(model->batch, model->group->whole.start);
    buffer_add(out, lead);
    return lead.size > 0;
}

bool marc_insertion(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                    Buffer *out) {
    Slice tag = slice_head(field->path, MARC_TAG_SIZE);
    const Field *group = record->owner ? NULL : neighbour_of(record, tag, field->leaving);
    if (!group) {
        return false;
    }
    Model model = {batch, group, first_subfield(group), batch_source(batch, group->whole)};
    if (slice_compare(group->name, tag) > 0) {
        *at = group->whole.start;
        return add_copy(&model, record, field, out) && add_field_separator(&model, out);
    }
    *at = group->whole.end;
    return add_field_separator(&model, out) && add_copy(&model, record, field, out);
}
