#include "parse/yaml/scalar.h"

#include "base/utf8.h"

static bool is_white(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

Slice scalar_content(const YamlNode *node) {
    Slice source = node->source;
    if (node->style == STYLE_BLOCK) {
        slice_take_line(&source);
        return slice_trim(source);
    }
    return node->style == STYLE_PLAIN ? source : slice_part(source, 1, source.size - 1);
}

// 0 if none starts here.
static size_t escape_size(YamlStyle style, Slice source) {
    if (style == STYLE_SINGLE) {
        return slice_at(source, 0) == '\'' ? 2 : 0;
    }
    if (style != STYLE_DOUBLE || slice_at(source, 0) != '\\') {
        return 0;
    }
    char letter = slice_at(source, 1);
    return letter == 'x' ? 4 : letter == 'u' ? 6 : letter == 'U' ? 10 : 2;
}

static bool is_zero(char c) {
    return c == '0';
}

static bool escapes_white(Slice escape) {
    char letter = slice_at(escape, 1);
    Slice code = slice_from(escape, 2);
    slice_take_while(&code, is_zero);
    return is_white(letter) || letter == 't' || letter == 'n' || letter == 'r' ||
           slice_is(code, "20") || slice_is(code, "9") || slice_is_folded(code, "a") ||
           slice_is_folded(code, "d");
}

// Of a run of white space, whether written out or escaped. Folding makes one run of it, or none.
static size_t white_size(YamlStyle style, Slice source) {
    size_t size = 0;
    while (size < source.size) {
        Slice rest = slice_from(source, size);
        Slice escape = slice_head(rest, escape_size(style, rest));
        if (escape.size > 0 ? !escapes_white(escape) : !is_white(rest.data[0])) {
            break;
        }
        size += larger(escape.size, 1);
    }
    return size;
}

static Slice take(Slice *text, size_t size) {
    Slice taken = slice_head(*text, size);
    *text = slice_from(*text, size);
    return taken;
}

bool scalar_take(ScalarWalk *walk, Stretch *stretch) {
    if (walk->source.size == 0) {
        return false;
    }
    size_t size = white_size(walk->style, walk->source);
    if (size > 0) {
        *stretch =
            (Stretch){take(&walk->source, size), slice_take_while(&walk->value, is_white), false};
        return true;
    }
    size = escape_size(walk->style, walk->source);
    if (size > 0) {
        Slice rest = walk->value;
        if (rest.size > 0) {
            utf8_take(&rest);
        }
        *stretch = (Stretch){take(&walk->source, size),
                             take(&walk->value, walk->value.size - rest.size), false};
        return true;
    }
    while (size < walk->source.size && !is_white(walk->source.data[size]) &&
           escape_size(walk->style, slice_from(walk->source, size)) == 0) {
        size++;
    }
    *stretch = (Stretch){take(&walk->source, size), take(&walk->value, size), true};
    return true;
}
