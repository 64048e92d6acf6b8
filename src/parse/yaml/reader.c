// The reader of YAML. A file is one batch, since an alias may lead anywhere above it.
#include "base/utf8.h"
#include "model/diagnose.h"
#include "parse/whole_file.h"
#include "parse/yaml/edit.h"
#include "parse/yaml/fields.h"
#include "value/word.h"

static void report_unread_rest(Batch *batch, Slice source, const char *message) {
    Span span = batch_span(batch, source);
    Finding *finding =
        report_span(&((Context){batch, NULL}), RULE_SYNTAX_ERROR, NULL, span, "%s", message);
    note_unread(batch, finding, (Span){span.start, UNREAD_TO_END});
}

static void report_control(Batch *batch, const char *control) {
    Context context = {batch, NULL};
    Slice character = utf8_head(slice_between(control, slice_end(batch->text)), 1);
    report_span(&context, RULE_SYNTAX_ERROR, NULL, batch_span(batch, character),
                "YAML does not allow the control character %s", shown(&context, character));
}

static void parse(Batch *batch) {
    YamlFile file = yaml_load(batch->text, &batch->arena);
    batch->failure = file.refusal;
    Tree tree = {0};
    tree_begin(&tree, batch);
    for (const YamlNode *document = file.first; document; document = document->next) {
        if (document != file.first && format_fact(batch->format, "one-document")) {
            file.fault = "a second YAML document begins here, and the file may have only one; "
                         "remove the \"---\" before it";
            file.fault_source = utf8_head(document->source, 1);
            break;
        }
        if (!yaml_is_null(document)) {
            yaml_read_records(&tree, document);
        }
    }
    tree_free(&tree);
    if (file.control) {
        report_control(batch, file.control);
    }
    if (file.fault && !file.refusal) {
        report_unread_rest(batch, file.fault_source, file.fault);
    }
}

static bool read_file(void *input, Batch *batch) {
    whole_file_read(input, batch, parse);
    return false;
}

static bool is_in_name(char c) {
    return !is_space(c) && c != ':' && c != '{' && c != '=';
}

static bool starts_as_yaml(Slice head) {
    for (slice_take_while(&head, is_space); slice_starts(head, "#");
         slice_take_while(&head, is_space)) {
        slice_take_line(&head);
    }
    if (slice_starts(head, "---") || slice_starts(head, "- ") || slice_starts(head, "%YAML")) {
        return true;
    }
    return slice_take_while(&head, is_in_name).size > 0 && slice_skip(&head, ":") &&
           is_space(slice_at(head, 0));
}

// Front matter does not make a document a YAML file.
static bool claims(Slice head, const char *path, Trust trust) {
    Slice name = slice_of(path);
    name.size -= slice_ends_folded(name, ".gz") ? strlen(".gz") : 0;
    Slice extension = word_at_end(name);
    if (slice_last(slice_head(name, name.size - extension.size)) == '.' &&
        word_is_listed(extension, "yaml yml cff")) {
        return true;
    }
    return trust == NAMED_BY_USER && starts_as_yaml(head) &&
           !word_is_listed(extension, "md markdown qmd rmd bib");
}

const Syntax YAML_SYNTAX = {
    .name = "yaml",
    .claims = claims,
    .open = whole_file_open,
    .read = read_file,
    .close = whole_file_close,
    .editing = &YAML_EDITING,
};
