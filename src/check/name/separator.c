#include "check/name/separator.h"

#include "value/name.h"
#include "value/people.h"

static const char *other_remedy(const Faults *joints, Slice name) {
    if (!joints->beyond_repair) {
        return "";
    }
    bool has_sign = classify_bytes(name) & (HAS_SEMICOLON | HAS_AMPERSAND);
    return has_sign ? ", or put an organisation in braces"
                    : ", or remove a comma, since the middle part is taken for a suffix";
}

void report_joints(const Faults *joints, Slice name) {
    const Context *context = joints->context;
    Finding *finding = report_value(context, RULE_NAME_SEPARATOR, joints->field, name,
                                    "%s is read as one person; join people with \"and\"%s",
                                    quoted(context, name), other_remedy(joints, name));
    faults_fix(joints, finding, "Join the names with \"and\"");
}

// Braces around a whole list make it one name, as they do an organisation.
bool check_braced_list(const Context *context, const Field *field) {
    Slice inside = tex_unwrap(field->value);
    Slice rest = inside;
    Slice first;
    Slice second;
    if (inside.size == field->value.size || !names_take(&rest, &first) ||
        !names_take(&rest, &second) || !people_is_plainly_one(first) ||
        !people_is_plainly_one(second)) {
        return false;
    }
    Finding *finding = report_value(context, RULE_NAME_SEPARATOR, field, field->value,
                                    "%s is read as one person; remove the braces around the list",
                                    quoted(context, field->value));
    fix_value(context, finding, FIX_UNSAFE, "Remove the braces", field, field->value, inside);
    return true;
}

bool check_several_people(const Context *context, const Field *field, Slice name) {
    if (!people_are_several(name)) {
        return false;
    }
    report_value(context, RULE_NAME_SEPARATOR, field, name,
                 "%s is read as one person; give each a field of their own", quoted(context, name));
    return true;
}
