#include "parse/bbl/description.h"

#include "parse/bbl/people.h"
#include "parse/surroundings.h"
#include "value/tex.h"
#include "value/word.h"

#define NEW_BLOCK "\\newblock"

enum { LONGEST_DESCRIBED = 16 << 10, FIRST_YEAR = 1500, LAST_YEAR = 2099 };

static Slice without_final_stop(Slice text) {
    text = slice_trim(text);
    text.size -= slice_last(text) == '.' || slice_last(text) == ',';
    return text;
}

static bool take_group(Slice *text, Slice *inside) {
    *text = without_leading_space(*text);
    bool is_group = slice_at(*text, 0) == '{';
    *inside = is_group ? slice_trim(tex_take_group(text)) : slice_head(*text, 0);
    return is_group;
}

static bool take_emphasised(Slice *text, Slice *inside) {
    Slice rest = without_leading_space(*text);
    Slice group;
    bool is_command = slice_skip(&rest, "\\emph") || slice_skip(&rest, "\\textit");
    if (!take_group(&rest, &group) ||
        !(is_command || slice_skip(&group, "\\em ") || slice_skip(&group, "\\it "))) {
        return false;
    }
    group.size -= slice_ends(group, "\\/") ? 2 : 0;
    *inside = without_final_stop(group);
    *text = rest;
    return true;
}

// The styles of ACM, APS, Elsevier and Nature name each part: \bibinfo{title}{Moss}.
static bool find_named_parts(Slice text, Cuts *cuts) {
    static const char *const NAMES[] = {"title", "journal", "booktitle", "year", "volume", "pages"};
    size_t before = cuts->count;
    bool is_among_editors = false;
    while (text.size > 0) {
        text = slice_from(text, slice_find_byte(text, '\\'));
        Slice command = text.size > 0 ? tex_take_command(&text) : text;
        Slice name = SLICE("title");
        Slice value;
        if (slice_is(command, "bibfield") && take_group(&text, &name)) {
            is_among_editors = !slice_is(name, "author");
            continue;
        }
        if (!(slice_is(command, "showarticletitle") ||
              (slice_is(command, "bibinfo") && take_group(&text, &name))) ||
            !take_group(&text, &value)) {
            continue;
        }
        if (slice_is(name, "author") || (slice_is(name, "person") && !is_among_editors)) {
            cuts_add(cuts, "author", value, NULL);
        }
        Slice rest = value;
        Slice inside;
        value = take_emphasised(&rest, &inside) && rest.size == 0 ? inside : value;
        for (size_t i = 0; i < COUNT(NAMES); i++) {
            if (slice_is(name, NAMES[i]) && !cut_named(cuts, NAMES[i])) {
                cuts_add(cuts, NAMES[i], value, NULL);
            }
        }
    }
    if (cuts->count > before && cut_named(cuts, "author")) {
        cuts_add(cuts, "author", cut_named(cuts, "author")->text,
                 "others"); // each style has its own "et al."
    }
    return cuts->count > before;
}

static bool is_cut(const Cuts *cuts, const char *at) {
    for (size_t i = 0; i < cuts->count; i++) {
        if (at >= cuts->items[i].text.data && at < slice_end(cuts->items[i].text)) {
            return true;
        }
    }
    return false;
}

// It is no part of a range, of a longer number or of an address.
static bool stands_alone(Slice text, Slice number) {
    Slice after = slice_between(slice_end(number), slice_end(text));
    char before = slice_at(text, (size_t)(number.data - text.data) - 1);
    bool is_joined = after.size > 0 && (!is_ascii(after.data[0]) || strchr("-/", after.data[0]) ||
                                        (after.data[0] == '.' && is_digit(slice_at(after, 1))));
    return !is_joined && (is_space(before) || strchr("({~", before));
}

// A volume, a page or a day of access may look like a year, so all that do must agree.
static void find_year(Slice text, Cuts *cuts) {
    static const char *const OF_ACCESS[] = {"accessed", "retrieved", "visited", "cited"};
    for (size_t i = 0; i < COUNT(OF_ACCESS); i++) {
        text = slice_head(text, slice_find_folded(text, OF_ACCESS[i]));
    }
    Slice year = {0};
    for (Slice rest = text; rest.size > 0; rest = slice_from(rest, 1)) {
        Slice number = slice_take_while(&rest, is_digit);
        if (number.size == 4 && slice_number(number) >= FIRST_YEAR &&
            slice_number(number) <= LAST_YEAR && stands_alone(text, number) &&
            !is_cut(cuts, number.data)) {
            if (year.data && !slice_equals(year, number)) {
                return;
            }
            year = number;
        }
    }
    cuts_add(cuts, "year", year, NULL);
}

// After a journal's name: ", 12(3):45--67" or ", vol.~12, no.~3, pp. 45--67".
static void find_volume(Slice text, Cuts *cuts) {
    slice_skip(&text, ",");
    text = without_leading_space(text);
    bool is_labelled = slice_skip(&text, "vol.");
    slice_skip(&text, "~");
    text = without_leading_space(text);
    Slice volume = slice_take_while(&text, is_digit);
    slice_skip(&text, "\\penalty0 ");
    if (volume.size > 0 &&
        (is_labelled ? slice_starts(text, ",")
                     : volume.size < 4 && (slice_starts(text, "(") || slice_starts(text, ":")))) {
        cuts_add(cuts, "volume", volume, NULL);
        cuts_add(cuts, "type", volume, "article");
    }
}

// What follows the title.
static void find_container(Slice text, Cuts *cuts) {
    text = without_leading_space(text);
    bool is_part = slice_skip(&text, "in ");
    Slice name;
    if (take_emphasised(&text, &name) && slice_last(name) != ':') {
        cuts_add(cuts, is_part ? "booktitle" : "journal", name, NULL);
        if (!is_part) {
            find_volume(text, cuts);
        }
    }
}

// ``Moss on old walls,'' straight after the names.
static bool find_quoted_title(Slice text, Cuts *cuts) {
    Slice title;
    if (slice_skip(&text, "``") && slice_find(text, "''") != NOT_FOUND) {
        title = slice_head(text, slice_find(text, "''"));
        text = slice_from(text, title.size + 2);
    } else if (!slice_skip(&text, "\\enquote") || !take_group(&text, &title)) {
        return false;
    }
    if (slice_find(title, "``") == NOT_FOUND) {
        cuts_add(cuts, "title", without_final_stop(title), NULL);
        slice_skip(&text, ",");
        find_container(text, cuts);
    }
    return true;
}

static bool has_markup(Slice text) {
    static const char *const SIGNS[] = {"\\em", "\\textbf", "\\bf",  "\\it ", "\\url", "\\href",
                                        "://",  "\\bib",    "\\Bib", "``",    "''"};
    for (size_t i = 0; i < COUNT(SIGNS); i++) {
        if (slice_find(text, SIGNS[i]) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

// The block after the names is the title in most styles. In those that print no titles it is the
// journal, which has numbers after it.
static void find_title_block(Slice text, Cuts *cuts) {
    text = without_leading_space(text);
    if (find_quoted_title(text, cuts)) {
        return;
    }
    size_t end = slice_find(text, NEW_BLOCK);
    Slice block = without_final_stop(slice_head(text, end));
    Slice rest = block;
    Slice title = block;
    if (take_emphasised(&rest, &title)
            ? rest.size > 0
            : has_markup(block) || is_digit(slice_last(block)) || slice_last(block) == ')') {
        return;
    }
    if (end != NOT_FOUND && !slice_starts(title, "In ") && !slice_starts(title, "(")) {
        cuts_add(cuts, "title", title, NULL);
        find_container(slice_from(text, end + strlen(NEW_BLOCK)), cuts);
    }
}

static void skip_year(Slice *text) {
    static const char *const STEPS[] = {",", " ", "("};
    for (size_t i = 0; i < COUNT(STEPS); i++) {
        slice_skip(text, STEPS[i]);
    }
    if (slice_take_while(text, is_digit).size == 4) {
        slice_skip(text, ")");
    }
    for (const char *sign = ".,:"; *sign; sign++) {
        *text = slice_from(*text, slice_at(*text, 0) == *sign);
    }
    *text = without_leading_space(*text);
}

void find_description(Slice text, Cuts *cuts) {
    text = slice_head(text, LONGEST_DESCRIBED);
    if (find_named_parts(text, cuts)) {
        return;
    }
    size_t block_end = slice_find(text, NEW_BLOCK);
    Slice rest = slice_trim(slice_head(text, block_end));
    Slice after = rest;
    Slice capitals;
    if (take_group(&after, &capitals) && after.size == 0 && slice_skip(&capitals, "\\sc ")) {
        rest = capitals;
    }
    Cuts without_people = *cuts;
    bool has_people = block_end != NOT_FOUND && take_people(&rest, false, cuts);
    skip_year(&rest);
    if (has_people && rest.size == 0) {
        find_title_block(slice_from(text, block_end + strlen(NEW_BLOCK)), cuts);
    } else {
        *cuts = without_people;
        rest = text;
        if (take_people(&rest, true, cuts)) {
            skip_year(&rest);
            find_quoted_title(rest, cuts);
        }
    }
    find_year(text, cuts);
}
