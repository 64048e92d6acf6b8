#include "check/name/et_al.h"

#include "value/people.h"

static bool is_balanced(Slice text) {
    return scan_count(text.data, slice_end(text), '{') ==
           scan_count(text.data, slice_end(text), '}');
}

static Slice name_before(Slice name, Slice et_al) {
    Slice person = slice_head(name, name.size - et_al.size);
    while (is_space(slice_last(person)) || slice_last(person) == ',' || slice_last(person) == '~') {
        person.size--;
    }
    return person;
}

Slice check_et_al_in_list(const Context *context, const Field *field, Slice name) {
    Slice et_al = people_et_al(name);
    if (et_al.size == 0) {
        return name;
    }
    Finding *finding =
        report_value(context, RULE_NAME_ET_AL, field, et_al,
                     "%s is read as part of a name; write \"and others\"", quoted(context, et_al));
    Slice person = name_before(name, et_al);
    bool ends_list = slice_trim(value_after(field, name)).size == 0;
    if (ends_list && is_balanced(et_al) && is_balanced(person) && slice_last(person) != '\\' &&
        (person.size > 0 || slice_trim(value_before(field, name)).size > 0)) {
        fix_value(context, finding, FIX_SAFE, "Write \"and others\"", field,
                  slice_from(name, person.size),
                  person.size > 0 ? SLICE(" and others") : SLICE("others"));
    }
    return person;
}

Slice check_et_al_in_field(const Context *context, const Field *field) {
    Slice et_al = people_et_al(field->value);
    if (et_al.size == 0) {
        return field->value;
    }
    report_value(context, RULE_NAME_ET_AL, field, et_al,
                 "%s in %s is read as a name; list the people instead", quoted(context, et_al),
                 labelled(context, field));
    return name_before(field->value, et_al);
}
