#include "parse/yaml/value.h"

#include "parse/yaml/scalar.h"

static bool is_in_number(char c) {
    return is_digit(c) || c == '_';
}

static bool is_hex(char c) {
    return hex_value(c) >= 0;
}

static bool is_number(Slice text) {
    if (slice_starts(text, "0x") || slice_starts(text, "0o")) {
        return slice_all(slice_from(text, 2), is_hex);
    }
    text = slice_from(text, slice_starts(text, "-") || slice_starts(text, "+"));
    if (slice_is_folded(text, ".inf") || slice_is_folded(text, ".nan")) {
        return true;
    }
    size_t digits = is_digit(slice_at(text, 0)) ? slice_take_while(&text, is_in_number).size : 0;
    digits += slice_skip(&text, ".") ? slice_take_while(&text, is_digit).size : 0;
    if (slice_skip(&text, "e")) {
        return digits > 0 &&
               slice_all(slice_from(text, slice_starts(text, "-") || slice_starts(text, "+")),
                         is_digit);
    }
    return digits > 0 && text.size == 0;
}

bool yaml_is_bare_value(Slice text) {
    static const char *const WORDS[] = {"",     "~",    "null",  "Null",  "NULL", "true",
                                        "True", "TRUE", "false", "False", "FALSE"};
    for (size_t i = 0; i < COUNT(WORDS); i++) {
        if (slice_is(text, WORDS[i])) {
            return true;
        }
    }
    return is_number(text);
}

static bool is_punctuation(char c) {
    return c > ' ' && c <= '~' && !is_alphanumeric(c);
}

// In Markdown, "\_" is "_". Its backslash belongs to the same piece, so that no edit parts them.
static void add_markdown(Tree *tree, Slice text) {
    while (text.size > 0) {
        bool is_escape = text.data[0] == '\\' && is_punctuation(slice_at(text, 1));
        size_t next = slice_find_byte(slice_from(text, 1), '\\');
        Slice source = slice_head(text, is_escape ? 2 : next == NOT_FOUND ? text.size : next + 1);
        builder_add_text(&tree->builder, slice_from(source, is_escape),
                         batch_span(tree->batch, source), false);
        text = slice_from(text, source.size);
    }
}

static void add_stretches(Tree *tree, const YamlNode *scalar, bool is_markdown) {
    ScalarWalk walk = scalar_walk(scalar, scalar->value);
    for (Stretch stretch; scalar_take(&walk, &stretch);) {
        if (is_markdown && stretch.is_literal) {
            add_markdown(tree, stretch.source);
        } else if (!(is_markdown && slice_is(stretch.value, "\\") &&
                     is_punctuation(slice_at(walk.value, 0)) && slice_at(walk.value, 0) != '\\')) {
            builder_add_text(&tree->builder, stretch.value, batch_span(tree->batch, stretch.source),
                             false);
        }
    }
}

// The value is written elsewhere, so it is placed at the alias and cannot be edited.
static void move_to_alias(Tree *tree, Field *field, const YamlNode *alias) {
    field->span = batch_span(tree->batch, alias->source);
    field->flags |= FIELD_INDIRECT | FIELD_DERIVED;
    builder_begin_value(&tree->builder);
    builder_add_text(&tree->builder, field->value, field->span, true);
    builder_finish_value(&tree->builder, field);
}

void yaml_set_value(Tree *tree, Field *field, const YamlNode *scalar, const YamlNode *alias) {
    Slice content = scalar_content(scalar);
    bool is_markdown = format_has(tree->batch->format, HABIT_MARKDOWN) &&
                       slice_find_byte(scalar->value, '\\') != NOT_FOUND;
    field->span = batch_span(tree->batch, content);
    field->value = content;
    if (is_markdown || scalar->value.data != content.data) {
        builder_begin_value(&tree->builder);
        add_stretches(tree, scalar, is_markdown);
        builder_finish_value(&tree->builder, field);
    }
    if (scalar->style == STYLE_PLAIN && !scalar->has_tag && yaml_is_bare_value(scalar->value)) {
        field->flags |= FIELD_BARE;
        field->value.size = yaml_is_null(scalar) ? 0 : field->value.size;
    }
    if (alias) {
        move_to_alias(tree, field, alias);
    }
}

// `at` is where the source has been used up to, since pieces must keep its order.
static void add_json(Tree *tree, const YamlNode *node, bool is_aliased, uint64_t *at) {
    Builder *builder = &tree->builder;
    is_aliased |= node->kind == NODE_ALIAS;
    node = yaml_resolved(node);
    if (node->kind == NODE_SCALAR) {
        Slice quote = slice_all(node->value, is_digit) ? SLICE("") : SLICE("\"");
        Span span = is_aliased ? (Span){*at, *at} : batch_span(tree->batch, scalar_content(node));
        builder_add_text(builder, quote, (Span){span.start, span.start}, false);
        builder_add_text(builder, node->value, span, is_aliased);
        *at = span.end;
        builder_add_text(builder, quote, (Span){*at, *at}, false);
        return;
    }
    builder_add_text(builder, node->kind == NODE_LIST ? SLICE("[") : SLICE("{"), (Span){*at, *at},
                     false);
    EACH_NODE (item, node) {
        add_json(tree, item, is_aliased, at);
        builder_add_text(builder, item->next ? SLICE(", ") : SLICE(""), (Span){*at, *at}, false);
    }
    builder_add_text(builder, node->kind == NODE_LIST ? SLICE("]") : SLICE("}"), (Span){*at, *at},
                     false);
}

void yaml_set_raw_value(Tree *tree, Field *field, const YamlNode *node, const YamlNode *alias) {
    field->span = batch_span(tree->batch, (alias ? alias : node)->source);
    field->flags |= FIELD_BARE;
    uint64_t at = field->span.start;
    builder_begin_value(&tree->builder);
    add_json(tree, node, alias || field_has(field, TRAIT_UNKNOWN), &at);
    builder_finish_value(&tree->builder, field);
    if (alias) {
        move_to_alias(tree, field, alias);
    }
}
