#include "engine/document.h"

#include "engine/appearance.h"
#include "engine/recognise.h"
#include "manuscript/part_syntax.h"

// Whether the file should have been citation data, so that it is not to be passed over.
static bool is_expected(const Target *target) {
    return target->trust == NAMED_BY_USER ||
           is_named_as_citation_data(target->path, target->profile->from);
}

// NULL for a file that is none of our business.
static char *why_unknown(const Target *target, const Input *input, const char *appearance) {
    bool is_cut_off =
        input->ended && !target->profile->from && is_cut_off_citation_data(input->window);
    if (input->failure && (input->window.size == 0 || is_cut_off || is_expected(target))) {
        return copy_string(input->failure);
    }
    if (is_cut_off) {
        return copy_string("it begins as citation data, but is cut off before its first record");
    }
    if (!is_expected(target) || (target->may_be_empty && !appears_foreign(input->window))) {
        return NULL;
    }
    if (slice_trim(input->window).size == 0) {
        return copy_string("it is empty");
    }
    if (appearance) {
        return format_string("it is in no known format; it seems to be %s", appearance);
    }
    if (slice_ends_folded(slice_of(target->path), ".csv") ||
        slice_ends_folded(slice_of(target->path), ".tsv")) {
        return copy_string("it is in no known format; if it is a table of works, say what its "
                           "headings mean under \"columns\" in the configuration");
    }
    return copy_string("it is in no known format; see --list-formats, or name one with --from");
}

// A manuscript's bibliography may have too few fields to be known by. An object is more likely a
// server's error.
static Recognition format_by_ending(const Target *target, Slice head) {
    Slice name = consumer_format_of(target->manuscript->consumer, target->path);
    head = slice_trim(head);
    return (Recognition){head.size > 0 && head.data[0] != '{' ? format_named(name) : NULL, NULL};
}

static Recognition find_format(const Target *target, Input *input) {
    const Format *from = target->profile->from;
    if ((input->failure && input->window.size == 0) || input->is_archive ||
        appears_foreign(input->window)) {
        return (Recognition){0};
    }
    if (from && target->trust == NAMED_BY_USER) {
        return (Recognition){from, NULL};
    }
    Recognition found =
        recognise(target->profile->recogniser, input, target->path, &target->profile->settings,
                  is_expected(target) ? NAMED_BY_USER : MET_IN_FOLDER);
    return found.format || !target->manuscript ? found : format_by_ending(target, input->window);
}

// A chapter that is only a pointer, say, would seem to cite nothing. Typst's data may be anything.
static char *why_no_text(const Target *target, Slice head) {
    const ManuscriptPart *part =
        appears_foreign(head) ? manuscript_part(target->manuscript, target->absolute) : NULL;
    return part && part->kind != TEXT_TYPST_DATA
               ? format_string("what it cites cannot be read; it seems to be %s",
                               appearance_of(head))
               : NULL;
}

void document_identify(Document *document, Input *input, Shared *shared) {
    const Target *target = document->outcome.target;
    const Profile *profile = target->profile;
    if (target->is_part && !profile->from) {
        document->opened = true;
        document->source = (Source){target->path, input, NULL, &profile->settings, shared, NULL};
        document->open_failure = why_no_text(target, input->window);
        document->syntax = document->open_failure ? NULL : &PART_SYNTAX;
        return;
    }
    Recognition found = find_format(target, input);
    if (!found.format) {
        document->outcome.appearance = appearance_of(input->window);
        document->outcome.may_be_manuscript =
            !target->is_member && may_be_main_file(target->path, input->window);
        document->open_failure = why_unknown(target, input, document->outcome.appearance);
    } else if (profile->from && found.format != profile->from) {
        document->outcome.appearance = found.format->title;
        found = (Recognition){0};
    } else if (found.refusal) {
        document->open_failure = copy_string(found.refusal);
    }
    document->opened = true;
    document->source =
        (Source){target->path, input, found.format, &profile->settings, shared, NULL};
    document->syntax = found.format && !found.refusal ? syntax_named(found.format->syntax) : NULL;
}

void document_open(Document *document, Shared *shared) {
    const Target *target = document->outcome.target;
    const char *encoding = target->is_text ? "UTF-8" : target->profile->encoding;
    Input *input = target->failure      ? input_open_memory(SLICE(""), NULL)
                   : target->bytes.data ? input_open_memory(target->bytes, encoding)
                                        : input_open(target->file, encoding);
    document->outcome.is_archive =
        input->is_archive && !target->is_text &&
        (target->trust == NAMED_BY_USER || is_named_as_archive(target->path));
    if (target->failure || document->outcome.is_archive) {
        document->opened = true;
        document->source =
            (Source){.path = target->path, .input = input, .settings = &target->profile->settings};
        document->open_failure = target->failure ? copy_string(target->failure) : NULL;
    } else {
        document_identify(document, input, shared);
    }
}

void document_start_reader(Document *document, Crew *crew) {
    document->source.crew = crew;
    document->reader = document->syntax == &PART_SYNTAX
                           ? part_open(&document->source, document->part)
                           : document->syntax->open(&document->source);
}

void document_close(Document *document) {
    if (document->reader) {
        document->syntax->close(document->reader);
    }
    if (document->shared.state) {
        document->shared.release(document->shared.state);
    }
    input_close(document->source.input);
    free(document->open_failure);
    free(document->read_failure);
    *document = (Document){0};
}
