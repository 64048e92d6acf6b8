#include "model/finding.h"

static const char *copy_text(Arena *arena, const char *text) {
    return arena_copy(arena, slice_of(text)).data;
}

static Fix *copy_fix(const Fix *fix, Arena *arena) {
    Fix *copy = ARENA_NEW(arena, Fix, 1);
    *copy = *fix;
    copy->title = copy_text(arena, fix->title);
    copy->edits = NULL;
    Edit **link = &copy->edits;
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        *link = ARENA_NEW(arena, Edit, 1);
        **link = (Edit){.place = edit->place, .text = arena_copy(arena, edit->text)};
        link = &(*link)->next;
    }
    return copy;
}

const Rule *rule_keep(const Rule *rule, Table *kept, Arena *arena) {
    Slice address = {(const char *)&rule, sizeof rule};
    Rule *copy = table_get(kept, address);
    if (!copy) {
        copy = ARENA_NEW(arena, Rule, 1);
        *copy = *rule;
        copy->name = copy_text(arena, rule->name);
        copy->summary = copy_text(arena, rule->summary);
        copy->help = copy_text(arena, rule->help);
        table_slot(kept, arena_copy(arena, address))->value = copy;
    }
    return copy;
}

Finding *finding_copy(const Finding *finding, Arena *arena) {
    Finding *copy = ARENA_NEW(arena, Finding, 1);
    *copy = *finding;
    copy->around = (Surroundings){0};
    copy->message = copy_text(arena, finding->message);
    Slice *texts[] = {&copy->record,       &copy->title,          &copy->field,
                      &copy->subject,      &copy->excerpt.before, &copy->excerpt.marked,
                      &copy->excerpt.after};
    for (size_t i = 0; i < COUNT(texts); i++) {
        *texts[i] = arena_copy(arena, *texts[i]);
    }
    Related **link = &copy->related;
    for (const Related *related = finding->related; related; related = related->next) {
        *link = ARENA_NEW(arena, Related, 1);
        **link = (Related){related->place, copy_text(arena, related->message), NULL};
        link = &(*link)->next;
    }
    copy->fix = finding->fix ? copy_fix(finding->fix, arena) : NULL;
    return copy;
}
