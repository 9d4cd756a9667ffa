#include "numbers.h"

#include <math.h>

size_t scan_numbers(const char *text, double limit, uint32_t most, double *numbers) {
    size_t count = rutile_parse_numbers(text, most, numbers);
    for (size_t i = 0; i < count; i++)
        if (fabs(numbers[i]) > limit) return 0;
    return count;
}

exit_status read_number(const char *flag, const char *text, double least, double most, float *number) {
    if (!text) return EXIT_DONE;
    double value;
    if (scan_numbers(text, most, 1, &value) == 0 || value < least)
        return FAIL(EXIT_BAD_INPUT, "%s '%s': expected a number from %.9g to %.9g", flag, text, least, most);
    *number = (float)value;
    return EXIT_DONE;
}

exit_status read_count(const char *flag, const char *text, uint32_t least, uint32_t most, uint32_t *number) {
    if (!text) return EXIT_DONE;
    uint32_t value;
    if (!rutile_parse_integers(text, 0, 1, &value) || value < least || value > most)
        return FAIL(EXIT_BAD_INPUT, "%s '%s': expected a whole number from %u to %u", flag, text, least, most);
    *number = value;
    return EXIT_DONE;
}
