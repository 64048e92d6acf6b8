#include "engine/config/choices.h"

#include "engine/config/names.h"
#include "input/encoding.h"

static const char *unless_known(const char *noun, const char *word, const char *const *known,
                                Arena *arena) {
    return known[index_of_name(known, word)] ? NULL : describe_unknown(arena, noun, word, known);
}

static void add_words(Strings *list, const char *value, Arena *arena) {
    for (Slice rest = slice_of(value); rest.size > 0;) {
        const char *word = arena_copy(arena, slice_trim(slice_split(&rest, ','))).data;
        LIST_PUSH(list, word);
    }
}

static const char *set_fail_on(Choices *choices, const char *value, Arena *arena) {
    const char *error = unless_known("level", value, FAIL_ON_NAMES, arena);
    choices->fail_on = error ? choices->fail_on : (Level)index_of_name(FAIL_ON_NAMES, value);
    return error;
}

static const char *set_from(Choices *choices, const char *value, Arena *arena) {
    const char *error = unless_known("input format", value, format_names(arena), arena);
    choices->from = error ? choices->from : format_named(slice_of(value));
    return error;
}

static const char *set_encoding(Choices *choices, const char *value, Arena *arena) {
    if (!encoding_is_known(value)) {
        return arena_format(arena, "unknown encoding \"%s\"; \"iconv -l\" lists the names", value);
    }
    choices->encoding = value;
    return NULL;
}

static const char *add_dialects(Choices *choices, const char *value, Arena *arena) {
    Strings *dialects = &choices->dialects;
    size_t before = dialects->count;
    add_words(dialects, value, arena);
    const char *error = NULL;
    for (size_t i = before; i < dialects->count && !error; i++) {
        error = unless_known("dialect", dialects->items[i], dialect_names(arena), arena);
    }
    dialects->count = error ? before : dialects->count;
    return error;
}

static const char *set_jobs(Choices *choices, const char *value, Arena *arena) {
    int64_t jobs = slice_number(slice_of(value));
    if (jobs < 1) {
        return arena_format(arena, "--jobs takes a number from 1 up, not \"%s\"", value);
    }
    choices->jobs = (size_t)jobs;
    return NULL;
}

#define MEMBER(name) offsetof(Choices, name)

const Choice CHOICES[] = {
    {"select", CHOICE_WORDS, MEMBER(select), NULL},
    {"ignore", CHOICE_WORDS, MEMBER(ignore), NULL},
    {"pedantic", CHOICE_FLAG, MEMBER(pedantic), NULL},
    {"fail-on", CHOICE_ONE, 0, set_fail_on},
    {"from", CHOICE_ONE, 0, set_from},
    {"encoding", CHOICE_ONE, 0, set_encoding},
    {"dialect", CHOICE_WORDS, MEMBER(dialects), add_dialects},
    {"together", CHOICE_FLAG, MEMBER(together), NULL},
    {"papers", CHOICE_FLAG, MEMBER(papers), NULL},
    {"config", CHOICE_ONE, MEMBER(config), NULL},
    {"no-config", CHOICE_FLAG, MEMBER(no_config), NULL},
    {"rules", CHOICE_MANY, MEMBER(packs), NULL},
    {"verify", CHOICE_FLAG, MEMBER(verify), NULL},
    {"against", CHOICE_MANY, MEMBER(against), NULL},
    {"cited", CHOICE_MANY, MEMBER(cited), NULL},
    {"schema", CHOICE_MANY, MEMBER(schemas), NULL},
    {"baseline", CHOICE_ONE, MEMBER(baseline), NULL},
    {"unsafe", CHOICE_FLAG, MEMBER(unsafe), NULL},
    {"jobs", CHOICE_ONE, 0, set_jobs},
    {0},
};

const char *const *choice_names(Arena *arena) {
    const char **names = ARENA_NEW(arena, const char *, COUNT(CHOICES));
    for (size_t i = 0; i < COUNT(CHOICES); i++) {
        names[i] = CHOICES[i].name;
    }
    return names;
}

const Choice *choice_named(Slice name) {
    const Choice *choice = CHOICES;
    while (choice->name && !slice_is(name, choice->name)) {
        choice++;
    }
    return choice->name ? choice : NULL;
}

static const char *set_flag(const Choice *choice, bool *flag, const char *value, Arena *arena) {
    bool is_on = !value || strcmp(value, "true") == 0;
    if (!is_on && strcmp(value, "false") != 0) {
        return arena_format(arena, "--%s is \"true\" or \"false\", not \"%s\"", choice->name,
                            value);
    }
    *flag = is_on;
    return NULL;
}

const char *choice_apply(const Choice *choice, Choices *choices, const char *value, Arena *arena) {
    void *member = (char *)choices + choice->member;
    if (choice->kind == CHOICE_FLAG) {
        return set_flag(choice, member, value, arena);
    }
    if (!value || value[0] == '\0') {
        return arena_format(arena, "--%s needs a value", choice->name);
    }
    value = arena_copy(arena, slice_of(value)).data;
    if (choice->apply) {
        return choice->apply(choices, value, arena);
    }
    if (choice->kind == CHOICE_ONE) {
        *(const char **)member = value;
    } else if (choice->kind == CHOICE_MANY) {
        LIST_PUSH((Strings *)member, value);
    } else {
        add_words(member, value, arena);
    }
    return NULL;
}

const char *choices_conflict(const Choices *choices) {
    if (choices->config && choices->no_config) {
        return "--config and --no-config cannot be given together";
    }
    if (choices->baseline && choices->write_baseline) {
        return "--baseline and --write-baseline cannot be given together";
    }
    return NULL;
}

void choices_free(Choices *choices) {
    for (const Choice *choice = CHOICES; choice->name; choice++) {
        if (choice->kind == CHOICE_MANY || choice->kind == CHOICE_WORDS) {
            LIST_FREE((Strings *)((char *)choices + choice->member));
        }
    }
}
