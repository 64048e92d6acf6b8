#include "parse/yaml/structure.h"

#include "base/hash.h"
#include "base/nearest.h"
#include "base/utf8.h"
#include "parse/tree.h"
#include "parse/yaml/value.h"

Span yaml_head_span(const Batch *batch, const Described *described) {
    const YamlNode *named = described->alias ? described->alias : described->key;
    return batch_span(batch, named ? named->source : utf8_head(described->node->source, 1));
}

void yaml_check_names(const Context *context, const Described *map) {
    Table names = {0};
    EACH_NODE (member, map->alias ? NULL : map->node) {
        const YamlNode *key = yaml_resolved(member->key);
        TableSlot *slot = key->kind == NODE_SCALAR ? table_slot(&names, key->value) : NULL;
        if (slot && slot->value) {
            Finding *finding = report_span(context, RULE_DUPLICATE_FIELD, NULL,
                                           batch_span(context->batch, member->key->source),
                                           "%s is given twice; YAML allows a name once, and "
                                           "programs refuse the file or keep only the last",
                                           quoted(context, key->value));
            finding->field = key->value;
            relate(context, finding, *(const Span *)slot->value, "first given here");
        } else if (slot) {
            Span *first = ARENA_NEW(&context->batch->arena, Span, 1);
            *first = batch_span(context->batch, member->key->source);
            slot->value = first;
        }
    }
    table_free(&names);
}

static bool has_role(const FieldSpec *record, const YamlNode *map, Role role) {
    EACH_NODE (member, map->kind == NODE_MAP ? map : NULL) {
        const FieldSpec *spec = spec_member(record, yaml_resolved(member->key)->value, false);
        if (spec && spec->role == role) {
            return true;
        }
    }
    return false;
}

// "parnet" has a rule of its own.
static bool is_slip(const FieldSpec *outer, Slice name) {
    Nearest nearest = {.typed = name, .distance = 1};
    for (size_t i = 0; outer && outer->members && i <= outer->member_mask; i++) {
        if (outer->members[i]) {
            nearest_offer(&nearest, outer->members[i]->name);
        }
    }
    return name.size > strlen("date") && nearest.best.data;
}

// Records are either named by their keys, or are items that hold theirs.
static bool is_like_record(const FieldSpec *record, const YamlNode *node) {
    const FieldSpec *key = spec_member(record, SLICE("#key"), false);
    bool is_named = key && key != record->any_member;
    return (is_named ? node->key != NULL : !node->key && has_role(record, node, ROLE_KEY)) &&
           has_role(record, node, ROLE_TYPE) && has_role(record, node, ROLE_TITLE);
}

void yaml_check_nesting(const Context *context, const FieldSpec *outer, const YamlNode *node) {
    EACH_NODE (inner, node->kind == NODE_ALIAS ? NULL : node) {
        Slice name = inner->key ? yaml_resolved(inner->key)->value : SLICE("");
        const FieldSpec *spec = inner->key && outer ? spec_member(outer, name, false) : outer;
        spec = inner->key && outer && spec == outer->any_member ? NULL : spec;
        if (spec || !is_like_record(context->record->spec, inner) || is_slip(outer, name)) {
            yaml_check_nesting(context, spec, inner);
            continue;
        }
        const YamlNode *head = inner->key ? inner->key : inner->first->key;
        Finding *finding =
            report_span(context, RULE_FIELD_SHAPE, NULL, batch_span(context->batch, head->source),
                        "%s is indented as part of this entry, so it cannot be cited and is not "
                        "checked; if it is an entry, indent it as the others are",
                        inner->key ? quoted(context, name) : "another work");
        finding->field = name;
    }
}

void yaml_check_key(const Context *context, const Described *map) {
    const FieldSpec *member = spec_member(map->spec, map->name, false);
    if (member && spec_has(member, TRAIT_LOCAL) && !has_role(map->spec, map->node, ROLE_PERSON)) {
        Finding *finding =
            report_span(context, RULE_FIELD_SHAPE, NULL, yaml_head_span(context->batch, map),
                        "%s is not indented, so it is an entry of its own; indent it if it belongs "
                        "to the one above",
                        quoted(context, map->name));
        finding->field = map->name;
        finding->is_tolerated = true;
    }
}

static bool report_shape(const Context *context, const Described *described, const char *fault) {
    Finding *finding =
        report_span(context, RULE_FIELD_SHAPE, NULL, yaml_head_span(context->batch, described),
                    "%s%s %s", described->is_item ? "an item of " : "",
                    described->name.size > 0 ? shown(context, described->name) : "the file", fault);
    finding->field = described->name;
    return false;
}

static bool takes(const FieldSpec *spec, Form form) {
    for (const Constraint *const *each = spec->constraints; each && *each; each++) {
        if ((*each)->forms && !((*each)->forms & BIT(form))) {
            return false;
        }
    }
    return true;
}

static bool is_set(const FieldSpec *spec) {
    for (const Constraint *const *each = spec->constraints; each && *each; each++) {
        if ((*each)->is_set) {
            return true;
        }
    }
    return false;
}

bool yaml_can_be_record(const Context *context, const Described *described) {
    if (described->node->kind != NODE_MAP) {
        return report_shape(context, described,
                            "has no fields, but must describe a work with them");
    }
    if (!described->is_item && !takes(described->spec, FORM_OBJECT)) {
        report_shape(context, described, "must be a list; begin each work in it with \"- \"");
    }
    return true;
}

bool yaml_can_be_list(const Context *context, const Described *list) {
    bool is_empty = !list->node->first && !list->node->is_unfinished;
    if (tree_step(list->spec) != TREE_FIELD && !takes(list->spec, FORM_OBJECTS)) {
        report_shape(context, list,
                     "is a list, but must be the fields of one work, without \"- \"");
    } else if (is_empty && !takes(list->spec, FORM_TEXTS) && !takes(list->spec, FORM_OBJECTS)) {
        return report_shape(context, list, "is an empty list, but must be one value");
    } else if (is_set(list->spec) && (is_empty || list->is_item)) {
        return report_shape(context, list,
                            list->is_item ? "is itself a list"
                                          : "is an empty list; give it an item, or leave it out");
    }
    return true;
}

// The members of a map count in any order.
static uint64_t hash_node(const YamlNode *node) {
    node = yaml_resolved(node);
    bool is_bare =
        node->kind == NODE_SCALAR && node->style == STYLE_PLAIN && yaml_is_bare_value(node->value);
    uint64_t hash = hash_mix(hash_slice(node->value), 2 * (uint64_t)node->kind + is_bare);
    EACH_NODE (inner, node) {
        hash = inner->key ? hash + hash_mix(hash_node(inner->key), hash_node(inner))
                          : hash_mix(hash, hash_node(inner));
    }
    return hash;
}

bool yaml_is_new_item(const Context *context, const Described *item, Table *earlier) {
    if (!is_set(item->spec) || item->node->is_unfinished) {
        return true;
    }
    uint64_t *hash = ARENA_NEW(&context->batch->arena, uint64_t, 1);
    *hash = hash_node(item->node);
    TableSlot *slot = table_slot(earlier, (Slice){(const char *)hash, sizeof *hash});
    bool is_new = !slot->value;
    slot->value = hash;
    return is_new ||
           report_shape(context, item, "is the same as an earlier one, and each must differ");
}
