// Text on its way from one record to another.
#include "support.h"
#include "value/retype.h"

static void check(void (*retype)(Slice, bool, Buffer *), const char *text, bool is_tex,
                  const char *expected) {
    Buffer out = {0};
    retype(slice_of(text), is_tex, &out);
    ASSERT_SLICE(buffer_slice(&out), expected);
    buffer_free(&out);
}

START_TEST(tex_and_markup_become_what_a_reader_sees) {
    check(retype_as_plain, " {M}{\\\"u}ller \\& Mu{\\~{n}}oz,\n  11--19 ", true,
          "Müller & Muñoz, 11–19");
    check(retype_as_plain, "\\emph{Bryum} and $\\beta$ in Mart\\'{\\i}n, \\c c", true,
          "Bryum and β in Martín, ç");
    check(retype_as_plain, "<i>Bryum</i> &amp;amp; vector<int> {x}", false,
          "Bryum & vector<int> {x}");
    check(retype_as_plain, "a\x1b[2Jb\xFF", false, "a[2Jb");
}
END_TEST

START_TEST(only_tex_brings_in_a_command) {
    check(retype_as_tex, "50% & \\input{x}", false,
          "50\\% \\& {\\textbackslash}input{\\textbraceleft}x{\\textbraceright}");
    check(retype_as_tex, "{DNA} in\n   \\emph{Bryum}", true, "{DNA} in \\emph{Bryum}");
}
END_TEST

RUN_TESTS(tex_and_markup_become_what_a_reader_sees, only_tex_brings_in_a_command)
