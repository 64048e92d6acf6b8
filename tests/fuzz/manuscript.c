// Feeds each scanner of manuscripts, and requires that all it mentions lies in the text.
#include "manuscript/mentions.h"
#include "support.h"

static void take_mention(void *user, const Mention *mention) {
    const Slice *text = user;
    uintptr_t offset = (uintptr_t)mention->text.data - (uintptr_t)text->data;
    require(mention->text.size == 0 ||
                (offset <= text->size && mention->text.size <= text->size - offset),
            "a mention lies in the text");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { EFFORT = 1 << 20 };
    void (*const scanners[])(Scan *, Slice, Certainty) = {scan_latex, scan_markdown, scan_typst};
    void (*const others[])(Scan *, Slice) = {scan_bcf, scan_settings, scan_latex_package};
    Arena arena = {0};
    Slice text = {size ? (const char *)data : "", size};
    for (size_t i = 0; i < COUNT(scanners); i++) {
        Scan scan = {.arena = &arena,
                     .user = &text,
                     .take = take_mention,
                     .is_quarto = true,
                     .effort_left = EFFORT};
        scanners[i](&scan, text, CERTAIN);
        others[i](&scan, text);
        scan_end(&scan);
    }
    arena_free(&arena);
    return 0;
}
