// What a record itself says of the standing of its work.
#pragma once

#include "check/work/answers.h"

// Beside the title, the fields that may give a notice.
#define NOTICE_ROLES ROLE_TYPE, ROLE_RETRACTION, ROLE_WITHDRAWAL, ROLE_CONCERN

// What a publisher or a database has added to the title.
Notice notice_in_title(Slice title);

// What the field's role says, whether of this work or of a related one.
Notice notice_in_field(const Field *field);

// The gravest of all these that is about the record's own work. Sets `*where` unless there is none.
Notice notice_in_record(const Record *record, const Field **where);
