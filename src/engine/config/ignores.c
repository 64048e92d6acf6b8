#include "engine/config/ignores.h"

#include "base/buffer.h"

static IgnoreGroup *group_of(Ignores *ignores, const Strings *paths) {
    Buffer key = {0};
    for (size_t i = 0; i < paths->count; i++) {
        buffer_add_string(&key, paths->items[i]);
        buffer_add_byte(&key, '\0');
    }
    TableSlot *slot =
        table_slot(&ignores->group_of_paths, arena_copy(&ignores->arena, buffer_slice(&key)));
    buffer_free(&key);
    if (!slot->value) {
        IgnoreGroup *group = slot->value = ARENA_NEW(&ignores->arena, IgnoreGroup, 1);
        group->by_record.folded = true;
        const Strings everywhere = {(const char *[]){"**"}, 1, 1};
        path_patterns_add(&ignores->paths, paths->count > 0 ? paths : &everywhere,
                          ignores->groups.count);
        LIST_PUSH(&ignores->groups, group);
    }
    return slot->value;
}

static IgnoreLink *link_before(Ignores *ignores, Ignore *ignore, IgnoreLink *next) {
    IgnoreLink *link = ARENA_NEW(&ignores->arena, IgnoreLink, 1);
    *link = (IgnoreLink){ignore, next};
    return link;
}

void ignores_add(Ignores *ignores, Ignore ignore) {
    Ignore *kept = ARENA_NEW(&ignores->arena, Ignore, 1);
    *kept = ignore;
    LIST_PUSH(&ignores->entries, kept);
    IgnoreGroup *group = group_of(ignores, &kept->paths);
    group->all = link_before(ignores, kept, group->all);
    if (kept->records.count == 0) {
        group->of_any_record = link_before(ignores, kept, group->of_any_record);
    }
    for (size_t i = 0; i < kept->records.count; i++) {
        TableSlot *slot = table_slot(&group->by_record, slice_of(kept->records.items[i]));
        slot->value = link_before(ignores, kept, slot->value);
    }
}

void ignores_free(Ignores *ignores) {
    for (size_t i = 0; i < ignores->entries.count; i++) {
        Ignore *ignore = ignores->entries.items[i];
        LIST_FREE(&ignore->paths);
        LIST_FREE(&ignore->records);
        LIST_FREE(&ignore->fields);
        LIST_FREE(&ignore->selectors);
    }
    for (size_t i = 0; i < ignores->groups.count; i++) {
        table_free(&ignores->groups.items[i]->by_record);
    }
    LIST_FREE(&ignores->entries);
    LIST_FREE(&ignores->groups);
    path_patterns_free(&ignores->paths);
    table_free(&ignores->group_of_paths);
    arena_free(&ignores->arena);
}
