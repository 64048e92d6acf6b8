#include "model/roles.h"
#include "support.h"

START_TEST(a_set_holds_just_what_was_put_in) {
    for (Role member = 0; member < ROLE_COUNT; member++) {
        Roles set = {0};
        roles_add(&set, member);
        ck_assert(roles_equal(set, ROLES(member)));
        for (Role role = 0; role < ROLE_COUNT; role++) {
            ck_assert(roles_has(set, role) == (role == member));
            ck_assert(roles_has(ROLES_BUT(member), role) == (role != member));
            ck_assert(roles_meet(set, ROLES(role)) == (role == member));
        }
    }
}
END_TEST

START_TEST(lists_of_roles_combine_in_a_constant) {
#define ENDS ROLE_OTHER, ROLE_COUNT - 1
    static const Roles SET = ROLES_INIT(ENDS, ROLE_DOI);
    ck_assert(roles_equal(SET, roles_union(ROLES(ENDS), ROLES(ROLE_DOI))));
    ck_assert(roles_has(SET, ROLE_COUNT - 1) && !roles_has(SET, ROLE_ISBN));
}
END_TEST

RUN_TESTS(a_set_holds_just_what_was_put_in, lists_of_roles_combine_in_a_constant)
