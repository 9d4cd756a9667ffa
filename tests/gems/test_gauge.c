/* A stone's metrics, against closed forms and what every faceter knows. */
#include "stones.h"

#include <math.h>

typedef struct metrics {
    double brilliance, windowing, extinction, fire, scintillation, returned, leaked, absorbed;
} metrics;

static rutile_gauging *gauge(test_stone stone, rutile_gauge_desc desc) {
    rutile_scene *scene = scene_of_stone(stone);
    rutile_gauging *gauging;
    desc.device = "cpu";
    assert_ok(rutile_gauge(scene, &desc, &gauging, &test_error));
    assert_int_equal(rutile_gauging_stats(gauging)->nonfinite, 0);
    rutile_scene_destroy(scene);
    return gauging;
}

static rutile_gauge_desc seen_from(const rutile_gauge_view *views, uint32_t count, float error) {
    rutile_gauge_desc desc = rutile_gauge_defaults();
    desc.views = views;
    desc.view_count = count;
    desc.error = error;
    return desc;
}

static metrics metrics_at(test_stone stone, float tilt, float azimuth) {
    rutile_gauging *gauging = gauge(stone, seen_from(&(rutile_gauge_view){tilt, azimuth}, 1, 0.002f));
    union {
        metrics named;
        double values[8];
    } found;
    for (uint32_t i = 0; rutile_metric_name(i); i++) {
        found.values[i] = rutile_gauging_figure(gauging, 0, i).value;
        assert_true(rutile_gauging_figure(gauging, 0, i).standard_error < 0.002);
    }
    rutile_gauging_destroy(gauging);
    return found.named;
}

static metrics face_up(test_stone stone) { return metrics_at(stone, 0, 0); }

/* 1 wide and a hundredth thick, with its underside tipped so that it thins towards +X. */
static rutile_cut *wedge(double degrees) {
    double lean = degrees * M_PI / 180;
    const rutile_facet facets[] = {{{0, 0, 1}, 0.01}, {{sin(lean), 0, -cos(lean)}, 0.5 * sin(lean)},
                                   {{1, 0, 0}, 0.5},  {{-1, 0, 0}, 0.5},
                                   {{0, 1, 0}, 0.5},  {{0, -1, 0}, 0.5}};
    rutile_cut *cut;
    assert_ok(rutile_cut_create(NULL, facets, 6, &cut, &test_error));
    return cut;
}

TEST(a_plate_follows_fresnel_and_beer) {
    test_stone stone = {wedge(0), gem_of_index(2)};
    stone.gem.band_count = 1;
    stone.gem.bands[0] = (rutile_gem_band){.centre = 550, .width = 1e6f, .peak = 0.05f};
    double r = 1.0 / 9, passage = exp(-0.5), once = (1 - r) * (1 - r) * passage, all = once / (1 - pow(r * passage, 2));
    metrics found = face_up(stone);
    assert_near(found.windowing, once, 0.006);
    assert_near(found.leaked, all, 0.006);
    assert_near(found.returned, r + all * r * passage, 0.006);
    assert_near(found.absorbed, 1 - r - all * (1 + r * passage), 0.006);
    assert_near(found.brilliance, 0, 0); /* all of it comes from the head */
    assert_near(found.extinction, 1 - once, 0.006);
    assert_near(found.scintillation, 0, 0);
}

/* Light that the underside reflects once leaves the top at asin(n sin 2a), so its fan is dn sin 2a / cos of that. */
TEST(the_fire_of_a_wedge_follows_snell) {
    test_stone stone = {wedge(8), library_gem("diamond")};
    double index = rutile_gem_index(&stone.gem, 0, 555), sine = sin(16 * M_PI / 180);
    double spread = rutile_gem_index(&stone.gem, 0, 486.1) - rutile_gem_index(&stone.gem, 0, 656.3);
    double degrees = spread * sine / sqrt(1 - pow(index * sine, 2)) * 180 / M_PI;
    metrics found = face_up(stone);
    assert_near(found.fire / found.brilliance, degrees / 2, 0.1 * degrees / 2); /* the thick end's wall adds some */
}

/* Tilted, since face up this pavilion is still just beyond the critical angle of quartz. */
TEST(diamond_returns_far_more_than_quartz) {
    metrics diamond = metrics_at((test_stone){.gem = library_gem("diamond")}, 20, 0);
    metrics quartz = metrics_at((test_stone){.gem = library_gem("quartz")}, 20, 0);
    assert_true(diamond.brilliance > 1.25 * quartz.brilliance && diamond.windowing < 0.1 * quartz.windowing);
    assert_true(diamond.fire > 2 * quartz.fire && diamond.scintillation > 0.005);
    assert_near(diamond.returned + diamond.leaked, 1, 0.002);
    assert_near(quartz.returned + quartz.leaked, 1, 0.002);
}

TEST(a_pavilion_under_the_critical_angle_windows) {
    metrics shallow = face_up((test_stone){brilliant_with("pavilion_angle", 34), library_gem("quartz")});
    metrics deep = face_up((test_stone){brilliant_with("pavilion_angle", 43), library_gem("quartz")});
    assert_true(shallow.windowing > 0.2 && deep.windowing < 0.001);
}

TEST(no_dispersion_gives_no_fire) {
    metrics found = face_up((test_stone){.gem = gem_of_index(2.42)});
    assert_true(found.brilliance > 0.5);
    assert_near(found.fire, 0, 0);
}

TEST(azimuth_turns_the_way_of_the_tilt) {
    metrics towards_x = metrics_at((test_stone){wedge(30), gem_of_index(1.5)}, 40, 90);
    metrics from_x = metrics_at((test_stone){wedge(30), gem_of_index(1.5)}, -40, 90);
    metrics from_x_again = metrics_at((test_stone){wedge(30), gem_of_index(1.5)}, 40, 270);
    assert_near(from_x.windowing, from_x_again.windowing, 0.01);
    assert_true(fabs(from_x.windowing - towards_x.windowing) > 0.1);
}

TEST(standard_errors_are_those_between_seeds) {
    enum { REPEATS = 40 };
    rutile_gauge_view views[REPEATS];
    for (int i = 0; i < REPEATS; i++) views[i] = (rutile_gauge_view){20, 10};
    rutile_gauging *gauging =
        gauge((test_stone){.gem = library_gem("ruby"), .gem_width = 0.004f}, seen_from(views, REPEATS, 1));
    for (uint32_t metric = 0; rutile_metric_name(metric); metric++) {
        double sum = 0, squares = 0, claimed = 0;
        for (uint32_t i = 0; i < REPEATS; i++) {
            rutile_figure figure = rutile_gauging_figure(gauging, i, metric);
            sum += figure.value;
            squares += figure.value * figure.value;
            claimed += figure.standard_error / REPEATS;
        }
        assert_near(sqrt((squares - sum * sum / REPEATS) / (REPEATS - 1)) / claimed, 1, 0.35);
    }
    rutile_gauging_destroy(gauging);
}

TEST(a_view_shares_its_rocked_row_with_the_next) {
    rutile_gauge_view close[] = {{0, 0}, {1, 0}, {2, 0}}, apart[] = {{0, 0}, {5, 0}, {9, 0}};
    test_stone stone = {.gem = gem_of_index(2)};
    rutile_gauging *shared = gauge(stone, seen_from(close, 3, 1)), *separate = gauge(stone, seen_from(apart, 3, 1));
    assert_int_equal(3 * rutile_gauging_stats(shared)->paths, 2 * rutile_gauging_stats(separate)->paths);
    assert_true(isnan(rutile_gauging_figure(shared, 3, RUTILE_METRIC_FIRE).value));
    rutile_gauging_destroy(shared);
    rutile_gauging_destroy(separate);
}
