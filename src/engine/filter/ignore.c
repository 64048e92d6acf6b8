#include "engine/filter/ignore.h"

#include "engine/config/levels.h"
#include "engine/config/names.h"

static size_t first_finding_from(const Batch *batch, size_t count, uint64_t offset) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (batch->findings.items[middle]->place.span.start < offset) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

// Looks at the first `count` findings, and turns off those that the comment covers.
static bool cover(Batch *batch, size_t count, const IgnoreComment *comment) {
    bool used = false;
    for (size_t i = first_finding_from(batch, count, comment->covers.start);
         i < count && batch->findings.items[i]->place.span.start < comment->covers.end; i++) {
        if (rule_matches(batch->findings.items[i]->rule, comment->selector)) {
            batch->findings.items[i]->level = LEVEL_OFF;
            used = true;
        }
    }
    return used;
}

// A comment that says again what the last one with its selector said is not applied again.
static bool is_used(Batch *batch, size_t count, const IgnoreComment *comment, Table *applied) {
    typedef struct {
        Span covers;
        bool used;
    } Applied;
    TableSlot *slot = table_slot(applied, comment->selector);
    Applied *last = slot->value;
    if (!last || last->covers.start != comment->covers.start ||
        last->covers.end != comment->covers.end) {
        last = slot->value = ARENA_NEW(&batch->arena, Applied, 1);
        *last = (Applied){comment->covers, cover(batch, count, comment)};
    }
    return last->used;
}

static void report_unused_comment(Batch *batch, const Profile *profile,
                                  const IgnoreComment *comment) {
    Context context = {batch, NULL};
    if (!rule_is_on(&context, RULE_IGNORE_UNUSED)) {
        return;
    }
    if (comment->selector.size == 0) {
        report_span(&context, RULE_IGNORE_UNUSED, NULL, comment->span,
                    "this comment ignores nothing; write \"citevet: ignore RULE\" or "
                    "\"citevet: ignore-file RULE\"");
        return;
    }
    Strings house_names = {0};
    for (size_t i = 0; i < profile->house_rules.count; i++) {
        LIST_PUSH(&house_names, profile->house_rules.items[i].rule->rule.name);
    }
    const char *const *known = selector_names(&batch->arena, &house_names);
    LIST_FREE(&house_names);
    const char *selector = shown(&context, comment->selector);
    if (!known[index_of_name(known, selector)]) {
        report_span(&context, RULE_IGNORE_UNUSED, NULL, comment->span, "%s",
                    describe_unknown(&batch->arena, "rule", selector, known));
    } else if (profile_runs(profile, comment->selector)) {
        report_span(&context, RULE_IGNORE_UNUSED, NULL, comment->span,
                    "there is no %s finding here to ignore; remove it", selector);
    }
}

static void drop_those_turned_off(Batch *batch) {
    size_t kept = 0;
    for (size_t i = 0; i < batch->findings.count; i++) {
        if (batch->findings.items[i]->level != LEVEL_OFF) {
            batch->findings.items[kept++] = batch->findings.items[i];
        }
    }
    batch->findings.count = kept;
}

void apply_ignore_comments(Batch *batch, const Profile *profile) {
    size_t count = batch->findings.count;
    Table of_entries = {0};
    Table of_file = {0};
    for (size_t i = 0; i < batch->ignores.count; i++) {
        const IgnoreComment *comment = &batch->ignores.items[i];
        Table *applied = comment->covers.end == UINT64_MAX ? &of_file : &of_entries;
        if (!is_used(batch, count, comment, applied)) {
            report_unused_comment(batch, profile, comment);
        }
    }
    table_free(&of_entries);
    table_free(&of_file);
    drop_those_turned_off(batch);
}

// "author" covers "author.family", and "020" covers "020$a".
static bool covers_field(const Strings *fields, Slice label) {
    for (size_t i = 0; i < fields->count; i++) {
        Slice rest = label;
        if (slice_skip(&rest, fields->items[i]) &&
            (rest.size == 0 || rest.data[0] == '.' || rest.data[0] == '$')) {
            return true;
        }
    }
    return fields->count == 0;
}

static void apply_each(const IgnoreLink *link, Finding *finding) {
    for (; link; link = link->next) {
        Ignore *ignore = link->ignore;
        if ((ignore->selectors.count == 0 || rule_is_among(finding->rule, &ignore->selectors)) &&
            covers_field(&ignore->fields, finding->field)) {
            finding->level = LEVEL_OFF;
            ignore->used = true;
        }
    }
}

// An ignore has had its chance only if one of its rules ran.
static bool is_tried(const Ignore *ignore, const Profile *profile) {
    bool runs = ignore->selectors.count == 0;
    for (size_t i = 0; i < ignore->selectors.count; i++) {
        runs |= profile_runs(profile, slice_of(ignore->selectors.items[i]));
    }
    return runs;
}

static void mark_as_tried(IgnoreGroup *group, const Profile *profile) {
    if (group->tried_with != &profile->settings) {
        group->tried_with = &profile->settings;
        for (const IgnoreLink *link = group->all; link; link = link->next) {
            link->ignore->tried = link->ignore->tried || is_tried(link->ignore, profile);
        }
    }
}

void apply_configured_ignores(Batch *batch, const Target *target) {
    const Profile *profile = target->profile;
    Config *config = profile->config;
    bool tracks_use = profile->settings.levels[RULE_IGNORE_UNUSED] != LEVEL_OFF;
    if (!config || (batch->findings.count == 0 && !tracks_use)) {
        return;
    }
    Ignores *ignores = &config->ignores;
    Numbers groups = config_matches(config, &ignores->paths, target->absolute, &batch->arena);
    for (size_t i = 0; i < groups.count; i++) {
        IgnoreGroup *group = ignores->groups.items[groups.items[i]];
        if (tracks_use) {
            mark_as_tried(group, profile);
        }
        for (size_t j = 0; j < batch->findings.count; j++) {
            Finding *finding = batch->findings.items[j];
            apply_each(group->of_any_record, finding);
            apply_each(table_get(&group->by_record, finding->record), finding);
        }
    }
    LIST_FREE(&groups);
    drop_those_turned_off(batch);
}

void report_unused_ignores(Batch *batch, const Profile *profile) {
    Config *config = profile->config;
    batch->path = config->file.path;
    batch->text = config->file.text;
    batch->start = config->file.start;
    batch->origin = (Position){1, 1};
    for (size_t i = 0; i < config->ignores.entries.count; i++) {
        Ignore *ignore = config->ignores.entries.items[i];
        Context context = {batch, NULL};
        if (ignore->tried && !ignore->used && rule_is_on(&context, RULE_IGNORE_UNUSED)) {
            report_span(&context, RULE_IGNORE_UNUSED, NULL, ignore->span,
                        "this ignore matches no finding in the files checked; remove it%s",
                        ignore->paths.count > 0 ? "" : ", or give it a \"path\"");
            ignore->tried = false;
        }
    }
}
