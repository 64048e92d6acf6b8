// The YAML at the head of a document, and in the files that describe a Quarto or bookdown project.
#include "manuscript/markdown/scanner.h"
#include "parse/yaml/document.h"
#include "value/word.h"

// Those whose text is printed. An @ in any other is more often someone's account.
static const char PRINTED[] = "title subtitle abstract description summary thanks acknowledgements "
                              "acknowledgments keypoints nocite";

// A scalar, with the names of the outermost and the innermost member that it is in.
typedef struct {
    Slice top;
    Slice key;
    const YamlNode *node;
} Setting;

// Its source, without quotation marks.
static Slice written(const YamlNode *node) {
    bool is_quoted = node->style == STYLE_SINGLE || node->style == STYLE_DOUBLE;
    return slice_part(node->source, is_quoted, node->source.size - is_quoted);
}

static void mention_file(Scan *scan, MentionKind kind, const YamlNode *node) {
    bool is_code = node->has_tag || slice_find_byte(node->value, '`') != NOT_FOUND ||
                   slice_find(node->value, "{{") != NOT_FOUND;
    Slice name = is_code ? SLICE("") : slice_trim(node->value);
    scan->take(scan->user, &(Mention){kind, CERTAIN, written(node), name, {0}});
}

// A part of a book is a title or a file.
static bool is_document_name(Slice name) {
    return slice_ends_folded(name, ".md") || slice_ends_folded(name, ".qmd") ||
           slice_ends_folded(name, ".rmd") || slice_ends_folded(name, ".ipynb");
}

// Some templates have a "bibliography" that is a switch or a heading. The multibib filter has
// lists of their own: "bibliography_web", or a mapping.
static bool names_bibliography(Setting setting) {
    Slice value = setting.node->value;
    bool is_like_path = slice_find_byte(value, '.') != NOT_FOUND || slice_at(value, 0) == '`';
    return is_like_path &&
           (slice_is(setting.top, "bibliography") || slice_starts(setting.top, "bibliography_") ||
            (slice_is(setting.key, "bibliography") && word_is_listed(setting.top, "format book")));
}

static void read_book_setting(Scan *scan, Setting setting) {
    Slice top = setting.top;
    Slice value = setting.node->value;
    if ((slice_is(top, "project") && slice_is(setting.key, "type") && slice_is(value, "book")) ||
        (slice_is(top, "site") && slice_starts(value, "bookdown"))) {
        scan->signs.is_book = true;
    } else if (slice_is(top, "rmd_files") ||
               (slice_is(top, "book") && is_document_name(value) &&
                word_is_listed(setting.key, "chapters appendices part href file references"))) {
        scan->signs.is_book = scan->signs.lists_chapters = true;
        mention_file(scan, MENTION_INCLUDE, setting.node);
    } else if (slice_is(top, "rmd_subdir") && !word_is_listed(value, "false no")) {
        Slice folder = word_is_listed(value, "true yes") ? SLICE(".") : value;
        scan->take(scan->user,
                   &(Mention){MENTION_CHAPTERS, CERTAIN, written(setting.node), folder, {0}});
    }
}

static void read_setting(Scan *scan, Setting setting) {
    Slice source = written(setting.node);
    if (names_bibliography(setting)) {
        scan->signs.lists += !slice_is(setting.key, "bibliography");
        mention_file(scan, MENTION_BIBLIOGRAPHY, setting.node);
    } else if (slice_is(setting.top, "references")) {
        if (slice_is(setting.key, "id")) {
            scan_mention(scan, MENTION_ENTRY, CERTAIN, source);
        }
    } else if (slice_is(setting.top, "metadata-files")) {
        mention_file(scan, MENTION_SETTINGS, setting.node);
    } else if (slice_find_byte(source, '@') != NOT_FOUND) {
        scan->signs.cites_all |=
            slice_is(setting.key, "nocite") && slice_find(source, "@*") != NOT_FOUND;
        markdown_read_inline(scan, source,
                             word_is_listed(setting.top, PRINTED) ? CERTAIN : DOUBTFUL);
    } else {
        read_book_setting(scan, setting);
    }
}

static void read_node(Scan *scan, Setting setting) {
    if (!scan_spend(scan, yaml_is(setting.node, NODE_SCALAR) ? setting.node->source.size + 1 : 1)) {
        return;
    }
    setting.node = yaml_resolved(setting.node);
    if (setting.node->kind == NODE_SCALAR) {
        if (!yaml_is_null(setting.node)) {
            read_setting(scan, setting);
        }
        return;
    }
    EACH_NODE (inner, setting.node) {
        Slice key = inner->key ? inner->key->value : setting.key;
        read_node(scan, (Setting){setting.top.size > 0 ? setting.top : key, key, inner});
    }
}

static bool has_entries(const YamlNode *references) {
    EACH_NODE (item, yaml_is(references, NODE_LIST) ? references : NULL) {
        if (yaml_member(item, "id")) {
            return true;
        }
    }
    return false;
}

void scan_settings(Scan *scan, Slice yaml) {
    YamlFile file = yaml_load(yaml, scan->arena);
    if (file.first) {
        read_node(scan, (Setting){.node = file.first});
    }
    if (file.refusal || file.fault) {
        Mention fault = {.kind = MENTION_FAULT,
                         .text = file.refusal ? slice_head(yaml, 1) : file.fault_source,
                         .name = slice_of(file.refusal ? file.refusal : file.fault)};
        scan->take(scan->user, &fault);
    } else if (has_entries(yaml_member(file.first, "references"))) {
        scan_mention(scan, MENTION_REFERENCES, CERTAIN, yaml);
    }
}
