// Takes the input as a registry's reply, from the service that its first byte picks, and reports on
// a citation with the records in it. The same bytes also stand for a damaged index or cache.
#include "support.h"
#include "verify/verifier.h"

static const char CITATION[] =
    "@article{varga2019, author = {Varga, Ilse and Holm, Per}, journal = {Bog Letters},\n"
    "  title = {Moss on old walls of the north}, year = 2019, volume = 8, pages = {11--19},\n"
    "  doi = {10.1234/moss.72}}\n";

static void report_with(const Entries *entries) {
    Errand errand = {.most = 1};
    Memo memo = {.errand = &errand};
    Profile profile = *project_profile(pedantic_project(), "/input");
    profile.verifier = &(Verifier){.memo = &memo, .against = &profile.against};
    Target target = {.path = "input",
                     .absolute = "/input",
                     .bytes = slice_of(CITATION),
                     .trust = NAMED_BY_USER,
                     .profile = &profile};
    check_target(&target);
    require(errand.inquiries.count == 1, "the citation is asked about");
    for (size_t i = 0; errand.inquiries.items && i < entries->count; i++) {
        LIST_PUSH(&errand.inquiries.items[0].entries, entries->items[i]);
    }
    memo_learn(&memo, &errand);
    check_target(&target);
    memo_free(&memo);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    Slice body = {(const char *)data + 1, size - 1};
    ServiceId service = data[0] % (SERVICE_COUNT + 1);
    Reply reply = {0};
    if (service == SERVICE_COUNT) {
        entries_unpack(body, "index", &reply.arena, &reply.entries);
    } else if (reply_read(service, body, &reply)) {
        require(reply.entries.count + reply.registrations.count == 0, "a refused reply is empty");
    }
    if (reply.entries.count > 0) {
        report_with(&reply.entries);
    }
    reply_free(&reply);
    return 0;
}
