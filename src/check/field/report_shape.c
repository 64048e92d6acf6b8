#include "check/field/report_shape.h"

Finding *report_shape(const Context *context, const Field *field, Span span, const char *format,
                      ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&context->batch->arena, format, arguments);
    va_end(arguments);
    return report_span(context, RULE_FIELD_SHAPE, field, span, "%s", message);
}
