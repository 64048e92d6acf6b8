#include "engine/config/pack_review.h"

#include "base/nearest.h"

// The names that the descriptions know, and the one that is nearest to a name that they do not.
typedef struct {
    Nearest nearest;
    Table visited; // the specs, by address
    Arena arena;
} Search;

static void offer_fields(Search *search, const FieldSpec *spec) {
    if (!spec || table_get(&search->visited, (Slice){(const char *)&spec, sizeof(void *)})) {
        return;
    }
    Slice address = arena_copy(&search->arena, (Slice){(const char *)&spec, sizeof(void *)});
    table_slot(&search->visited, address)->value = search;
    Slice name = spec->name;
    slice_skip(&name, "@");
    if (name.size > 0) {
        nearest_offer(&search->nearest, name);
    }
    for (size_t i = 0; spec->members && i <= spec->member_mask; i++) {
        offer_fields(search, spec->members[i]);
    }
    offer_fields(search, spec->any_member);
    for (const FieldCase *each = spec->cases; each && each->spec; each++) {
        offer_fields(search, each->spec);
    }
}

static void offer_names(Search *search, const Format *format, bool is_type) {
    for (const TypeSpec *type = format->types; is_type && type->name.size > 0; type++) {
        nearest_offer(&search->nearest, type->name);
    }
    if (!is_type) {
        offer_fields(search, format->document);
    }
}

// `data` is NULL if no described name is near.
// Tables accept headings in many languages, and "titel" elsewhere is a slip.
static Slice nearest_described(const HouseRule *rule, Slice name, bool is_type) {
    Search search = {.nearest = {.typed = name, .distance = name.size > 7 ? 2 : 1}};
    for (const Format *const *format = FORMATS; *format; format++) {
        if (rule->use->met_table || strcmp((*format)->syntax, "table") != 0) {
            offer_names(&search, *format, is_type);
        }
        for (const Format *const *each = (*format)->dialects; each && *each; each++) {
            offer_names(&search, *each, is_type);
        }
    }
    table_free(&search.visited);
    arena_free(&search.arena);
    return search.nearest.best;
}

static bool is_marc_tag(Slice label) {
    Slice tag = slice_split(&label, '$');
    return tag.size == 3 && slice_all(tag, is_digit) && label.size <= 1;
}

static bool is_in_name(char c) {
    return c != '.' && c != '$';
}

// In JSON and XML a description lists only what is checked, so there a name that is unlike any is
// more likely real than wrong. So is a field that a rule forbids, which clean files do not have,
// and one of several alternatives.
static const char *fault_of_name(const HouseRule *rule, Slice name, bool is_type, Arena *arena) {
    Slice nearest = nearest_described(rule, name, is_type);
    bool may_be_real = rule->use->met_open_format || (!is_type && rule->kind == HOUSE_FORBID) ||
                       (is_type ? rule->types.count : rule->fields.count) > 1;
    if (nearest.data ? slice_equals_folded(nearest, name) : may_be_real) {
        return NULL;
    }
    const char *noun = is_type ? "type" : "field";
    const char *guess =
        nearest.data ? arena_format(arena, "did you mean \"%.*s\"? If", SLICE_PRINTF(nearest))
                     : "if";
    return arena_format(arena,
                        "no format and no record has the %s \"%.*s\"; %s it is your own, list "
                        "it under \"%ss\" at the top of the pack",
                        noun, SLICE_PRINTF(name), guess, noun);
}

static const char *fault_of_label(const HouseRule *rule, Slice label, Arena *arena) {
    const char *fault = NULL;
    for (Slice rest = is_marc_tag(label) ? SLICE("") : label; rest.size > 0 && !fault;) {
        fault = fault_of_name(rule, slice_take_while(&rest, is_in_name), false, arena);
        rest = slice_from(rest, 1);
    }
    return fault;
}

static bool is_declared(const Project *project, const Pack *pack, Slice name, bool is_type) {
    bool is_own = names_include(is_type ? &pack->types : &pack->fields, name);
    for (size_t i = 0; i < project->profiles.count; i++) {
        const Settings *settings = &project->profiles.items[i]->settings;
        is_own |= names_include(is_type ? &settings->types : &settings->fields, name);
    }
    return is_own;
}

static const char *fault_of_names(Project *project, const Pack *pack, const HouseRule *rule,
                                  bool is_type) {
    const Strings *names = is_type ? &rule->types : &rule->fields;
    const atomic_bool *met = is_type ? rule->use->met_types : rule->use->met_fields;
    const char *fault = NULL;
    for (size_t i = 0; i < names->count && !fault; i++) {
        Slice name = slice_of(names->items[i]);
        if (!met[i] && !is_declared(project, pack, name, is_type)) {
            fault = is_type ? fault_of_name(rule, name, true, &project->arena)
                            : fault_of_label(rule, name, &project->arena);
        }
    }
    return fault;
}

static bool is_on(const Project *project, const HouseRule *rule) {
    for (size_t i = 0; i < project->profiles.count; i++) {
        const Profile *profile = project->profiles.items[i];
        for (size_t j = 0; j < profile->house_rules.count; j++) {
            const HouseSetting *setting = &profile->house_rules.items[j];
            if (setting->rule == rule && setting->level != LEVEL_OFF) {
                return true;
            }
        }
    }
    return false;
}

static void review_rule(Project *project, Pack *pack, const HouseRule *rule, PackReview *review) {
    const HouseUse *use = rule->use;
    const char *fault = use->met_format ? fault_of_names(project, pack, rule, true) : NULL;
    if (!fault && use->met_format) {
        fault = fault_of_names(project, pack, rule, false);
    }
    if (fault) {
        const char *place = json_place((JsonNode){.file = &pack->file, .text = rule->source});
        LIST_PUSH(&review->refusals, arena_format(&project->arena, "%s: %s", place, fault));
    } else if (!use->applied && !names_include(&review->idle, slice_of(rule->rule.name))) {
        LIST_PUSH(&review->idle, rule->rule.name);
    }
}

static void review_packs(Project *project, Pack *const *packs, size_t count, PackReview *review) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < packs[i]->rules.count; j++) {
            if (is_on(project, &packs[i]->rules.items[j])) {
                review_rule(project, packs[i], &packs[i]->rules.items[j], review);
            }
        }
    }
}

PackReview packs_review(Project *project) {
    PackReview review = {0};
    review_packs(project, project->packs.items, project->packs.count, &review);
    for (size_t i = 0; i < project->configs.count; i++) {
        const Config *config = project->configs.items[i];
        review_packs(project, config->packs.items, config->packs.count, &review);
    }
    return review;
}
