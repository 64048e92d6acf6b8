#include "engine/checking.h"

#include "check/duplicate/records.h"
#include "check/house.h"
#include "check/run.h"

// About as many as stay in the processor's first cache.
enum { GROUP_FIELDS = 384 };

typedef struct {
    const Batch *whole;
    const Profile *profile;
    size_t first_stub; // its index, or the number of records
    Recall *recalls;   // one for each record, or NULL
    Batch *seats;
    size_t part_count;
} Checking;

// Records that wait to be checked together, with their numbers in the whole batch.
typedef struct {
    Batch *batch; // takes their findings
    Record *records[MOST_AT_ONCE];
    size_t indices[MOST_AT_ONCE];
    size_t count;
    size_t fields;
} Group;

static void note_who_passed(Recall *recalls, const Group *group, size_t first_finding) {
    const Batch *batch = group->batch;
    for (size_t i = 0; i < group->count; i++) {
        size_t next = first_finding;
        while (next < batch->findings.count && batch->findings.items[next]->around.record &&
               record_top(batch->findings.items[next]->around.record) != group->records[i]) {
            next++;
        }
        recalls[group->indices[i]].has_passed = next == batch->findings.count;
    }
}

static void check_house_rules(const Profile *profile, Batch *batch, const Record *record) {
    for (size_t i = 0; i < profile->house_rules.count; i++) {
        const HouseSetting *setting = &profile->house_rules.items[i];
        if (setting->level != LEVEL_OFF) {
            check_house_rule(&(Context){batch, record}, setting->rule, setting->level);
        }
    }
}

static void check_group(const Checking *checking, Group *group) {
    const Profile *profile = checking->profile;
    size_t earlier = group->batch->findings.count;
    check_several(profile->schedule, group->batch, group->records, group->count);
    if (checking->recalls) {
        note_who_passed(checking->recalls, group, earlier);
    }
    for (size_t i = 0; i < group->count; i++) {
        check_house_rules(profile, group->batch, group->records[i]);
        duplicates_prepare(group->batch, group->records[i],
                           profile->seeks_only_fixes && !checking->recalls);
    }
    group->count = group->fields = 0;
}

static void add_to_group(const Checking *checking, Group *group, size_t index) {
    Record *record = checking->whole->records.items[index];
    if (checking->recalls && checking->recalls[index].was_recalled) {
        check_house_rules(checking->profile, group->batch, record);
        return;
    }
    group->records[group->count] = record;
    group->indices[group->count++] = index;
    group->fields += record->field_count;
    // House rules too must see a record's targets as they are in its turn.
    if (group->count == MOST_AT_ONCE || group->fields > GROUP_FIELDS || record->links) {
        check_group(checking, group);
    }
}

// Checks mark a record's fields, and those that inherit from it, which makes it a stub, see the
// marks. So the stubs, and the records with links below the first of those, keep their order.
static bool must_keep_order(const Checking *checking, size_t index) {
    const Record *record = checking->whole->records.items[index];
    return index >= checking->first_stub && (record->stub || record->links);
}

static void check_part(void *argument, size_t part, size_t seat) {
    const Checking *checking = argument;
    size_t count = checking->whole->records.count;
    size_t size = count / checking->part_count + 1;
    Group group = {.batch = &checking->seats[seat]};
    for (size_t i = part * size; i < smaller((part + 1) * size, count); i++) {
        if (!must_keep_order(checking, i)) {
            add_to_group(checking, &group, i);
        }
    }
    check_group(checking, &group);
}

static void share_out(Checking *checking, Batch *batch, Crew *crew) {
    while (checking->first_stub < batch->records.count &&
           !batch->records.items[checking->first_stub]->stub) {
        checking->first_stub++;
    }
    checking->seats = ARENA_NEW(&batch->arena, Batch, crew->size);
    for (size_t i = 0; i < crew->size; i++) {
        checking->seats[i] = batch_lend(batch);
        checking->seats[i].ignores = batch->ignores; // which edits look at
    }
    crew_share(crew, check_part, checking, checking->part_count);
    for (size_t i = 0; i < crew->size; i++) {
        memset(&checking->seats[i].ignores, 0, sizeof batch->ignores);
        batch_take_over(batch, &checking->seats[i]);
    }
}

void check_records(Batch *batch, const Profile *profile, Crew *crew, Passed *passed) {
    Checking checking = {.whole = batch,
                         .profile = profile,
                         .recalls = passed ? passed_recall(passed, batch) : NULL,
                         .part_count = crew_parts(crew, batch->text.size)};
    bool is_shared = checking.part_count > 1;
    if (is_shared) {
        share_out(&checking, batch, crew);
    }
    Group group = {.batch = batch};
    for (size_t i = checking.first_stub; i < batch->records.count; i++) {
        if (!is_shared || must_keep_order(&checking, i)) {
            add_to_group(&checking, &group, i);
        }
    }
    check_group(&checking, &group);
    if (passed) {
        passed_add(passed, batch, checking.recalls);
    }
}
