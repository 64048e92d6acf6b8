#include "cli/about.h"

#include "base/path.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "engine/config/names.h"

static const char HELP[] =
    "Usage: citevet [OPTION]... [PATH]...\n"
    "Find wrong citation data in BibTeX, Crossref, DataCite, MARC, RIS and other files.\n"
    "A PATH is a file, a folder, or - for standard input; none means the current folder.\n"
    "For a LaTeX, Markdown, Quarto or Typst manuscript, it checks what that cites.\n"
    "\n"
    "Rules:\n"
    "      --select LIST          run only these rules or families, notes included\n"
    "      --ignore LIST          leave out these rules or families\n"
    "      --pedantic             also run the notes\n"
    "      --fail-on LEVEL        error (default), warning, note or never\n"
    "      --rules FILE           add a rule pack\n"
    "      --cited FILE           compare keys with a document, or an .aux or .bcf file\n"
    "      --schema PATH          validate XML against an XSD, or a folder of them\n"
    "      --config FILE          use this in place of the nearest .citevet.json\n"
    "      --no-config            use no configuration file\n"
    "\n"
    "Verification:\n"
    "      --verify               ask Crossref and other registries about each reference\n"
    "      --against PATH         compare each reference with this file, folder or index\n"
    "      --write-index FILE     put the records of the paths into an index for --against\n"
    "\n"
    "Input:\n"
    "      --from FORMAT          read this format, instead of recognising it\n"
    "      --encoding NAME        read this encoding, instead of UTF-8\n"
    "      --dialect NAME         bibtex or biblatex; marc21, unimarc or invenio\n"
    "      --stdin-name PATH      treat standard input as this file\n"
    "      --papers               check the manuscripts that the paths belong to, and no more\n"
    "      --changed              for hooks: pass over documents, unless \"cited\" names them\n"
    "      --together             check the files as one collection, in order\n"
    "      --together-with LIST   the same, beside the files in this NUL-separated list\n"
    "\n"
    "Output:\n"
    "  -f, --format NAME          text, pretty, jsonl, sarif, github, gitlab, html,\n"
    "                             csv, summary or duplicates\n"
    "  -o, --output FILE          write the findings to this file\n"
    "      --report FORMAT=FILE   also write this report\n"
    "      --statistics           count the findings by rule\n"
    "      --dump                 write the parsed records in place of findings\n"
    "      --baseline FILE        report only the findings that are not in this file\n"
    "      --write-baseline FILE  accept today's findings by writing them to this file\n"
    "      --color WHEN           auto (default), always or never\n"
    "  -q, --quiet                write no summary or progress\n"
    "  -v, --verbose              show all findings; list what was passed over or not verified\n"
    "\n"
    "Fixes:\n"
    "      --fix                  apply the fixes that cannot change the meaning\n"
    "      --diff                 print those fixes as a patch, and change nothing\n"
    "      --unsafe               include the fixes that may change the meaning\n"
    "\n"
    "Other:\n"
    "      --explain RULE         describe a rule or a family\n"
    "      --list-rules           list the rules\n"
    "      --list-formats         list the input formats\n"
    "      --lsp                  run as a language server on standard input and output\n"
    "  -j, --jobs N               use N threads (default: one for each core)\n"
    "  -h, --help                 show this help\n"
    "  -V, --version              show the version\n"
    "\n"
    "Exit status: 0 if nothing is at or above --fail-on, 1 if something is,\n"
    "2 if the job could not be done.\n";

int show_help(void) {
    fputs(HELP, stdout);
    return STATUS_CLEAN;
}

int show_version(void) {
    puts("citevet " CITEVET_VERSION);
    return STATUS_CLEAN;
}

static int by_format_name(const void *a, const void *b) {
    return strcmp((*(const Format *const *)a)->name, (*(const Format *const *)b)->name);
}

int show_formats(void) {
    LIST(const Format *) formats = {0};
    for (const Format *const *format = FORMATS; *format; format++) {
        LIST_PUSH(&formats, *format);
    }
    if (formats.count > 1) {
        qsort((void *)formats.items, formats.count, sizeof *formats.items, by_format_name);
    }
    for (size_t i = 0; i < formats.count; i++) {
        const Format *format = formats.items[i];
        printf("%-14s %s", format->name, format->title);
        for (size_t j = 0; format->dialects[j]; j++) {
            printf("%s%s", j == 0 ? "; dialects: " : ", ", format->dialects[j]->dialect);
        }
        putchar('\n');
    }
    LIST_FREE(&formats);
    return STATUS_CLEAN;
}

// Calls `show` for each rule that the selector names, or for all if it is NULL.
static size_t show_each(Project *project, const char *selector,
                        void (*show)(const Rule *, size_t)) {
    const char *some_file = path_join(&project->arena, project->working_folder, CONFIG_NAME);
    const Profile *profile = project_profile(project, some_file);
    size_t count = 0;
    for (size_t i = 0; i < RULE_COUNT + profile->house_rules.count && !project->error; i++) {
        const Rule *rule =
            i < RULE_COUNT ? &RULES[i] : &profile->house_rules.items[i - RULE_COUNT].rule->rule;
        if (!selector || rule_matches(rule, slice_of(selector))) {
            show(rule, count++);
        }
    }
    return count;
}

static void show_line(const Rule *rule, size_t index) {
    (void)index;
    printf("%-22s %-8s ", rule->name, level_name(rule->level));
    write_visible(stdout, slice_of(rule->summary), "");
    putchar('\n');
}

static void show_page(const Rule *rule, size_t index) {
    printf("%s# %s\n\nLevel: %s\n\n", index > 0 ? "\n" : "", rule->name, level_name(rule->level));
    write_visible(stdout, slice_of(rule->help), "\t\n");
}

int show_rules(Project *project) {
    show_each(project, NULL, show_line);
    return project->error ? complain(NULL, project->error) : STATUS_CLEAN;
}

int show_explanation(Project *project, const char *selector) {
    if (show_each(project, selector, show_page) > 0) {
        return STATUS_CLEAN;
    }
    const char *const *known = selector_names(&project->arena, &project->house_names);
    return complain(NULL, project->error
                              ? project->error
                              : describe_unknown(&project->arena, "rule", selector, known));
}
