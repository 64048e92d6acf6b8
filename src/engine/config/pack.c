#include "engine/config/pack.h"

#include "engine/config/names.h"

static const char *const PACK_KEYS[] = {"$schema", "name",  "description", "fields",
                                        "types",   "rules", NULL};
static const char *const RULE_KEYS[] = {"id",      "kind",   "field",      "fields",  "role",
                                        "pattern", "values", "severity",   "message", "help",
                                        "formats", "types",  "references", "each",    NULL};
static const char *const KIND_NAMES[] = {[HOUSE_REQUIRE] = "require",
                                         [HOUSE_FORBID] = "forbid",
                                         [HOUSE_PRESENT] = "present",
                                         [HOUSE_ONE_OF] = "one-of",
                                         NULL};

static Arena *arena_of(JsonNode node) {
    return &node.file->arena;
}

static JsonNode required_member(JsonNode rule, const char *name) {
    JsonNode member = json_member(rule, name);
    if (!member.value) {
        json_complain(rule, "this rule needs \"%s\"", name);
    }
    return member;
}

static bool is_id_character(char c) {
    return is_alphanumeric(c) || c == '-' || c == '_' || c == '.';
}

static const char *read_id(JsonNode node, Strings *taken) {
    const char *id = json_expect_string(node);
    if (!id) {
        return "";
    }
    if (!is_letter(id[0]) || !slice_all(slice_of(id), is_id_character)) {
        json_complain(node, "an id is letters, digits and hyphens, as in \"house-year\"");
    }
    const char *const *built_in = selector_names(arena_of(node), &(Strings){0});
    if (built_in[index_of_name(built_in, id)] || names_include(taken, slice_of(id))) {
        json_complain(node, "another rule or family is already called \"%s\"", id);
    }
    LIST_PUSH(taken, id);
    return id;
}

static void read_subject(JsonNode node, HouseRule *rule) {
    json_expect_strings(json_member(node, "field"), &rule->fields);
    json_expect_strings(json_member(node, "fields"), &rule->fields);
    for (JsonWalk walk = {.parent = json_member(node, "role")}; json_next_item(&walk);) {
        roles_add(&rule->roles,
                  (Role)json_expect_choice(walk.child, "role", role_names(arena_of(node)), 0));
    }
    if (rule->fields.count == 0 && roles_empty(rule->roles)) {
        json_complain(node, "this rule needs \"field\" or \"role\"");
    }
}

static void read_scope(JsonNode node, HouseRule *rule) {
    const char *const *formats = format_names(arena_of(node));
    for (JsonWalk walk = {.parent = json_member(node, "formats")}; json_next_item(&walk);) {
        LIST_PUSH(&rule->formats, formats[json_expect_choice(walk.child, "format", formats, 0)]);
    }
    json_expect_strings(json_member(node, "types"), &rule->types);
    JsonNode references = json_member(node, "references");
    if (references.value && !json_is_boolean(references.value)) {
        json_complain(references, "references must be true or false");
    }
    rule->references = json_is_true(references.value);
}

static void read_pattern(JsonNode node, HouseRule *rule) {
    rule->pattern_text = json_expect_string(node);
    char *fault = NULL;
    if (rule->pattern_text &&
        !(rule->pattern = pattern_compile(slice_of(rule->pattern_text), PATTERN_TEXT, &fault))) {
        json_complain(node, "bad pattern: %s", fault);
    }
    free(fault);
}

static void reject_member(JsonNode node, const char *name, HouseKind kind) {
    JsonNode member = json_member(node, name);
    if (member.value) {
        json_complain(member, "a \"%s\" rule takes no \"%s\"", KIND_NAMES[kind], name);
    }
}

static void read_test(JsonNode node, HouseRule *rule) {
    if (rule->kind == HOUSE_REQUIRE || rule->kind == HOUSE_FORBID) {
        read_pattern(required_member(node, "pattern"), rule);
    } else {
        reject_member(node, "pattern", rule->kind);
    }
    if (rule->kind != HOUSE_ONE_OF) {
        reject_member(node, "values", rule->kind);
    } else if (json_member(node, "fields").value && !json_member(node, "values").value) {
        rule->kind = HOUSE_PRESENT; // one of these fields, rather than one of these values
    } else {
        json_expect_strings(required_member(node, "values"), &rule->values);
    }
}

static void read_each(JsonNode node, HouseRule *rule) {
    if (rule->kind != HOUSE_PRESENT) {
        reject_member(node, "each", rule->kind);
    }
    rule->each = json_expect_string(json_member(node, "each"));
}

static HouseUse *new_use(Arena *arena, const HouseRule *rule) {
    HouseUse *use = ARENA_NEW(arena, HouseUse, 1);
    use->met_fields = ARENA_NEW(arena, atomic_bool, rule->fields.count);
    use->met_types = ARENA_NEW(arena, atomic_bool, rule->types.count);
    return use;
}

static void read_wording(JsonNode node, HouseRule *rule) {
    const char *demand = house_rule_demand(rule, arena_of(node));
    const char *help = json_expect_string(json_member(node, "help"));
    rule->message = json_expect_string(json_member(node, "message"));
    rule->rule.summary = rule->message ? rule->message : demand;
    rule->rule.help = arena_format(
        arena_of(node), "%s\n\n## What it checks\n\n%s\n%s%s%s", rule->rule.summary, demand,
        help ? "\n## Why it matters\n\n" : "", help ? help : "", help ? "\n" : "");
}

static void read_rule(JsonNode node, HouseRule *rule, Strings *taken) {
    json_expect_object(node, RULE_KEYS);
    rule->rule.name = read_id(required_member(node, "id"), taken);
    rule->kind =
        (HouseKind)json_expect_choice(required_member(node, "kind"), "kind", KIND_NAMES, 0);
    size_t severity = json_expect_choice(json_member(node, "severity"), "level",
                                         LEVEL_NAMES + LEVEL_NOTE, LEVEL_WARNING - LEVEL_NOTE);
    rule->rule.level = (Level)(LEVEL_NOTE + severity);
    read_subject(node, rule);
    read_scope(node, rule);
    read_test(node, rule);
    read_each(node, rule);
    if (!node.file->error) {
        rule->use = new_use(arena_of(node), rule);
        rule->source = node.text;
        read_wording(node, rule);
    }
}

Pack *pack_load(const char *path, const MemoryFiles *memory, Strings *taken) {
    Pack *pack = allocate_zeroed(1, sizeof *pack);
    JsonNode root = json_file_load(&pack->file, path, memory);
    if (json_expect_object(root, PACK_KEYS) && !json_is_array(json_member(root, "rules").value)) {
        json_complain(root, "a rule pack needs \"rules\", a list");
    }
    json_expect_strings(json_member(root, "fields"), &pack->fields);
    json_expect_strings(json_member(root, "types"), &pack->types);
    for (JsonWalk walk = {.parent = json_member(root, "rules")}; json_next_item(&walk);) {
        LIST_PUSH(&pack->rules, (HouseRule){0});
        read_rule(walk.child, &LIST_LAST(&pack->rules), taken);
    }
    return pack;
}

void pack_free(Pack *pack) {
    for (size_t i = 0; i < pack->rules.count; i++) {
        HouseRule *rule = &pack->rules.items[i];
        pattern_free(rule->pattern);
        LIST_FREE(&rule->fields);
        LIST_FREE(&rule->values);
        LIST_FREE(&rule->formats);
        LIST_FREE(&rule->types);
    }
    LIST_FREE(&pack->rules);
    LIST_FREE(&pack->fields);
    LIST_FREE(&pack->types);
    json_file_free(&pack->file);
    free(pack);
}
