// biber reads less than EDTF allows, and drops any other date with a warning.
#include "value/date.h"

static bool is_doubt(char c) {
    return c == '?' || c == '~' || c == '%';
}

static bool is_before_doubt_or_time(char c) {
    return !is_doubt(c) && to_upper(c) != 'T';
}

static bool spell_time(Slice time, Buffer *out) {
    Slice clock = slice_head(time, strlen("10:20:30"));
    Slice zone = slice_from(time, clock.size);
    buffer_format(out, "T%.*s%.*s", SLICE_PRINTF(clock), SLICE_PRINTF(slice_head(zone, 3)));
    if (zone.size > 1) {
        Slice minutes = zone.size > 3 ? slice_from(zone, zone.size - 2) : SLICE("00");
        buffer_format(out, ":%.*s", SLICE_PRINTF(minutes));
    }
    return !slice_starts(clock, "24") && !slice_ends(clock, "60");
}

static bool spell_point(Slice text, Buffer *out) {
    if (slice_is(text, "unknown") || slice_is(text, "open")) {
        buffer_add_string(out, slice_is(text, "open") ? ".." : "");
        return true;
    }
    Slice date = slice_take_while(&text, is_before_doubt_or_time);
    for (size_t i = 0; i < date.size; i++) {
        buffer_add_byte(out, (char)(date.data[i] == 'u' ? 'X' : to_upper(date.data[i])));
    }
    Slice doubts = slice_take_while(&text, is_doubt);
    if (doubts.size > 1 && !slice_is(doubts, "~?")) {
        doubts = doubts.data[0] == doubts.data[1] ? slice_head(doubts, 1) : SLICE("%");
    }
    buffer_add(out, doubts);
    if (to_upper(slice_at(date, 0)) == 'Y') {
        return date.size > strlen("Y1700") + (slice_at(date, 1) == '-');
    }
    return text.size == 0 || (doubts.size == 0 && spell_time(slice_from(text, 1), out));
}

bool date_spell_for_biber(Slice text, Buffer *out) {
    bool is_range = slice_find_byte(text, '/') != NOT_FOUND;
    Slice start = slice_split(&text, '/');
    if (!spell_point(start, out)) {
        return false;
    }
    if (!is_range) {
        return true;
    }
    buffer_add_byte(out, '/');
    size_t end = out->size;
    return spell_point(text, out) &&
           (slice_find_byte(slice_from(buffer_slice(out), end), 'X') == NOT_FOUND ||
            slice_find_byte(slice_head(buffer_slice(out), end), 'X') != NOT_FOUND);
}
