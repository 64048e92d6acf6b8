#include "parse/xml/schema.h"

#include "base/memory.h"
#include "base/path.h"
#include "parse/xml/library.h"

#include <errno.h>
#include <libxml/catalog.h>
#include <libxml/xmlIO.h>
#include <unistd.h>

// libxml2 goes on without an import that it cannot read, and would then refuse valid files.
// An undeclared prefix does no harm: Crossref's own schemas have one in their documentation.
static void keep_first_fault(void *user, LibraryError *error) {
    char **fault = user;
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

// So that a repository can keep a schema with its imports, and need no variable in each hook.
static void load_catalogue_beside(const char *path) {
    Arena arena = {0};
    const char *catalogue = path_join(&arena, path_folder(&arena, path), "catalog.xml");
    if (access(catalogue, R_OK) == 0) {
        xmlInitializeCatalog(); // or this one would replace those of XML_CATALOG_FILES
        xmlLoadCatalog(catalogue);
    }
    arena_free(&arena);
}

static xmlSchema *compile(const char *path, char **fault) {
    xml_library_start();
    xmlSetExternalEntityLoader(xmlNoNetExternalEntityLoader);
    xmlSetStructuredErrorFunc(fault, keep_first_fault);
    load_catalogue_beside(path);
    xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(path);
    if (!parser) {
        out_of_memory();
    }
    xmlSchemaSetParserStructuredErrors(parser, keep_first_fault, fault);
    xmlSchema *compiled = xmlSchemaParse(parser);
    xmlSchemaFreeParserCtxt(parser);
    xmlSetStructuredErrorFunc(NULL, NULL);
    return compiled;
}

XmlSchema *xml_schema_load(const char *path, char **error) {
    char *fault = access(path, R_OK) == 0 ? NULL : copy_string(strerror(errno));
    xmlSchema *compiled = fault ? NULL : compile(path, &fault);
    if (fault || !compiled) {
        *error = format_string("%s: %s", path, fault ? fault : "it is not an XML Schema");
        free(fault);
        xmlSchemaFree(compiled);
        return NULL;
    }
    XmlSchema *schema = allocate(sizeof *schema);
    schema->compiled = compiled;
    return schema;
}

void xml_schema_free(XmlSchema *schema) {
    if (schema) {
        xmlSchemaFree(schema->compiled);
        free(schema);
    }
}
