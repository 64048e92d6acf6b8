// Where text between records is a comment, or any line is a record, damage gives no syntax error:
// a merge conflict, or the zeros that a crash leaves.
#pragma once

#include "model/batch.h"

// Sets the batch's failure if such a thing reaches into `stretch`, which is a part of its text.
void refuse_hidden_damage(Batch *batch, Slice stretch);
