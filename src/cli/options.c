#include "cli/options.h"

#include "engine/config/names.h"
#include "engine/replace.h"
#include "os/file.h"
#include "os/pattern.h"
#include "os/process.h"
#include "report/report.h"

typedef enum {
    TAKES_NOTHING, // sets a bool
    TAKES_TEXT,    // sets a string
    IS_CHOICE,     // sets the choice of its name
    IS_COMMAND,
    IS_SPECIAL, // has a function of its own
} OptionKind;

typedef struct {
    const char *name;
    char letter;
    OptionKind kind;
    size_t member; // an offset into Options, or a Command
    void (*apply)(Options *options, const char *value);
} Option;

PRINTF_LIKE(2, 3) static void fail(Options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *error = arena_vformat(&options->arena, format, arguments);
    va_end(arguments);
    options->error = options->error ? options->error : error;
}

static size_t choose(Options *options, const char *noun, const char *word,
                     const char *const *known) {
    size_t index = index_of_name(known, word);
    if (!known[index]) {
        fail(options, "%s", describe_unknown(&options->arena, noun, word, known));
        return 0;
    }
    return index;
}

static void set_format(Options *options, const char *value) {
    options->output.format =
        REPORT_FORMATS[choose(options, "output format", value, REPORT_FORMATS)];
}

static void add_report(Options *options, const char *value) {
    Slice path = slice_of(value);
    const char *format = arena_copy(&options->arena, slice_split(&path, '=')).data;
    if (path.size == 0) {
        fail(options, "--report takes FORMAT=FILE, as in sarif=citevet.sarif");
    }
    choose(options, "output format", format, REPORT_FORMATS);
    LIST_PUSH(&options->reports, (Destination){format, path.data});
}

static void set_command(Options *options, Command command) {
    bool asks_about_citevet = command >= COMMAND_HELP || options->command >= COMMAND_HELP;
    if (options->command != COMMAND_CHECK && options->command != command && !asks_about_citevet) {
        fail(options,
             "only one of --dump, --write-index, --explain, --list-rules, --list-formats and "
             "--lsp can be given");
    }
    options->command = options->command >= COMMAND_HELP ? options->command : command;
}

static void set_index(Options *options, const char *value) {
    set_command(options, COMMAND_WRITE_INDEX);
    options->index = value;
}

static void set_explain(Options *options, const char *value) {
    set_command(options, COMMAND_EXPLAIN);
    options->explain = value;
}

static void set_colour(Options *options, const char *value) {
    static const char *const NAMES[] = {
        [COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never", NULL};
    options->colour = (ColourChoice)choose(options, "colour choice", value, NAMES);
}

// The list is as `git ls-files -z` writes it.
static void add_others(Options *options, const char *value) {
    Buffer list = {0};
    char *failure = read_whole_file(value, &list);
    if (failure) {
        fail(options, "%s: %s", value, failure);
    }
    for (Slice rest = buffer_slice(&list); rest.size > 0;) {
        Slice path = slice_split(&rest, '\0');
        LIST_PUSH(&options->request.others, arena_copy(&options->arena, path).data);
    }
    options->choices.together = true;
    free(failure);
    buffer_free(&list);
}

// Some editors name their own process. The server needs no such help: it ends when its input does.
static void accept_process(Options *options, const char *value) {
    (void)options;
    (void)value;
}

#define MEMBER(name) offsetof(Options, name)

// Each row of CHOICES is an option too, and stands here only to be given a letter.
static const Option OPTIONS[] = {
    {"format", 'f', IS_SPECIAL, 0, set_format},
    {"output", 'o', TAKES_TEXT, MEMBER(output.path), NULL},
    {"report", 0, IS_SPECIAL, 0, add_report},
    {"stdin-name", 0, TAKES_TEXT, MEMBER(request.stdin_name), NULL},
    {"changed", 0, TAKES_NOTHING, MEMBER(request.are_changes), NULL},
    {"together-with", 0, IS_SPECIAL, 0, add_others},
    {"fix", 0, TAKES_NOTHING, MEMBER(fix), NULL},
    {"diff", 0, TAKES_NOTHING, MEMBER(diff), NULL},
    {"write-baseline", 0, TAKES_TEXT, MEMBER(choices.write_baseline), NULL},
    {"statistics", 0, TAKES_NOTHING, MEMBER(statistics), NULL},
    {"dump", 0, IS_COMMAND, COMMAND_DUMP, NULL},
    {"write-index", 0, IS_SPECIAL, 0, set_index},
    {"explain", 0, IS_SPECIAL, 0, set_explain},
    {"list-rules", 0, IS_COMMAND, COMMAND_LIST_RULES, NULL},
    {"list-formats", 0, IS_COMMAND, COMMAND_LIST_FORMATS, NULL},
    {"lsp", 0, IS_COMMAND, COMMAND_LSP, NULL},
    {"stdio", 0, IS_COMMAND, COMMAND_LSP, NULL}, // VS Code's client library adds it
    {"clientProcessId", 0, IS_SPECIAL, 0, accept_process},
    {"jobs", 'j', IS_CHOICE, 0, NULL},
    {"color", 0, IS_SPECIAL, 0, set_colour},
    {"quiet", 'q', TAKES_NOTHING, MEMBER(quiet), NULL},
    {"verbose", 'v', TAKES_NOTHING, MEMBER(verbose), NULL},
    {"help", 'h', IS_COMMAND, COMMAND_HELP, NULL},
    {"version", 'V', IS_COMMAND, COMMAND_VERSION, NULL},
};

static bool takes_value(const Option *option) {
    if (option->kind == IS_CHOICE) {
        return choice_named(slice_of(option->name))->kind != CHOICE_FLAG;
    }
    return option->kind != TAKES_NOTHING && option->kind != IS_COMMAND;
}

static void reject_unknown(Options *options, Slice name) {
    Strings known = {0};
    for (const Choice *choice = CHOICES; choice->name; choice++) {
        LIST_PUSH(&known, arena_format(&options->arena, "--%s", choice->name));
    }
    for (size_t i = 0; i < COUNT(OPTIONS); i++) {
        LIST_PUSH(&known, arena_format(&options->arena, "--%s", OPTIONS[i].name));
    }
    LIST_PUSH(&known, NULL);
    choose(options, "option", arena_format(&options->arena, "--%.*s", SLICE_PRINTF(name)),
           known.items);
    LIST_FREE(&known);
}

// Names are matched whole, which getopt_long cannot do: an abbreviation that a script relied on
// would break when an option is added.
static const Option *find_option(Options *options, Slice name, bool is_letter_form) {
    for (size_t i = 0; i < COUNT(OPTIONS); i++) {
        if (is_letter_form ? slice_at(name, 0) == OPTIONS[i].letter
                           : slice_is(name, OPTIONS[i].name)) {
            return &OPTIONS[i];
        }
    }
    const Choice *choice = is_letter_form ? NULL : choice_named(name);
    if (choice) {
        Option *option = ARENA_NEW(&options->arena, Option, 1);
        *option = (Option){.name = choice->name, .kind = IS_CHOICE};
        return option;
    }
    if (is_letter_form) {
        fail(options, "unknown option \"-%.*s\"", SLICE_PRINTF(name));
    } else {
        reject_unknown(options, name);
    }
    return NULL;
}

static void apply(Options *options, const Option *option, const char *value) {
    void *member = (char *)options + option->member;
    if (takes_value(option) != (value != NULL) || (value && value[0] == '\0')) {
        fail(options, "--%s %s", option->name,
             takes_value(option) ? "needs a value" : "takes no value");
    } else if (option->kind == TAKES_NOTHING) {
        *(bool *)member = true;
    } else if (option->kind == TAKES_TEXT) {
        *(const char **)member = value;
    } else if (option->kind == IS_CHOICE) {
        const char *error = choice_apply(choice_named(slice_of(option->name)), &options->choices,
                                         value, &options->arena);
        options->error = options->error ? options->error : error;
    } else if (option->kind == IS_COMMAND) {
        set_command(options, (Command)option->member);
    } else {
        option->apply(options, value);
    }
}

// These two return how many further arguments they used. `next` is NULL after the last argument.
static int parse_long(Options *options, const char *text, const char *next) {
    const char *equals = strchr(text, '=');
    const Option *option =
        find_option(options, equals ? slice_between(text, equals) : slice_of(text), false);
    bool uses_next = option && !equals && takes_value(option);
    if (option) {
        apply(options, option, uses_next ? next : equals ? equals + 1 : NULL);
    }
    return uses_next;
}

static int parse_letters(Options *options, const char *letters, const char *next) {
    for (const Option *option;
         *letters && (option = find_option(options, (Slice){letters, 1}, true)); letters++) {
        if (takes_value(option)) {
            apply(options, option, letters[1] ? letters + 1 : next);
            return letters[1] == '\0';
        }
        apply(options, option, NULL);
    }
    return 0;
}

static bool is_about_findings(const Options *options) {
    const Choices *choices = &options->choices;
    return options->fix || options->diff || choices->baseline || choices->write_baseline ||
           options->statistics || options->reports.count > 0 || choices->against.count > 0 ||
           choices->verify;
}

static void reject_conflicts(Options *options) {
    const char *conflict = choices_conflict(&options->choices);
    if (conflict) {
        fail(options, "%s", conflict);
    } else if (options->command == COMMAND_DUMP && is_about_findings(options)) {
        fail(options, "--dump writes records, so it cannot be given with options about findings");
    } else if (options->index && (is_about_findings(options) || options->output.path)) {
        fail(options,
             "--write-index checks nothing, so it cannot be given with options about findings");
    }
}

// pre-commit, and a shell's "*", put the names of files among the options with no "--" before them.
// So "-old.bib" is a file if there is one, and not "-o ld.bib". No option's own name has a dot.
static bool is_path(const char *argument) {
    return argument[0] != '-' || argument[1] == '\0' ||
           (strchr(argument, '.') && os_path_exists(argument));
}

static void add_path(void *user, const char *path) {
    Options *options = user;
    LIST_PUSH(&options->request.paths, arena_copy(&options->arena, slice_of(path)).data);
}

// Windows' shells leave patterns to the program.
static void add_paths(Options *options, const char *argument) {
    if (!strpbrk(argument, "*?") || os_path_exists(argument) ||
        os_path_expand(argument, add_path, options) == 0) {
        LIST_PUSH(&options->request.paths, argument);
    }
}

void options_parse(Options *options, int count, char **arguments) {
    *options = (Options){.choices = NO_CHOICES};
    options->choices.jobs = os_core_count();
    bool only_paths = false;
    for (int i = 1; i < count; i++) {
        const char *argument = arguments[i];
        if (only_paths || is_path(argument)) {
            add_paths(options, argument);
        } else if (strcmp(argument, "--") == 0) {
            only_paths = true;
        } else if (argument[1] == '-') {
            i += parse_long(options, argument + 2, arguments[i + 1]);
        } else {
            i += parse_letters(options, argument + 1, arguments[i + 1]);
        }
    }
    if (options->request.paths.count == 0) {
        LIST_PUSH(&options->request.paths, ".");
    }
    options->choices.every_field = options->command == COMMAND_DUMP;
    options->choices.opens_no_sources = options->command == COMMAND_DUMP;
    reject_conflicts(options);
}

void options_free(Options *options) {
    choices_free(&options->choices);
    LIST_FREE(&options->request.paths);
    LIST_FREE(&options->request.others);
    LIST_FREE(&options->reports);
    arena_free(&options->arena);
}
