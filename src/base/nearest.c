#include "base/nearest.h"

#include "base/memory.h"

enum { LONGEST_NAME = 64 };

static bool same(Slice a, size_t i, Slice b, size_t j) {
    return to_lower(a.data[i]) == to_lower(b.data[j]);
}

size_t edit_distance(Slice a, Slice b, size_t limit) {
    size_t longer = larger(a.size, b.size);
    if (longer > LONGEST_NAME || longer - smaller(a.size, b.size) > limit) {
        return limit + 1;
    }
    size_t rows[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= b.size; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a.size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= b.size; j++) {
            size_t changed = above[j - 1] + !same(a, i - 1, b, j - 1);
            row[j] = smaller(changed, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same(a, i - 1, b, j - 2) && same(a, i - 2, b, j - 1)) {
                row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
            least = smaller(least, row[j]);
        }
        if (least > limit) {
            return limit + 1;
        }
    }
    return rows[a.size % 3][b.size];
}

void nearest_offer(Nearest *nearest, Slice candidate) {
    size_t distance = edit_distance(nearest->typed, candidate, nearest->distance);
    if (distance < nearest->distance || (distance == nearest->distance && !nearest->best.data)) {
        nearest->distance = distance;
        nearest->best = candidate;
    }
}
