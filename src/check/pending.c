// Do-nothing defaults that let the program link while its checks are being written.
#include "check/checks.h"
#include "check/duplicates.h"
#include "engine/baseline.h"
#include "engine/cited.h"
#include "report/report.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define W __attribute__((weak))
#define F(n) W bool n(const Context *c, const Field *f) { return false; }
#define R(n) W void n(const Context *c) {}
F(check_placeholder) F(check_misplaced) F(check_text) F(check_tex) F(check_doubled_text) F(check_identifiers_in_text)
F(check_isbn) F(check_issn) F(check_standard_number) F(check_doi) F(check_url) F(check_identifier) F(check_language) F(check_page_field) F(check_name_field)
W void check_empty_field(const Context *c, const Field *f) {}
R(check_doi_links) R(check_buried) R(check_volume) R(check_pages) R(check_dates) R(check_people) R(check_repeats) R(check_references) R(check_key) R(check_data_model) R(check_marc)
W void duplicates_prepare(Batch *b, Record *r) {}
W Seen *seen_new(void) { return NULL; }
W void seen_add(Seen *s, const Context *c) {}
W void seen_free(Seen *s) {}
W Cited *cited_load(const Strings *p, char **e) { *e = copy_string("--cited is not built yet"); return NULL; }
W void cited_compare(Cited *c, Batch *b) {}
W bool cited_report_missing(Cited *c, size_t i, Batch *b) { return false; }
W void cited_free(Cited *c) {}
W Baseline *baseline_load(const char *p, char **e) { *e = copy_string("baselines are not built yet"); return NULL; }
W Baseline *baseline_new(const char *p) { return NULL; }
W bool baseline_covers(Baseline *b, const Finding *f) { return false; }
W void baseline_note_file(Baseline *b, const char *p) {}
W size_t baseline_unneeded(const Baseline *b, bool (*ran)(void *, const char *), void *u) { return 0; }
W void baseline_add(Baseline *b, const Finding *f) {}
W bool baseline_write(const Baseline *b, char **e) { *e = copy_string("baselines are not built yet"); return false; }
W void baseline_free(Baseline *b) {}
W const char *const REPORT_FORMATS[] = {"text", NULL};
W Report *report_open(const char *f, FILE *s, ReportOptions o) { return (Report *)s; }
W void report_finding(Report *r, const Finding *f) { fprintf((FILE *)r, "%s:%d:%d: %s [%s]\n", f->place.path, (int)f->place.start.line, (int)f->place.start.column, f->message, f->rule->name); }
W void report_problem(Report *r, const char *p, const char *m) {}
W void report_close(Report *r, const Totals *t) {}
W void report_dump(FILE *s, Batch *b) {}
#include "value/fold.h"
#include "value/name.h"
W void fold_text(Slice t, bool x, Buffer *o) { for (size_t i = 0; i < t.size; i++) { if (is_alphanumeric(t.data[i]) || t.data[i] == ' ') buffer_add_byte(o, to_lower(t.data[i])); } }
W bool names_take(Slice *l, Slice *n) { *n = slice_head(*l, slice_find(*l, " and ")); *l = slice_from(*l, n->size + 5); return n->size > 0; }
W Slice name_family(Slice n) { return slice_split(&n, ','); }
#include "lsp/server.h"
W int lsp_serve(const Choices *c) { return 2; }
