#include "parse/xml/schema.h"

#include "base/path.h"
#include "os/file.h"
#include "os/thread.h"
#include "parse/xml/compile.h"

struct XmlSchemaStore {
    Table by_path;
    Arena arena;
};

XmlSchemaStore *xml_schema_store_new(void) {
    return allocate_zeroed(1, sizeof(XmlSchemaStore));
}

static bool is_schema_element(const xmlNode *node, const char *name) {
    return node && node->type == XML_ELEMENT_NODE && slice_is(xml_slice(node->name), name);
}

static Slice attribute_of(xmlNode *node, const char *name, Arena *arena) {
    xmlChar *value = xmlGetProp(node, (const xmlChar *)name);
    Slice copy = arena_copy(arena, xml_slice(value));
    xmlFree(value);
    return copy;
}

static void ignore_fault(void *user, LibraryError *error) {
    (void)user, (void)error;
}

typedef struct {
    XmlSchema *schema;
    Arena *arena;
} Outlining;

// Reads what tells the schema from others. If that fails, compiling it will say why.
static void read_outline(void *argument) {
    XmlSchema *schema = ((Outlining *)argument)->schema;
    Arena *arena = ((Outlining *)argument)->arena;
    bool is_file = os_path_kind(schema->path) == OS_REGULAR_FILE; // and not an address
    xmlDoc *document = is_file ? xmlReadFile(schema->path, NULL, XML_PARSE_NONET) : NULL;
    xmlNode *root = xmlDocGetRootElement(document);
    schema->is_readable = is_schema_element(root, "schema");
    if (schema->is_readable) {
        schema->namespace_name = attribute_of(root, "targetNamespace", arena);
        for (xmlNode *node = root->children; node; node = node->next) {
            schema->includes_others |= is_schema_element(node, "include");
            if (is_schema_element(node, "element")) {
                table_slot(&schema->elements, attribute_of(node, "name", arena))->value = schema;
            }
        }
    }
    xmlFreeDoc(document);
}

static XmlSchema *schema_at(XmlSchemaStore *store, const char *path) {
    XmlSchema *schema = table_get(&store->by_path, slice_of(path));
    if (!schema) {
        schema = ARENA_NEW(&store->arena, XmlSchema, 1);
        schema->path = arena_copy(&store->arena, slice_of(path)).data;
        table_slot(&store->by_path, slice_of(schema->path))->value = schema;
        xml_library_start();
        xml_library_work(read_outline, ignore_fault, &(Outlining){schema, &store->arena});
    }
    return schema;
}

// Returns the fault, or NULL.
static const char *compile_once(XmlSchema *schema, Arena *arena) {
    char *fault = NULL;
    if (!schema->compiled && !schema->fault &&
        !(schema->compiled = xml_schema_compile(schema->path, &fault))) {
        schema->fault = arena_copy(arena, slice_of(fault)).data;
    }
    free(fault);
    return schema->fault;
}

typedef struct {
    XmlSchemaSet set;
    const char *path;
    Slice namespace_name;
    Slice root;
    XmlSchema *best;
    const XmlSchema *rival; // another file that fits as well
    int best_fit;
    const char *fault;
} Search;

static void load(void *argument) {
    Search *search = argument;
    XmlSchemaStore *store = search->set.store;
    search->fault = compile_once(schema_at(store, search->path), &store->arena);
}

const char *xml_schema_load(XmlSchemaStore *store, const char *path) {
    Search search = {.set.store = store, .path = path};
    os_exclusively(load, &search);
    return search.fault;
}

enum { IS_NAMED = 1, MAY_INCLUDE_ROOT = 2, DECLARES_ROOT = 4 };

// A schema's parts share its namespace, so that alone does not tell which file is the whole.
static int fit_of(const XmlSchema *schema, const Search *search, bool is_named) {
    if (!schema->is_readable || !slice_equals(schema->namespace_name, search->namespace_name)) {
        return 0;
    }
    // Parts without a namespace take that of whichever schema includes them.
    bool may_include = schema->includes_others && (is_named || schema->namespace_name.size > 0);
    return is_named * IS_NAMED + (table_get(&schema->elements, search->root) ? DECLARES_ROOT
                                  : may_include                              ? MAY_INCLUDE_ROOT
                                                                             : 0);
}

static void consider(Search *search, const char *path, bool is_named) {
    XmlSchemaStore *store = search->set.store;
    XmlSchema *schema = schema_at(store, path);
    int fit = fit_of(schema, search, is_named);
    if (!schema->is_readable && !search->fault) {
        search->fault = compile_once(schema, &store->arena);
    } else if (fit > search->best_fit) {
        search->best = schema;
        search->best_fit = fit;
        search->rival = NULL;
    } else if (fit > IS_NAMED && fit == search->best_fit &&
               strcmp(path_resolved(&store->arena, path),
                      path_resolved(&store->arena, search->best->path)) != 0) {
        search->rival = schema;
    }
}

static void choose(void *argument) {
    Search *search = argument;
    Arena *arena = &search->set.store->arena;
    for (size_t i = 0; i < search->set.named.count; i++) {
        consider(search, search->set.named.items[i], true);
    }
    for (size_t i = 0; i < search->set.found.count; i++) {
        consider(search, search->set.found.items[i], false);
    }
    // A schema that cannot be read matters only if it may have been the one.
    if (search->rival) {
        search->fault = arena_format(arena, "both %s and %s are schemas for it; name only one",
                                     search->best->path, search->rival->path);
    } else if (search->best) {
        search->fault = compile_once(search->best, arena);
    }
}

const XmlSchema *xml_schema_choose(const XmlSchemaSet *set, Slice namespace_name, Slice root,
                                   const char **fault) {
    Search search = {.set = *set, .namespace_name = namespace_name, .root = root};
    os_exclusively(choose, &search);
    *fault = search.fault;
    return search.fault ? NULL : search.best;
}

void xml_schema_store_free(XmlSchemaStore *store) {
    for (size_t i = 0; i < store->by_path.capacity; i++) {
        XmlSchema *schema = store->by_path.slots[i].value;
        if (schema) {
            xmlSchemaFree(schema->compiled);
            table_free(&schema->elements);
        }
    }
    table_free(&store->by_path);
    arena_free(&store->arena);
    free(store);
}
