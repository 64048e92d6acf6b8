#include "value/identifier.h"

#include "value/standard_number.h"

static IdentifierFault faulty(const char *fault) {
    return (IdentifierFault){.of_form = fault};
}

static IdentifierFault by_check_digit(char given, char right) {
    return to_upper(given) == right ? (IdentifierFault){0}
                                    : (IdentifierFault){.given = {given}, .right = {right}};
}

// ISO 7064, MOD 11-2.
IdentifierFault orcid_fault(Slice text) {
    enum { DIGITS = 16 };
    size_t count = 0;
    unsigned sum = 0;
    for (size_t i = 0; i + 1 < text.size && count < DIGITS; i++) {
        char c = text.data[i];
        if (is_digit(c)) {
            sum = (sum + (unsigned)(c - '0')) * 2 % 11;
            count++;
        } else if ((c != '-' && c != ' ') || count % 4 != 0) {
            count = DIGITS;
        }
    }
    char last = slice_last(text);
    if (count != DIGITS - 1 || !(is_digit(last) || to_upper(last) == 'X')) {
        return faulty("is not four groups of four digits, as in 0000-0002-1825-0097");
    }
    return by_check_digit(last, "10X98765432"[sum]);
}

// Crockford's base 32, and ISO 7064, MOD 97-10.
IdentifierFault ror_fault(Slice text) {
    static const Slice ALPHABET = SLICE_INIT("0123456789abcdefghjkmnpqrstvwxyz");
    int64_t given = slice_number(slice_from(text, 7));
    bool is_formed = text.size == 9 && text.data[0] == '0' && given >= 0;
    size_t rest = 0;
    for (size_t i = 1; i < 7 && is_formed; i++) {
        size_t digit = slice_find_byte(ALPHABET, to_lower(text.data[i]));
        is_formed = digit != NOT_FOUND;
        rest = (rest * 32 + digit) % 97;
    }
    if (!is_formed) {
        return faulty("is not a 0, six letters or digits and two check digits, as in 02mhbdp94");
    }
    size_t right = 98 - rest * 100 % 97;
    if ((size_t)given == right) {
        return (IdentifierFault){0};
    }
    return (IdentifierFault){.given = {text.data[7], text.data[8]},
                             .right = {(char)('0' + right / 10), (char)('0' + right % 10)}};
}

// Until 2008, an M stood for the 979-0. The check digit is the same.
IdentifierFault ismn_fault(Slice text) {
    bool is_old = slice_skip(&text, "M");
    Number number = {0};
    if (number_take(&text, &number) && is_old && number.size == ISBN13_SIZE - 4) {
        memmove(number.digits + 4, number.digits, number.size);
        memcpy(number.digits, "9790", 4);
        number.size = ISBN13_SIZE;
    }
    if (number_kind(&number) != NUMBER_ISMN) {
        return faulty("is not 979-0 or M followed by nine digits");
    }
    return by_check_digit(number.digits[ISBN13_SIZE - 1], number_check_digit(&number));
}

static bool is_archive_byte(char c) {
    return is_letter(c) || c == '-' || c == '.';
}

static const char *arxiv_date_fault(int64_t year_month, size_t serial_size, bool is_old) {
    if (year_month % 100 < 1 || year_month % 100 > 12) {
        return "does not start with a year and a month";
    }
    if (is_old) {
        return year_month > 703 && year_month < 9107 ? "has the form that ended in March 2007"
                                                     : NULL;
    }
    if (year_month < 704) {
        return "has the form that began in April 2007";
    }
    if (year_month >= 1501) {
        return serial_size == 5 ? NULL : "needs five digits after the dot, as all have since 2015";
    }
    return serial_size == 4 ? NULL : "needs four digits after the dot, as all had until 2015";
}

IdentifierFault arxiv_fault(Slice text) {
    bool has_archive = slice_take_while(&text, is_archive_byte).size > 0;
    bool has_slash = slice_skip(&text, "/");
    Slice digits = slice_take_while(&text, is_digit);
    bool is_old = !slice_skip(&text, ".");
    Slice serial = slice_take_while(&text, is_digit);
    if (slice_at(text, 0) == 'v' && is_digit(slice_at(text, 1))) {
        text = slice_from(text, 1);
        slice_take_while(&text, is_digit);
    }
    // A subject class may follow: 2101.00001 [cs.CL].
    text = slice_trim(text);
    if (has_archive != has_slash || (text.size > 0 && text.data[0] != '[') ||
        (is_old ? !has_archive || digits.size != 7 : digits.size != 4)) {
        return faulty("is neither like 2101.00001 nor like hep-th/9901001");
    }
    int64_t year_month = slice_number(slice_head(digits, 4));
    // arXiv also serves its four-digit numbers with a zero in front.
    bool is_padded = year_month < 1501 && serial.size == 5 && serial.data[0] == '0';
    return faulty(arxiv_date_fault(year_month, serial.size - is_padded, is_old));
}

// A record that was revised has its version after a dot.
static bool is_pubmed_number(Slice text) {
    enum { MOST_DIGITS = 8 };
    Slice number = slice_split(&text, '.');
    return number.size <= MOST_DIGITS && slice_number(number) > 0 &&
           (text.size == 0 || (text.size < 3 && slice_all(text, is_digit)));
}

IdentifierFault pmid_fault(Slice text) {
    return faulty(is_pubmed_number(text) ? NULL : "is not a number of up to eight digits");
}

IdentifierFault pmcid_fault(Slice text) {
    slice_skip(&text, "PMC");
    return faulty(is_pubmed_number(slice_trim(text)) ? NULL : "is not PMC followed by a number");
}

// ASTM E250. Many databases leave the sixth character, the check, out.
IdentifierFault coden_fault(Slice text) {
    static const Slice VALUES = SLICE_INIT(" ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890");
    static const size_t WEIGHTS[] = {11, 7, 5, 3, 1};
    Slice code = slice_take_while(&text, is_alphanumeric);
    if (code.size < COUNT(WEIGHTS) || code.size > COUNT(WEIGHTS) + 1 || slice_at(text, 0) == '.') {
        return faulty("is not five or six letters and digits");
    }
    size_t sum = 0;
    for (size_t i = 0; i < COUNT(WEIGHTS); i++) {
        sum += WEIGHTS[i] * slice_find_byte(VALUES, to_upper(code.data[i]));
    }
    char right = "9ABCDEFGHIJKLMNOPQRSTUVWXYZ2345678"[sum % 34];
    return code.size == COUNT(WEIGHTS) ? (IdentifierFault){0}
                                       : by_check_digit(slice_last(code), right);
}
