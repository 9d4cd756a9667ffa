/* The parsers of numbers and addresses, and the one range that each option has. */
#include "support/check.h"

#include "settings/options.h"

#include <math.h>

TEST(numbers_use_all_of_their_text) {
    double numbers[3];
    assert_int_equal(rutile_parse_numbers("-1.5,2e3", 3, numbers), 2);
    assert_true(numbers[0] == -1.5 && numbers[1] == 2000);
    const char *bad[] = {"", "1,", ",1", " 1", "1 ", "0x10", "nan", "inf", "1e999", "1,2,3,4"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) assert_int_equal(rutile_parse_numbers(bad[i], 3, numbers), 0);
    assert_true(rutile_parse_length("6.5mm", numbers) && numbers[0] == 6.5 / 1000);
    assert_false(rutile_parse_length("6.5m", numbers));
    uint32_t size[2];
    assert_true(rutile_parse_integers("640x480", 'x', 2, size) && size[0] == 640 && size[1] == 480);
    assert_false(rutile_parse_integers("-1", 0, 1, size) || rutile_parse_integers("4294967296", 0, 1, size));
}

TEST(an_address_is_split_and_joined_again) {
    char host[RUTILE_HOST_SIZE], joined[RUTILE_ADDRESS_SIZE];
    uint16_t port;
    const char *good[] = {"studio:7000", ":0", "[::1]:65535"};
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) {
        assert_true(rutile_parse_address(good[i], host, &port));
        rutile_format_address(host, port, joined);
        assert_string_equal(joined, good[i]);
    }
    assert_string_equal(host, "::1");
    const char *bad[] = {"studio", "studio:", "studio:65536", "::1:80", "[::1]", "[]:80", "[a:80", "a:-1"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) assert_false(rutile_parse_address(bad[i], host, &port));
}

static void assert_both_say(bool is_valid, const char *name, const char *text, const rutile_render_desc *desc) {
    rutile_settings *settings;
    assert_ok(rutile_settings_create(&settings, &test_error));
    assert_int_equal(rutile_settings_set(settings, name, text, NULL) == RUTILE_OK, is_valid);
    assert_int_equal(options_check_render(desc, NULL) == RUTILE_OK, is_valid);
    rutile_settings_destroy(settings);
}

#define BOTH_SAY(is_valid, name, text, field, value)        \
    do {                                                    \
        rutile_render_desc desc = rutile_render_defaults(); \
        desc.field = (value);                               \
        assert_both_say(is_valid, name, text, &desc);       \
    } while (0)

TEST(a_flag_and_its_field_have_the_same_range) {
    BOTH_SAY(true, "clamp-indirect", "1e6", clamp_indirect, 1e6f);
    BOTH_SAY(false, "clamp-indirect", "1e21", clamp_indirect, 1e21f);
    BOTH_SAY(true, "max-submission-ms", "0.05", max_submission_ms, 0.05f);
    BOTH_SAY(false, "orbit", "0,91", elevation, 91);
    BOTH_SAY(false, "orbit", "1e7,0", azimuth, 1e7f);
    BOTH_SAY(false, "look-from", "1e13,0,0", look.from[0], 1e13);
    BOTH_SAY(false, "min-samples", "1", min_samples, 1);
    BOTH_SAY(false, "noise", "nan", noise, NAN);
}

TEST(any_negative_number_leaves_a_field_to_the_quality) {
    rutile_render_desc desc = rutile_render_defaults();
    desc.noise = desc.clamp_indirect = desc.filter_glossy = -5;
    assert_ok(options_check_render(&desc, &test_error));
}
