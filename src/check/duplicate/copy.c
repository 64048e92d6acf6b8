#include "check/duplicate/copy.h"

#include "check/field/required.h"

// A record's key is a slice of its own file, which tells whether it stands in this one.
static bool is_in(const Batch *file, const Record *record) {
    uintptr_t key = (uintptr_t)record->id.data;
    return key >= (uintptr_t)file->text.data && key < (uintptr_t)slice_end(file->text);
}

// A macro that is not defined has no text, so there the source must agree too.
static bool are_same(const Batch *file, const Field *field, const Field *other, bool share_file) {
    if (!slice_equals_folded(field->name, other->name) ||
        !slice_equals(slice_trim(field->value), slice_trim(other->value))) {
        return false;
    }
    return !((field->flags | other->flags) & (FIELD_INDIRECT | FIELD_UNSURE)) ||
           (share_file &&
            slice_equals(batch_source(file, field->span), batch_source(file, other->span)));
}

static size_t namesakes_before(const Record *record, const Field *field) {
    size_t count = 0;
    for (const Field *each = record->fields; each < field; each++) {
        count += slice_equals_folded(each->name, field->name);
    }
    return count;
}

// The order of the fields does not matter, but for those that share a name.
static bool has_twin(const Context *context, const Field *field, const Record *first) {
    size_t skipped = namesakes_before(context->record, field);
    EACH_FIELD (other, first) {
        if (slice_equals_folded(other->name, field->name) && skipped-- == 0) {
            return are_same(context->batch, field, other, is_in(context->batch, first));
        }
    }
    return false;
}

static bool is_copy_of(const Context *context, const Record *first) {
    const Record *record = context->record;
    if (first == record || first->damaged || !slice_equals(first->id, record->id) ||
        !slice_equals_folded(first->type_name, record->type_name) ||
        first->field_count != record->field_count || record->field_count > MOST_FIELDS_SEARCHED) {
        return false;
    }
    EACH_FIELD (field, record) {
        if (!has_twin(context, field, first)) {
            return false;
        }
    }
    return true;
}

// bibtex reads an entry behind a %, and biber does not.
static bool is_commented_out(const Batch *file, const Record *record) {
    Slice before = slice_head(file->text, record->span.start - file->start);
    while (slice_last(before) == ' ' || slice_last(before) == '\t') {
        before.size--;
    }
    return slice_last(before) == '%';
}

void offer_removal_of_copy(const Context *context, Finding *finding) {
    const Batch *file = context->batch;
    const Record *first =
        file->neighbours ? table_get(file->neighbours, context->record->id) : NULL;
    if (!is_reported(finding) || !first || !is_copy_of(context, first)) {
        return;
    }
    // This file may be used without the other, and bibtex needs a parent below its children.
    bool is_sure = is_in(file, first) && !first->stub && !is_commented_out(file, first) &&
                   !is_commented_out(file, context->record);
    fix_by_removing_record(context, finding, is_sure ? FIX_SAFE : FIX_UNSAFE, "Remove the copy");
}
