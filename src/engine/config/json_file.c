#include "engine/config/json_file.h"

#include "base/path.h"
#include "engine/config/names.h"
#include "input/input.h"
#include "input/locate.h"
#include "os/file.h"
#include "parse/json/token.h"

enum { LARGEST_FILE = 64 << 20 };

static Slice take_value(JsonCursor *cursor) {
    json_peek(cursor);
    const char *start = cursor->at;
    json_skip_valid(cursor);
    return slice_between(start, cursor->at);
}

static const MemoryFile *saved_in_memory(const char *path, const MemoryFiles *memory) {
    Arena arena = {0};
    const MemoryFile *file = memory ? memory_files_find(memory, path_absolute(&arena, path)) : NULL;
    arena_free(&arena);
    return file && !file->is_unsaved ? file : NULL;
}

bool json_file_exists(const char *path, const MemoryFiles *memory) {
    return os_path_exists(path) || saved_in_memory(path, memory);
}

JsonNode json_file_load(JsonFile *file, const char *path, const MemoryFiles *memory) {
    *file = (JsonFile){.path = path};
    const MemoryFile *given = saved_in_memory(path, memory);
    Input *input = given ? input_open_memory(given->bytes, NULL) : input_open(path, NULL);
    input_fill(input, LARGEST_FILE);
    if (input->failure || !input->ended) {
        file->error = format_string("%s: %s", path,
                                    input->failure ? input->failure
                                                   : "it is larger than the limit of 64 MiB");
    }
    Slice text = file->text = arena_copy(&file->arena, input->window);
    file->start = input->offset;
    input_close(input);
    json_error_t fault;
    if (!file->error &&
        !(file->root = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &fault))) {
        file->error = format_string("%s:%d:%d: not valid JSON: %s", path, fault.line,
                                    fault.column > 0 ? fault.column : 1, fault.text);
    }
    return (JsonNode){
        .file = file, .value = file->root, .text = slice_trim(text), .name = "the file"};
}

void json_file_free(JsonFile *file) {
    json_decref(file->root);
    arena_free(&file->arena);
    free(file->error);
}

Span json_span(JsonNode node) {
    uint64_t start = node.file->start + (uint64_t)(node.text.data - node.file->text.data);
    return (Span){start, start + node.text.size};
}

// A cursor at the next child's text. jansson keeps the order of members, so the two stay in step.
static JsonCursor cursor_at_child(const JsonWalk *walk) {
    const char *start = walk->index == 0 ? walk->parent.text.data + 1 : slice_end(walk->child.text);
    JsonCursor cursor = {start, slice_end(walk->parent.text), NULL};
    json_accept(&cursor, ',');
    return cursor;
}

// How a message names the node. Only a member has a name of its own.
static const char *subject_of(JsonNode node) {
    if (node.value == node.file->root) {
        return node.name;
    }
    return arena_format(&node.file->arena, "%s of \"%s\"",
                        node.name_text.size > 0 ? "the value" : "each item", node.name);
}

bool json_next_member(JsonWalk *walk) {
    JsonNode parent = walk->parent;
    if (!parent.value || parent.file->error) {
        return false;
    }
    if (!json_is_object(parent.value)) {
        return json_complain(parent, "%s must be an object, in { }", subject_of(parent));
    }
    walk->member = walk->index == 0 ? json_object_iter(parent.value)
                                    : json_object_iter_next(parent.value, walk->member);
    if (!walk->member) {
        return false;
    }
    JsonCursor cursor = cursor_at_child(walk);
    JsonString name = {0};
    json_read_name(&cursor, &name);
    walk->child = (JsonNode){parent.file, json_object_iter_value(walk->member), take_value(&cursor),
                             json_object_iter_key(walk->member), name.raw};
    walk->index++;
    return true;
}

bool json_next_item(JsonWalk *walk) {
    JsonNode parent = walk->parent;
    if (!parent.value || parent.file->error) {
        return false;
    }
    if (!json_is_array(parent.value)) {
        walk->child = parent;
        return walk->index++ == 0;
    }
    if (walk->index == json_array_size(parent.value)) {
        return false;
    }
    JsonCursor cursor = cursor_at_child(walk);
    walk->child = (JsonNode){parent.file,
                             json_array_get(parent.value, walk->index++),
                             take_value(&cursor),
                             parent.name,
                             {0}};
    return true;
}

const char *json_place(JsonNode node) {
    JsonFile *file = node.file;
    Slice before =
        slice_between(file->text.data, node.text.data ? node.text.data : file->text.data);
    Position at = position_after((Position){1, 1}, before, slice_at(file->text, before.size));
    return arena_format(&file->arena, "%s:%zu:%zu", file->path, (size_t)at.line, (size_t)at.column);
}

bool json_complain(JsonNode node, const char *format, ...) {
    JsonFile *file = node.file;
    if (file->error) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vformat(&file->arena, format, arguments);
    va_end(arguments);
    file->error = format_string("%s: %s", json_place(node), reason);
    return false;
}

bool json_complain_unknown(JsonNode node, const char *noun, const char *word,
                           const char *const *known) {
    return json_complain(node, "%s", describe_unknown(&node.file->arena, noun, word, known));
}

bool json_expect_object(JsonNode node, const char *const *known) {
    for (JsonWalk walk = {.parent = node}; json_next_member(&walk);) {
        if (!known[index_of_name(known, walk.child.name)]) {
            JsonNode name = {.file = node.file, .text = walk.child.name_text};
            json_complain_unknown(name, "key", walk.child.name, known);
        }
    }
    return !node.file->error;
}

JsonNode json_member(JsonNode object, const char *name) {
    for (JsonWalk walk = {.parent = object}; json_next_member(&walk);) {
        if (walk.child.name && strcmp(walk.child.name, name) == 0) {
            return walk.child;
        }
    }
    return (JsonNode){.file = object.file};
}

const char *json_expect_string(JsonNode node) {
    if (node.value && json_string_length(node.value) == 0) {
        json_complain(node, "%s %s", subject_of(node),
                      json_is_string(node.value) ? "must not be empty" : "must be text in quotes");
        return NULL;
    }
    return json_string_value(node.value);
}

size_t json_expect_choice(JsonNode node, const char *noun, const char *const *choices,
                          size_t fallback) {
    const char *word = json_expect_string(node);
    if (!word) {
        return fallback;
    }
    size_t index = index_of_name(choices, word);
    if (!choices[index]) {
        json_complain_unknown(node, noun, word, choices);
        return fallback;
    }
    return index;
}

void json_expect_strings(JsonNode node, Strings *out) {
    for (JsonWalk walk = {.parent = node}; json_next_item(&walk);) {
        const char *text = json_expect_string(walk.child);
        if (text) {
            LIST_PUSH(out, text);
        }
    }
}
