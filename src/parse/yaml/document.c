// libyaml counts characters, and gives up on a file with one bad byte. So it is shown the text with
// a letter in place of each byte that is not plain ASCII, and values are restored from the source.
#include "parse/yaml/document.h"

#include "base/list.h"
#include "base/table.h"
#include "base/utf8.h"
#include "model/limits.h"
#include "os/library.h"
#include "parse/yaml/fault.h"
#include "parse/yaml/scalar.h"

const YamlNode *yaml_member(const YamlNode *map, const char *name) {
    EACH_NODE (member, map) {
        if (member->key && slice_is(yaml_resolved(member->key)->value, name)) {
            return yaml_resolved(member);
        }
    }
    return NULL;
}

bool yaml_is_null(const YamlNode *node) {
    node = yaml_resolved(node);
    return !node ||
           (node->kind == NODE_SCALAR && node->style == STYLE_PLAIN &&
            (node->value.size == 0 || slice_is(node->value, "~") || slice_is(node->value, "null") ||
             slice_is(node->value, "Null") || slice_is(node->value, "NULL")));
}

#ifdef YAML_0_LIBRARY
#include <yaml.h>

#define FUNCTIONS(X)                                                                               \
    X(start, yaml_parser_initialize)                                                               \
    X(set_input, yaml_parser_set_input)                                                            \
    X(parse, yaml_parser_parse)                                                                    \
    X(free_event, yaml_event_delete)                                                               \
    X(free_parser, yaml_parser_delete)
OS_LIBRARY(libyaml, YAML_0_LIBRARY, FUNCTIONS)

// A node with what it would amount to if its aliases were written out.
typedef struct {
    YamlNode *node;
    size_t aliased_bytes;
    size_t height;
} Measured;

typedef struct {
    Measured measured;
    Slice anchor;
    YamlNode *last;
    const YamlNode *key; // that waits for its value
} OpenNode;

typedef struct {
    Slice text;
    Slice unseen; // by libyaml
    Arena *arena;
    YamlFile file;
    LIST(OpenNode) open; // the first holds the documents
    Table anchors;       // a Measured for each name
    size_t aliased_bytes;
    size_t nodes;
    Buffer scratch;
} Loader;

static bool is_plain_ascii(char c) {
    return (c >= ' ' && c <= '~') || c == '\t' || c == '\n' || c == '\r';
}

static int show_text(void *user, unsigned char *out, size_t room, size_t *size) {
    Loader *loader = user;
    *size = smaller(room, loader->unseen.size);
    for (size_t i = 0; i < *size; i++) {
        out[i] =
            is_plain_ascii(loader->unseen.data[i]) ? (unsigned char)loader->unseen.data[i] : 'z';
    }
    loader->unseen = slice_from(loader->unseen, *size);
    return 1;
}

static const char *first_control(Slice text) {
    for (slice_take_while(&text, is_plain_ascii); text.size > 0;
         slice_take_while(&text, is_plain_ascii)) {
        const char *at = text.data;
        int32_t character = utf8_take(&text);
        if (character != UTF8_INVALID && character < 0xA0 && character != 0x85) {
            return at;
        }
    }
    return NULL;
}

static bool is_property_byte(char c) {
    return !is_space(c) && c != '[' && c != '{';
}

static Slice without_properties(Slice source, size_t count) {
    for (; count > 0; count--) {
        slice_take_while(&source, is_property_byte);
        for (slice_take_while(&source, is_space); slice_starts(source, "#");
             slice_take_while(&source, is_space)) {
            slice_take_line(&source);
        }
    }
    return source;
}

static YamlNode *new_node(Loader *loader, const yaml_event_t *event, YamlKind kind,
                          const yaml_char_t *anchor, const yaml_char_t *tag) {
    Slice source = slice_part(loader->text, event->start_mark.index, event->end_mark.index);
    YamlNode *node = ARENA_NEW(loader->arena, YamlNode, 1);
    *node = (YamlNode){.source = without_properties(source, (size_t) !!anchor + !!tag),
                       .value = SLICE(""),
                       .kind = kind,
                       .has_anchor = anchor != NULL,
                       .has_tag = tag != NULL};
    if (++loader->nodes > MOST_SMALL_FILE_VALUES) {
        loader->file.refusal = PAST_SMALL_FILE_LIMIT;
    }
    return node;
}

static Slice anchor_name(Loader *loader, const yaml_char_t *anchor) {
    return anchor ? arena_copy(loader->arena, slice_of((const char *)anchor)) : (Slice){0};
}

// Puts a complete node in the innermost open one.
static void add_node(Loader *loader, Measured added, Slice anchor) {
    OpenNode *outer = &LIST_LAST(&loader->open);
    YamlNode *node = added.node;
    if (anchor.size > 0) {
        Measured *kept = ARENA_NEW(loader->arena, Measured, 1);
        *kept = added;
        table_slot(&loader->anchors, anchor)->value = kept;
    }
    outer->measured.aliased_bytes += added.aliased_bytes;
    outer->measured.height = larger(outer->measured.height, added.height + 1);
    Slice *around = &outer->measured.node->source;
    if (slice_end(node->source) > slice_end(*around)) {
        *around = slice_between(around->data, slice_end(node->source));
    }
    if (outer->measured.node->kind == NODE_MAP && !outer->key) {
        outer->key = node;
        return;
    }
    node->key = outer->key;
    *(outer->last ? &outer->last->next : &outer->measured.node->first) = node;
    outer->last = node;
    outer->key = NULL;
}

static Slice restored(Loader *loader, const YamlNode *node, Slice shown) {
    loader->scratch.size = 0;
    ScalarWalk walk = scalar_walk(node, shown);
    for (Stretch stretch; scalar_take(&walk, &stretch);) {
        buffer_add(&loader->scratch, stretch.is_literal ? stretch.source : stretch.value);
    }
    Slice value = buffer_slice(&loader->scratch);
    return slice_equals(value, scalar_content(node)) ? scalar_content(node)
                                                     : arena_copy(loader->arena, value);
}

static void take_scalar(Loader *loader, const yaml_event_t *event) {
    static const YamlStyle STYLES[] = {[YAML_SINGLE_QUOTED_SCALAR_STYLE] = STYLE_SINGLE,
                                       [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = STYLE_DOUBLE,
                                       [YAML_LITERAL_SCALAR_STYLE] = STYLE_BLOCK,
                                       [YAML_FOLDED_SCALAR_STYLE] = STYLE_BLOCK};
    const yaml_char_t *anchor = event->data.scalar.anchor;
    YamlNode *node = new_node(loader, event, NODE_SCALAR, anchor, event->data.scalar.tag);
    Slice shown = {(const char *)event->data.scalar.value, event->data.scalar.length};
    node->style = STYLES[event->data.scalar.style];
    if (node->style == STYLE_BLOCK) {
        node->source = slice_trim(node->source);
        shown = slice_trim(shown);
    }
    if (node->source.size > MOST_VALUE_BYTES) {
        loader->file.refusal = PAST_VALUE_LIMIT;
        return;
    }
    node->value = restored(loader, node, shown);
    add_node(loader, (Measured){.node = node}, anchor_name(loader, anchor));
}

static void take_alias(Loader *loader, const yaml_event_t *event) {
    YamlNode *node = new_node(loader, event, NODE_ALIAS, NULL, NULL);
    const Measured *target =
        table_get(&loader->anchors, slice_of((const char *)event->data.alias.anchor));
    if (!target) {
        loader->file.fault = "\"*\" begins an alias, and no such anchor is complete before it; if "
                             "it is text, put the value in quotation marks";
        loader->file.fault_source = node->source;
        return;
    }
    node->first = target->node;
    size_t bytes = target->node->source.size + target->aliased_bytes;
    loader->aliased_bytes += bytes;
    if (loader->aliased_bytes > MOST_ALIASED_BYTES(loader->text.size)) {
        loader->file.refusal = PAST_ALIAS_LIMIT;
    } else if (loader->open.count + target->height > MOST_NESTING + 1) {
        loader->file.refusal = PAST_NESTING_LIMIT;
    }
    add_node(loader, (Measured){node, bytes, target->height}, (Slice){0});
}

static void open_node(Loader *loader, const yaml_event_t *event) {
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    const yaml_char_t *anchor =
        is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor;
    YamlNode *node =
        new_node(loader, event, is_map ? NODE_MAP : NODE_LIST, anchor,
                 is_map ? event->data.mapping_start.tag : event->data.sequence_start.tag);
    bool is_flow = is_map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                          : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    node->style = is_flow ? STYLE_PLAIN : STYLE_BLOCK;
    if (loader->open.count > MOST_NESTING) {
        loader->file.refusal = PAST_NESTING_LIMIT;
    }
    LIST_PUSH(&loader->open,
              (OpenNode){.measured = {node, 0, 1}, .anchor = anchor_name(loader, anchor)});
}

// `end` is NULL if a fault has cut it short.
static void close_node(Loader *loader, const yaml_event_t *end) {
    OpenNode closed = loader->open.items[--loader->open.count];
    YamlNode *node = closed.measured.node;
    node->is_unfinished = !end;
    if (end && end->end_mark.index > end->start_mark.index) {
        node->source = slice_between(node->source.data,
                                     slice_end(slice_head(loader->text, end->end_mark.index)));
    }
    add_node(loader, closed.measured, closed.anchor);
}

static void take_fault(Loader *loader, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        out_of_memory();
    }
    YamlFault fault = {.text = loader->text,
                       .problem = parser->problem,
                       .at = smaller(parser->problem_mark.index, loader->text.size),
                       .context = parser->context ? parser->context : "",
                       .context_at = smaller(parser->context_mark.index, loader->text.size)};
    loader->file.fault = yaml_explain(&fault, &loader->file.fault_source, loader->arena);
}

static void take_events(Loader *loader, yaml_parser_t *parser) {
    for (bool more = true; more && !loader->file.fault && !loader->file.refusal;) {
        yaml_event_t event;
        if (!libyaml.parse(parser, &event)) {
            take_fault(loader, parser);
            break;
        }
        if (event.type == YAML_SCALAR_EVENT) {
            take_scalar(loader, &event);
        } else if (event.type == YAML_ALIAS_EVENT) {
            take_alias(loader, &event);
        } else if (event.type == YAML_MAPPING_START_EVENT ||
                   event.type == YAML_SEQUENCE_START_EVENT) {
            open_node(loader, &event);
        } else if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT) {
            close_node(loader, &event);
        }
        more = event.type != YAML_STREAM_END_EVENT;
        libyaml.free_event(&event);
    }
    while (loader->open.count > 1) {
        close_node(loader, NULL);
    }
}

YamlFile yaml_load(Slice text, Arena *arena) {
    const char *refusal =
        text.size > MOST_SMALL_FILE_BYTES ? PAST_SMALL_FILE_LIMIT : libyaml_load();
    if (refusal) {
        return (YamlFile){.refusal = refusal};
    }
    slice_skip(&text, "\xEF\xBB\xBF");
    Loader loader = {.text = text, .unseen = text, .arena = arena};
    YamlNode documents = {.source = text, .kind = NODE_LIST};
    LIST_PUSH(&loader.open, (OpenNode){.measured = {.node = &documents}});
    yaml_parser_t parser;
    if (!libyaml.start(&parser)) {
        out_of_memory();
    }
    libyaml.set_input(&parser, show_text, &loader);
    take_events(&loader, &parser);
    libyaml.free_parser(&parser);
    LIST_FREE(&loader.open);
    table_free(&loader.anchors);
    buffer_free(&loader.scratch);
    loader.file.first = loader.file.refusal ? NULL : documents.first;
    loader.file.control = first_control(text);
    return loader.file;
}
#else
YamlFile yaml_load(Slice text, Arena *arena) {
    (void)text;
    (void)arena;
    return (YamlFile){.refusal = OS_LIBRARY_LEFT_OUT("libyaml")};
}
#endif
