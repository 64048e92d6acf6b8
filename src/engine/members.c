#include "engine/members.h"

#include "engine/appearance.h"

static bool member_is_excluded(const Config *config, const char *absolute) {
    Arena scratch = {0};
    Numbers matches =
        config ? config_matches(config, &config->exclude, absolute, &scratch) : (Numbers){0};
    bool excluded = matches.count > 0;
    LIST_FREE(&matches);
    arena_free(&scratch);
    return excluded;
}

// NULL after the last.
static const Target *next_target(Members *members, const Target *archive) {
    for (const char *name; (name = archive_next(members->unpacking.archive));) {
        const char *absolute = arena_format(&members->arena, "%s/%s", archive->absolute, name);
        if (!member_is_excluded(archive->profile->config, absolute)) {
            Target *member = ARENA_NEW(&members->arena, Target, 1);
            *member = *archive;
            member->path = arena_format(&members->arena, "%s/%s", archive->path, name);
            member->file = member->absolute = absolute;
            member->bytes = (Slice){0};
            member->trust = MET_IN_FOLDER;
            member->is_member = true;
            return member;
        }
    }
    return NULL;
}

static Document *open_member(Members *members, const Target *target, bool is_named, bool together) {
    Unpacking *unpacking = &members->unpacking;
    Document *member = ARENA_NEW(&members->arena, Document, 1);
    LIST_PUSH(&members->all, member);
    member->outcome.target = target;
    member->stands_alone = !together;
    Input *input = archive_open_member(unpacking->archive, target->profile->encoding);
    document_identify(member, input, together ? unpacking->shared : &member->shared);
    if (input->is_archive && is_named && is_named_as_archive(target->path) &&
        !member->open_failure) {
        member->open_failure = copy_string(
            "an archive inside an archive is not read; unpack the outer one, or exclude this");
    }
    if (member->syntax) {
        member->reader = member->syntax->open(&member->source);
    }
    unpacking->has_citations |= member->syntax || member->open_failure;
    return member;
}

static void begin(Members *members, Document *archive) {
    Unpacking *unpacking = &members->unpacking;
    unpacking->shared = ARENA_NEW(&members->arena, Shared, 1);
    LIST_PUSH(&members->shares, unpacking->shared);
    unpacking->archive = archive_open(archive->source.input);
    const Target *target = archive->outcome.target;
    if (!unpacking->archive) {
        archive->outcome.is_archive = false;
        archive->outcome.appearance = "an archive, which takes libarchive";
        if (target->trust == NAMED_BY_USER || is_named_as_citation_data(target->path, NULL)) {
            archive->open_failure =
                copy_string("it is an archive, and libarchive is not at hand; unpack it");
        }
    }
}

static void end(Unpacking *unpacking, Document *archive) {
    const char *failure = archive_failure(unpacking->archive);
    if (!failure && !unpacking->has_citations && archive->outcome.target->trust == NAMED_BY_USER) {
        failure = "there is no citation file in this archive";
    }
    archive->open_failure = failure ? copy_string(failure) : NULL;
    archive_close(unpacking->archive);
    unpacking->archive = NULL;
}

// A link may point into a later member, so those that are held whole are read after all the others.
Document *members_next(Members *members, Document *archive, bool together) {
    Unpacking *unpacking = &members->unpacking;
    const Target *outer = archive->outcome.target;
    if (!unpacking->shared) {
        begin(members, archive);
    }
    while (!unpacking->current && unpacking->archive) {
        const Target *target = next_target(members, outer);
        Document *member =
            target ? open_member(members, target, outer->trust == NAMED_BY_USER, together) : NULL;
        if (!member) {
            end(unpacking, archive);
        } else if (document_is_held(member)) {
            LIST_PUSH(&unpacking->held, member);
        } else {
            unpacking->current = member;
        }
    }
    if (!unpacking->current && unpacking->next_held < unpacking->held.count) {
        unpacking->current = unpacking->held.items[unpacking->next_held++];
    }
    if (!unpacking->current) {
        LIST_FREE(&unpacking->held);
        *unpacking = (Unpacking){0};
    }
    return unpacking->current;
}

void members_finish_one(Members *members) {
    members->unpacking.current = NULL;
}

void members_free(Members *members, Project *project) {
    for (size_t i = 0; i < members->all.count; i++) {
        document_close(members->all.items[i]);
    }
    for (size_t i = 0; i < members->shares.count; i++) {
        const Shared *shared = members->shares.items[i];
        if (shared->state) {
            shared->release(shared->state);
        }
    }
    if (members->shares.count > 0) {
        LIST_PUSH(&project->member_names, members->arena);
    }
    archive_close(members->unpacking.archive);
    LIST_FREE(&members->unpacking.held);
    LIST_FREE(&members->all);
    LIST_FREE(&members->shares);
}
