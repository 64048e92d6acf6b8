// The tree's depth is bounded, aliases included, and so is the recursion here.
#include "parse/yaml/fields.h"

#include "parse/yaml/scalar.h"
#include "parse/yaml/structure.h"
#include "parse/yaml/value.h"

static void read_node(Tree *tree, const Described *described);

static Context context_of(const Tree *tree) {
    const Builder *builder = &tree->builder;
    return (Context){tree->batch,
                     builder->open.count > 0 ? LIST_LAST(&builder->open).record : NULL};
}

static bool can_go_on(const Tree *tree) {
    return !tree->batch->failure && !(tree->builder.open.count > 0 && tree_is_full(tree));
}

static Described inside(const Described *outer, const YamlNode *node) {
    const YamlNode *alias = outer->alias ? outer->alias : node->kind == NODE_ALIAS ? node : NULL;
    return (Described){yaml_resolved(node), outer->spec, outer->name, NULL, alias, true};
}

static Described member_of(const Tree *tree, const Described *map, const YamlNode *node) {
    Described member = inside(map, node);
    member.key = map->alias ? NULL : node->key;
    member.name = yaml_resolved(node->key)->value;
    member.spec = tree_member(tree, map->spec, member.name);
    member.is_item = false;
    return member;
}

// Of the name and the value.
static Span whole_span(const Tree *tree, const Described *described) {
    Span span =
        batch_span(tree->batch, (described->alias ? described->alias : described->node)->source);
    span.start =
        described->key ? batch_span(tree->batch, described->key->source).start : span.start;
    return span;
}

static void place_field(const Tree *tree, Field *field, const Described *described) {
    field->flags |= FIELD_REPEAT_OK | (described->is_item ? FIELD_ITEM : 0);
    field->flags |= described->alias ? FIELD_INDIRECT | FIELD_DERIVED : 0;
    field->whole = whole_span(tree, described);
    // A name that is escaped or aliased cannot be edited.
    if (described->key && described->name.data != scalar_content(described->key).data) {
        field->flags |= FIELD_DERIVED;
    }
    field->name_at = described->key && described->key->style != STYLE_PLAIN;
}

static void add_value(Tree *tree, const Described *described) {
    Field *field = tree_add_value(tree, described->spec, described->name);
    place_field(tree, field, described);
    (described->node->kind == NODE_SCALAR ? yaml_set_value : yaml_set_raw_value)(
        tree, field, described->node, described->alias);
    field->flags |= described->node->is_unfinished ? FIELD_UNSURE : 0;
}

static bool is_merge(const Described *map, const YamlNode *member) {
    const FieldSpec *spec = spec_member(map->spec, SLICE("<<"), false);
    return slice_is(member->key->source, "<<") && (!spec || spec == map->spec->any_member);
}

static void read_unseen_members(Tree *tree, const Described *map, Table *seen);

// "<<: *name" brings in the members of another map, or of several, that this one lacks.
static void merge(Tree *tree, const Described *map, const YamlNode *node, Table *seen) {
    Described merged = inside(map, node);
    if (merged.node->kind == NODE_MAP) {
        read_unseen_members(tree, &merged, seen);
    }
    EACH_NODE (item, merged.node->kind == NODE_LIST ? merged.node : NULL) {
        merge(tree, &merged, item, seen);
    }
}

// `seen` is NULL if no map is merged into this one.
static void read_unseen_members(Tree *tree, const Described *map, Table *seen) {
    EACH_NODE (node, map->node) {
        Described member = member_of(tree, map, node);
        if (is_merge(map, node) || (seen && table_get(seen, member.name))) {
            continue;
        }
        if (seen) {
            table_slot(seen, member.name)->value = tree;
        }
        read_node(tree, &member);
    }
    EACH_NODE (node, seen ? map->node : NULL) {
        if (is_merge(map, node)) {
            merge(tree, map, node, seen);
        }
    }
}

static void read_members(Tree *tree, const Described *map) {
    Context context = context_of(tree);
    if (context.record) {
        yaml_check_names(&context, map);
    }
    Table seen = {0};
    read_unseen_members(tree, map, yaml_member(map->node, "<<") ? &seen : NULL);
    table_free(&seen);
}

// In "url: {value: …, date: …}", the value is the field's own and the date stands beside it.
static bool read_unwrapped(Tree *tree, const Described *map) {
    const YamlNode *main = NULL;
    EACH_NODE (node, map->node) {
        const FieldSpec *spec = member_of(tree, map, node).spec;
        main = !main && spec && spec_has(spec, TRAIT_MAIN) ? node : main;
    }
    EACH_NODE (node, main ? map->node : NULL) {
        Described member = member_of(tree, map, node);
        if (node == main) {
            member = (Described){member.node, map->spec, map->name, NULL, member.alias, false};
        }
        size_t index = tree->builder.fields.count;
        read_node(tree, &member);
        if (index < tree->builder.fields.count) {
            tree->builder.fields.items[index].flags |= FIELD_DERIVED;
        }
    }
    return main != NULL;
}

static void read_group(Tree *tree, const Described *map) {
    Span span = whole_span(tree, map);
    place_field(tree, tree_open_group(tree, map->spec, map->name, span.start), map);
    read_members(tree, map);
    tree_close_group(tree, span.end, !map->node->is_unfinished);
}

static void read_record(Tree *tree, const Described *map) {
    Span span = whole_span(tree, map);
    tree_open_record(tree, map->spec, span.start);
    const FieldSpec *key = spec_member(map->spec, SLICE("#key"), false);
    if (key && key != map->spec->any_member && map->key && map->key->kind == NODE_SCALAR) {
        add_value(tree, &(Described){.node = map->key, .spec = key, .name = SLICE("key")});
        LIST_LAST(&tree->builder.fields).flags = FIELD_DERIVED;
        Context context = context_of(tree);
        yaml_check_key(&context, map);
    }
    read_members(tree, map);
    if (!map->alias) {
        Context context = context_of(tree);
        yaml_check_nesting(&context, map->spec, map->node);
    }
    Record *record = tree_close_record(tree, span.end, !map->node->is_unfinished);
    if (record->id.size == 0 && (map->key || map->node->first)) {
        record->head.span = map->key || map->alias
                                ? yaml_head_span(tree->batch, map)
                                : batch_span(tree->batch, map->node->first->key->source);
    }
    if (!record->owner) {
        tree_keep(tree, record);
    } else if (!map->is_item) {
        record->id = map->name; // it is not one of the list, and has no number there
        record->number--;
    }
}

static void read_items(Tree *tree, const Described *list) {
    Context context = context_of(tree);
    Table earlier = {0};
    EACH_NODE (node, yaml_can_be_list(&context, list) ? list->node : NULL) {
        Described item = inside(list, node);
        if (can_go_on(tree) && yaml_is_new_item(&context, &item, &earlier)) {
            read_node(tree, &item);
        }
    }
    table_free(&earlier);
}

// A place that may be a record or hold some is an envelope if a member leads to records.
static bool holds_records(const Tree *tree, const Described *map) {
    EACH_NODE (node, spec_has(map->spec, TRAIT_ENVELOPE) ? map->node : NULL) {
        const FieldSpec *spec = node->key ? member_of(tree, map, node).spec : NULL;
        if (spec && tree_leads_to_records(spec)) {
            return true;
        }
    }
    return false;
}

static void read_envelope(Tree *tree, const Described *map) {
    EACH_NODE (node, map->node->kind == NODE_MAP ? map->node : NULL) {
        Described member = member_of(tree, map, node);
        if (member.spec && tree_leads_to_records(member.spec)) {
            read_node(tree, &member);
        }
    }
}

// A field that has no place here draws one finding, whatever it holds.
static bool is_one_value(const Described *described) {
    return described->node->kind == NODE_SCALAR || spec_has(described->spec, TRAIT_RAW) ||
           (spec_has(described->spec, TRAIT_UNKNOWN) && described->spec != &UNKNOWN_FIELD);
}

static void read_node(Tree *tree, const Described *described) {
    TreeStep step = can_go_on(tree) ? tree_step(described->spec) : TREE_SKIP;
    YamlKind kind = described->node->kind;
    Context context = context_of(tree);
    if (step == TREE_SKIP || (context.record && tree_leads_to_records(described->spec))) {
        return;
    }
    if (step == TREE_FIELD && is_one_value(described)) {
        add_value(tree, described);
    } else if (kind == NODE_LIST) {
        read_items(tree, described);
    } else if (step == TREE_FIELD) {
        if (!read_unwrapped(tree, described)) {
            read_group(tree, described);
        }
    } else if (kind == NODE_MAP && (step == TREE_ENVELOPE || holds_records(tree, described))) {
        read_envelope(tree, described);
    } else if (yaml_can_be_record(&context, described)) {
        read_record(tree, described);
    }
}

void yaml_read_records(Tree *tree, const YamlNode *document) {
    if (!document) {
        return;
    }
    read_node(tree, &(Described){.node = yaml_resolved(document),
                                 .spec = tree->batch->format->document,
                                 .name = SLICE("")});
}
