#include "parse/xml/compile.h"

#include "base/memory.h"
#include "base/path.h"
#include "os/file.h"
#include "os/thread.h"

#include <libxml/catalog.h>
#include <libxml/xmlIO.h>

typedef struct {
    const char *path;
    const char *catalogue_path; // NULL if there is none beside the schema
    xmlCatalog *catalogue;
    xmlSchema *compiled;
    char *fault;
} Loading;

// libxml2 has one loader of imports for the whole process. It is replaced only while a schema is
// compiled, and meanwhile any other thread is passed on to the usual one.
static _Thread_local const Loading *loading_here;
static _Atomic(xmlExternalEntityLoader) usual_loader;

// libxml2 goes on without an import that it cannot read, and would then refuse valid files.
// An undeclared prefix does no harm: Crossref's own schemas have one in their documentation.
static void keep_first_fault(void *user, LibraryError *error) {
    char **fault = &((Loading *)user)->fault;
    if (*fault || error->domain == XML_FROM_IO) {
        return;
    }
    if (error->code == XML_SCHEMAP_WARN_UNLOCATED_SCHEMA) {
        *fault = format_string("it imports %s, which cannot be read offline; save a copy, map the "
                               "address to it in an XML catalogue, and keep that as catalog.xml "
                               "beside the schema or name it in XML_CATALOG_FILES",
                               error->str1 ? error->str1 : "another schema");
    } else if (error->level >= XML_ERR_ERROR && error->domain != XML_FROM_NAMESPACE) {
        Slice message = xml_error_message(error);
        *fault = error->file && error->line > 0
                     ? format_string("%s:%d: %.*s", error->file, error->line, SLICE_PRINTF(message))
                     : format_string("%.*s", SLICE_PRINTF(message));
    }
}

static xmlParserInput *load_import(const char *address, const char *id, xmlParserCtxt *parser) {
    if (!loading_here) {
        return atomic_load(&usual_loader)(address, id, parser);
    }
    xmlCatalog *catalogue = loading_here->catalogue;
    xmlChar *copy = NULL;
    if (catalogue && address) {
        copy = xmlACatalogResolve(catalogue, (const xmlChar *)id, (const xmlChar *)address);
        copy = copy ? copy : xmlACatalogResolveURI(catalogue, (const xmlChar *)address);
    }
    xmlParserInput *input = xmlNoNetExternalEntityLoader(copy ? (char *)copy : address, id, parser);
    xmlFree(copy);
    return input;
}

static void compile(void *argument) {
    Loading *loading = argument;
    loading->catalogue = loading->catalogue_path ? xmlLoadACatalog(loading->catalogue_path) : NULL;
    xmlSchemaParserCtxt *parser = obtained(xmlSchemaNewParserCtxt(loading->path));
    xmlSchemaSetParserStructuredErrors(parser, keep_first_fault, loading);
    loading->compiled = xmlSchemaParse(parser);
    xmlSchemaFreeParserCtxt(parser);
    xmlFreeCatalog(loading->catalogue);
}

static void compile_quietly(void *loading) {
    xml_library_work(compile, keep_first_fault, loading);
}

static void compile_offline(void *loading) {
    atomic_store(&usual_loader, xmlGetExternalEntityLoader());
    loading_here = loading;
    xmlSetExternalEntityLoader(load_import);
    bool finished = memory_suffices(compile_quietly, loading);
    xmlSetExternalEntityLoader(atomic_load(&usual_loader));
    loading_here = NULL;
    if (!finished) {
        out_of_memory();
    }
}

// With a catalogue beside it, a repository can keep a schema with its imports, and need no variable
// in each hook.
static Loading load(const char *path) {
    OsError unreadable = os_path_readable(path);
    if (unreadable) {
        return (Loading){.fault = copy_string(os_error_text(unreadable))};
    }
    Arena arena = {0};
    const char *beside = path_join(&arena, path_folder(&arena, path), "catalog.xml");
    Loading loading = {.path = path, .catalogue_path = os_path_readable(beside) ? NULL : beside};
    xml_library_start();
    os_exclusively(compile_offline, &loading);
    arena_free(&arena);
    return (Loading){.compiled = loading.compiled, .fault = loading.fault};
}

xmlSchema *xml_schema_compile(const char *path, char **error) {
    Loading loaded = load(path);
    if (loaded.fault || !loaded.compiled) {
        *error =
            format_string("%s: %s", path, loaded.fault ? loaded.fault : "it is not an XML Schema");
        free(loaded.fault);
        xmlSchemaFree(loaded.compiled);
        return NULL;
    }
    return loaded.compiled;
}
