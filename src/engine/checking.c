#include "engine/checking.h"

#include "check/duplicate/records.h"
#include "check/house.h"
#include "check/run.h"

typedef struct {
    const Batch *whole;
    const Profile *profile;
    size_t first_stub; // its index, or the number of records
    Batch *seats;
    size_t part_count;
} Checking;

static void check_fully(Batch *batch, Record *record, const Profile *profile) {
    check_record(profile->schedule, batch, record);
    for (size_t i = 0; i < profile->house_rules.count; i++) {
        const HouseSetting *setting = &profile->house_rules.items[i];
        if (setting->level != LEVEL_OFF) {
            check_house_rule(&(Context){batch, record}, setting->rule, setting->level);
        }
    }
    duplicates_prepare(batch, record, profile->seeks_only_fixes);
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
    for (size_t i = part * size; i < smaller((part + 1) * size, count); i++) {
        if (!must_keep_order(checking, i)) {
            check_fully(&checking->seats[seat], checking->whole->records.items[i],
                        checking->profile);
        }
    }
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

void check_records(Batch *batch, const Profile *profile, Crew *crew) {
    Checking checking = {
        .whole = batch, .profile = profile, .part_count = crew_parts(crew, batch->text.size)};
    bool is_shared = checking.part_count > 1;
    if (is_shared) {
        share_out(&checking, batch, crew);
    }
    for (size_t i = checking.first_stub; i < batch->records.count; i++) {
        if (!is_shared || must_keep_order(&checking, i)) {
            check_fully(batch, batch->records.items[i], profile);
        }
    }
}
