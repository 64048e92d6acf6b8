#include "lsp/background.h"

#include "lsp/publish.h"
#include "os/clock.h"

enum {
    MOST_FOR_REGISTRIES = 25, // in one errand, so that the first findings come soon
    MOST_FOR_FILES = 20000,
};

// This also bounds the answers for text that is long gone.
static const double SECONDS_TO_KEEP = 60 * 60;

static void look_up(void *argument) {
    Background *background = argument;
    Errand *errand = &background->errand;
    const Verifier *verifier = sources_verifier(&background->sources, &errand->page->against,
                                                background->asks_registries, 1);
    if (!background->sources.error) {
        verify_inquiries(verifier, errand->inquiries.items, errand->inquiries.count,
                         errand->page->own_file);
    }
}

static void run_errand(void *argument) {
    Background *background = argument;
    background->is_out_of_memory = !memory_suffices(look_up, background);
    atomic_store(&background->is_done, true);
}

// The citations are gathered by one more check, so that those after a keystroke need keep none.
static void start_errand(Background *background, Session *session) {
    Workspace *workspace = &session->workspace;
    Errand *errand = &background->errand;
    background->asks_registries = workspace->choices.verify;
    errand->most = background->asks_registries ? MOST_FOR_REGISTRIES : MOST_FOR_FILES;
    workspace->memo.errand = errand;
    workspace_mark_stale(workspace);
    publish_changes(session);
    workspace->memo.errand = NULL;
    workspace->memo.has_gaps = false;
    if (!errand->page) {
        return;
    }
    for (size_t i = 0; i < errand->page->against.count; i++) {
        watch_add(&background->watch, errand->page->against.items[i]);
    }
    watch_look(&background->watch);
    background->started = background->started > 0 ? background->started : os_stopwatch();
    background->sources.observer.cancelled = &background->is_cancelled;
    background->thread = os_thread_start(run_errand, background);
    if (!background->thread) {
        run_errand(background);
    }
}

static void join(Background *background) {
    if (background->thread) {
        os_thread_join(background->thread);
    }
    if (background->is_out_of_memory) {
        out_of_memory();
    }
    background->thread = NULL;
    atomic_store(&background->is_done, false);
}

static void add_failure(void *user, const char *source, const char *message) {
    buffer_format(user, " %s: %s.", source, message);
}

static void finish_errand(Background *background, Session *session) {
    join(background);
    memo_learn(&session->workspace.memo, &background->errand);
    workspace_mark_stale(&session->workspace);
    Buffer failures = {0};
    if (background->sources.error) {
        buffer_format(&failures, " %s.", background->sources.error);
    } else {
        sources_report_failures(&background->sources, add_failure, &failures);
    }
    if (failures.size > 0 && !background->has_failed) {
        char *text =
            format_string("citevet:%s Save the file to try again.", buffer_string(&failures));
        publish_alert(session, text);
        free(text);
    }
    background->has_failed |= failures.size > 0;
    buffer_free(&failures);
}

static bool is_outdated(Background *background, const Workspace *workspace) {
    return background->started > 0 &&
           (background->asks_registries != workspace->choices.verify ||
            (background->has_failed && workspace->was_saved) || watch_look(&background->watch) ||
            (workspace->memo.has_gaps && os_stopwatch() - background->started > SECONDS_TO_KEEP));
}

void background_advance(Background *background, Session *session) {
    Workspace *workspace = &session->workspace;
    if (session->phase != PHASE_RUNNING) {
        return;
    }
    if (background->errand.page && !atomic_load(&background->is_done)) {
        // Once the setting is off, nothing more is sent.
        if (background->asks_registries && !workspace->choices.verify) {
            atomic_store(&background->is_cancelled, true);
        }
        return;
    }
    if (atomic_load(&background->is_cancelled) ||
        (!background->errand.page && is_outdated(background, workspace))) {
        background_free(background);
        memo_free(&workspace->memo);
        workspace_mark_stale(workspace);
    } else if (background->errand.page) {
        finish_errand(background, session);
    } else if (workspace->memo.has_gaps) {
        start_errand(background, session);
    }
    workspace->was_saved = false;
}

void background_free(Background *background) {
    atomic_store(&background->is_cancelled, true);
    join(background);
    for (size_t i = 0; i < background->errand.inquiries.count; i++) {
        inquiry_free(&background->errand.inquiries.items[i]);
    }
    LIST_FREE(&background->errand.inquiries);
    arena_free(&background->errand.arena);
    sources_free(&background->sources);
    watch_free(&background->watch);
    *background = (Background){0};
}
