"""The tests that cannot be put to a released program, with the reason for each."""

import os

from harness import ON_WINDOWS

RELEASED = {
    "it needs no library": [
        "test_without_libarchive_such_a_file_is_refused",
        "test_marc8_without_its_library_is_refused",
    ],
}

WINDOWS = {
    "Wine does not show Windows these links, modes, limits and signals": [
        "test_a_link_loop_is_reported",
        "test_a_closed_pipe_ends_the_run_quietly",
        "test_permissions_and_links_stay",
        "test_attributes_and_access_control_lists_stay",
        "test_a_failed_write_loses_nothing",
    ],
    "Wine does not start under a cap on memory, and adds its own to what is measured": [
        "test_a_gzip_bomb_or_endless_record_is_refused_under_a_memory_cap",
        "test_a_record_of_tiny_fields_is_refused",
        "test_a_bibliography_that_unpacks_to_millions_of_entries_or_faults_is_refused",
        "test_memory_does_not_grow_with_the_findings",
        "test_memory_is_flat_over_ten_thousand_edits",
    ],
    "Wine redraws a terminal in its own way; test_release_programs.py tries one": [
        "test_a_terminal_gets_pretty_and_colour_unless_it_refuses",
        "test_a_long_line_is_shown_through_a_window",
        "test_a_long_run_shows_progress_on_a_terminal",
    ],
    "libcurl leaves this to Windows' TLS, and Wine's accepts the certificate": [
        "test_a_server_needs_a_trusted_certificate[None]",
    ],
    "Wine lets a test set neither HOME nor the user's profile": [
        "test_the_users_own_paths[lib/a/b-env1-]",
        "test_the_users_own_paths[texmf/%s/mine-env2-]",
        "test_the_users_own_paths[tree/%s-env3-]",
    ],
    "Windows allows no such name": [
        "test_git_applies_the_patch_and_gets_what_fix_writes",
        "test_no_control_character_gets_through",
        "test_a_uri_is_encoded",
    ],
    "it expects an absolute path with no drive": [
        "test_git_applies_a_patch_that_reaches_outside_the_working_folder",
    ],
}


def reason_to_leave_out(test):
    is_released = "CITEVET_RELEASED" in os.environ
    reasons = (RELEASED if is_released else {}) | (WINDOWS if ON_WINDOWS else {})
    return next((reason for reason, tests in reasons.items() if test in tests), None)
