// libcitevet: checks citation data. docs/library.md has an example, and the names of the settings.
//
// It never exits, prints, or changes a file that it checks. One thread at a time may use a
// checker; separate checkers are independent, and any number of threads may read a result.
// Arguments are copied. Text is UTF-8 and ends with a NUL; paths are the system's bytes.
// Later releases add to this header, and keep the meaning of all that is in it.
#ifndef CITEVET_H
#define CITEVET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct citevet_checker citevet_checker; // settings and inputs
typedef struct citevet_result citevet_result;   // what came of one check; it owns the next three
typedef struct citevet_file citevet_file;
typedef struct citevet_finding citevet_finding;
typedef struct citevet_place citevet_place;

// As in "0.2.0".
const char *citevet_version(void);

// Checking. A function that fails returns false or NULL, and citevet_error says why.

// NULL if memory ran out.
citevet_checker *citevet_new(void);
void citevet_free(citevet_checker *checker);

// Why the last of the calls below failed, or NULL if it did not. It lasts until the next.
const char *citevet_error(const citevet_checker *checker);

// As the option "--name value". Where the option takes no value, give "true" or "false".
bool citevet_set(citevet_checker *checker, const char *name, const char *value);

// A file or folder to check.
bool citevet_add_path(citevet_checker *checker, const char *path);

// A file to check, as if `path` held these bytes. It need not exist.
bool citevet_add_bytes(citevet_checker *checker, const char *path, const void *bytes, size_t size);

// The same for a file that is read only when something leads to it, such as ".citevet.json".
bool citevet_provide(citevet_checker *checker, const char *path, const void *bytes, size_t size);

// Forgets the files of the last three, and keeps the settings.
void citevet_clear(citevet_checker *checker);

// Fails only if nothing could be checked: an unreadable file is a problem in the result.
// The caller owns the result, which may outlive the checker.
citevet_result *citevet_check(citevet_checker *checker);

// Makes the fixes in memory, and then checks the fixed text.
citevet_result *citevet_fix(citevet_checker *checker);

// Results. A function that takes an index returns NULL past the last item.

// NULL is ignored, as it is by citevet_free.
void citevet_result_free(citevet_result *result);

// The program's exit status: passed; findings that fail the check; or problems.
enum { CITEVET_PASSED = 0, CITEVET_FAILED = 1, CITEVET_INCOMPLETE = 2 };
int citevet_result_status(const citevet_result *result);

// How many "findings", "errors", "warnings", "notes", "problems", "files" and "records" there
// were, and how many findings were "fixed", or "accepted" by the baseline. -1 for any other name.
int64_t citevet_result_count(const citevet_result *result, const char *name);

// By file, and then by position.
const citevet_finding *citevet_result_finding(const citevet_result *result, size_t index);

// Why part of the job was not done. Sets `*path`, if given, to the file or folder, or to NULL.
const char *citevet_result_problem(const citevet_result *result, size_t index, const char **path);

// Each file that was named or met in a folder, whether or not it could be read.
const citevet_file *citevet_result_file(const citevet_result *result, size_t index);

const char *citevet_file_path(const citevet_file *file);
const char *citevet_file_format(const citevet_file *file); // NULL if it was not read as any
uint64_t citevet_file_records(const citevet_file *file);
bool citevet_file_was_read_whole(const citevet_file *file);

// All its bytes after citevet_fix, in its own encoding. NULL if none has changed.
const char *citevet_file_fixed(const citevet_file *file, size_t *size);

const char *citevet_finding_rule(const citevet_finding *finding);
const char *citevet_finding_severity(const citevet_finding *finding); // "error", "warning", "note"
const char *citevet_finding_message(const citevet_finding *finding);
const char *citevet_finding_record(const citevet_finding *finding); // or NULL
const char *citevet_finding_field(const citevet_finding *finding);  // or NULL
const char *citevet_finding_help(const citevet_finding *finding);   // the rule's page, in Markdown
const citevet_place *citevet_finding_place(const citevet_finding *finding);

// Another place that bears on it. Sets `*message`, if given.
const citevet_place *citevet_finding_related(const citevet_finding *finding, size_t index,
                                             const char **message);

// The title of its fix, or NULL if it has none. A safe fix cannot change the meaning.
const char *citevet_finding_fix(const citevet_finding *finding);
bool citevet_finding_fix_is_safe(const citevet_finding *finding);

// One edit of its fix, in the order of the file. Sets `*text` and `*size`, if given, to what
// takes that place.
const citevet_place *citevet_finding_edit(const citevet_finding *finding, size_t index,
                                          const char **text, size_t *size);

// Lines and columns start at 1, and columns count code points. The end is exclusive.
// Offsets and lengths count the bytes of the text once it is decompressed and in UTF-8.
const char *citevet_place_path(const citevet_place *place);
uint64_t citevet_place_line(const citevet_place *place);
uint64_t citevet_place_column(const citevet_place *place);
uint64_t citevet_place_end_line(const citevet_place *place);
uint64_t citevet_place_end_column(const citevet_place *place);
uint64_t citevet_place_offset(const citevet_place *place);
uint64_t citevet_place_length(const citevet_place *place);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
