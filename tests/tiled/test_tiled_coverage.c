/* Checks random shapes against brute force: each point of a map is solid if and only if it is
 * inside the shape as Tiled draws it. The reference is in floating point, and in pixels. */
#include <math.h>

#include "shared/base/random.h"
#include "tests/tiled/tiled_fixture.h"

enum { MOST_CORNERS = 12, SAMPLES = 1500, TILE_W = 48, TILE_H = 32 };

/* Points nearer than this to an edge are not judged. */
#define MARGIN (3.0 / HOIST_PIXEL)

typedef struct Spot {
    double x, y;
} Spot;

typedef struct Polygon {
    Spot corners[MOST_CORNERS];
    size_t count;
} Polygon;

/* On a coarse lattice, corners and edges often touch. */
static Polygon random_polygon(Random *random)
{
    int64_t step = random_chance(random, 0.5) ? 8 : 1;
    Polygon polygon = {.count = (size_t)random_between(random, 3, MOST_CORNERS)};
    for (size_t i = 0; i < polygon.count; i++) {
        polygon.corners[i].x = (double)(random_between(random, 0, TILE_W / step) * step);
        polygon.corners[i].y = (double)(random_between(random, 0, TILE_H / step) * step);
    }
    /* Its first corners are never in line, so it has an inside. */
    polygon.corners[1].x = fmod(polygon.corners[0].x + 16, TILE_W);
    polygon.corners[1].y = polygon.corners[0].y;
    polygon.corners[2].y = fmod(polygon.corners[0].y + 8, TILE_H);
    return polygon;
}

static void print_polygon(Buffer *text, const Polygon *polygon)
{
    buffer_printf(text, "<polygon points='");
    for (size_t i = 0; i < polygon->count; i++) {
        buffer_printf(text, "%g,%g ", polygon->corners[i].x, polygon->corners[i].y);
    }
    buffer_printf(text, "'/>");
}

static void print_tileset(Buffer *text, const Polygon *polygon)
{
    buffer_printf(text, "<tileset firstgid='1' tilewidth='%d' tileheight='%d'>", TILE_W, TILE_H);
    buffer_printf(text, "<tile id='0'><objectgroup><object>");
    print_polygon(text, polygon);
    buffer_printf(text, "</object></objectgroup></tile></tileset>");
}

static double distance_to_edge(Spot spot, Spot a, Spot b)
{
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double along = ((spot.x - a.x) * dx + (spot.y - a.y) * dy) / fmax(dx * dx + dy * dy, 1e-9);
    along = fmin(fmax(along, 0), 1);
    return hypot(a.x + along * dx - spot.x, a.y + along * dy - spot.y);
}

/* 1 inside, 0 outside, and -1 if it is too near an edge to say. */
static int side_of(const Polygon *polygon, Spot spot)
{
    bool inside = false;
    for (size_t i = 0; i < polygon->count; i++) {
        Spot a = polygon->corners[i];
        Spot b = polygon->corners[(i + 1) % polygon->count];
        if (distance_to_edge(spot, a, b) < MARGIN) {
            return -1;
        }
        inside ^= (a.y > spot.y) != (b.y > spot.y) &&
                  spot.x < a.x + (spot.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static bool is_solid(const HoistMap *map, Spot spot)
{
    const HoistGrid *grid = hoist_map_grid(map);
    HoistBox dot = {(HoistUnits)floor(spot.x * HOIST_PIXEL),
                    (HoistUnits)floor(spot.y * HOIST_PIXEL), 1, 1};
    bool solid = grid->tiles[dot.y / grid->tile_h * grid->columns + dot.x / grid->tile_w];
    const HoistRect *rect;
    for (size_t i = 0; (rect = hoist_map_rect(map, i)); i++) {
        HoistBox box = rect->box;
        solid |= dot.x >= box.x && dot.x < box.x + box.w && dot.y >= box.y && dot.y < box.y + box.h;
    }
    size_t count;
    const HoistSlope *slopes = hoist_map_slopes(map, &count);
    for (size_t i = 0; i < count; i++) {
        solid |= hoist_box_overlaps_slope(dot, &slopes[i]);
    }
    return solid;
}

static double random_real(Random *random, double low, double high)
{
    return low + (high - low) * (double)random_between(random, 0, 1 << 20) / (1 << 20);
}

/* Shapes are drawn about (160, 160), clear of the floor. */
static const HoistMap *open_map(const Buffer *contents)
{
    Buffer text = {0};
    buffer_printf(&text, "<map width='20' height='20' tilewidth='16' tileheight='16'>%s",
                  buffer_text(contents));
    buffer_printf(&text, OBJECTS("floor", "<object class='solid' y='304' width='320' height='16'/>",
                                 "<object name='spawn' x='8' y='304'/>") "</map>");
    const LoadResult *result = fixture_file("level.tmx", buffer_text(&text));
    buffer_free(&text);
    fixture_describe(result);
    return result->map;
}

/* Half of the samples are close to an edge, where mistakes are. */
static Spot sample_near(Random *random, const Polygon *polygon)
{
    assert_true(polygon->count > 0);
    size_t edge = (size_t)random_between(random, 0, (int64_t)polygon->count - 1);
    Spot a = polygon->corners[edge];
    Spot b = polygon->corners[(edge + 1) % polygon->count];
    double along = random_real(random, 0, 1);
    double spread = random_chance(random, 0.5) ? 3 * MARGIN : 16;
    Spot spot = {a.x + along * (b.x - a.x), a.y + along * (b.y - a.y)};
    spot.x += random_real(random, -spread, spread);
    spot.y += random_real(random, -spread, spread);
    return spot;
}

/* `drawn` is where the shape of `contents` should be. It frees `contents`. */
static void assert_covers(Random *random, Buffer *contents, const Polygon *drawn)
{
    const HoistMap *map = open_map(contents);
    for (int i = 0; i < SAMPLES; i++) {
        Spot spot = sample_near(random, drawn);
        int side = side_of(drawn, spot);
        if (side >= 0 && side != is_solid(map, spot)) {
            fail_msg("%g,%g is wrongly %s in %s", spot.x, spot.y, side ? "empty" : "solid",
                     buffer_text(contents));
        }
    }
    buffer_free(contents);
}

static Spot turned(Spot spot, double degrees)
{
    double radians = degrees * M_PI / 180;
    return (Spot){160 + spot.x * cos(radians) - spot.y * sin(radians),
                  160 + spot.x * sin(radians) + spot.y * cos(radians)};
}

static double random_angle(Random *random)
{
    return random_chance(random, 0.3) ? 0 : (double)random_between(random, -1600, 1600) / 4;
}

TEST(random_polygons_at_any_angle)
{
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        Polygon polygon = random_polygon(&random);
        double angle = random_angle(&random);
        Buffer text = {0};
        buffer_printf(&text, "<objectgroup name='solid'><object x='160' y='160' rotation='%g'>",
                      angle);
        print_polygon(&text, &polygon);
        buffer_printf(&text, "</object></objectgroup>");
        for (size_t i = 0; i < polygon.count; i++) {
            polygon.corners[i] = turned(polygon.corners[i], angle);
        }
        assert_covers(&random, &text, &polygon);
    }
}

/* From the bottom-left corner of an image of this size, once it is flipped. */
static Spot flipped(Spot spot, Spot size, unsigned flips)
{
    if (flips & 1) {
        spot = (Spot){spot.y, spot.x};
        size = (Spot){size.y, size.x};
    }
    return (Spot){flips & 4 ? size.x - spot.x : spot.x, flips & 2 ? -spot.y : spot.y - size.y};
}

TEST(random_tile_shapes_with_all_eight_flips)
{
    Random random = {2};
    for (unsigned round = 0; round < 320; round++) {
        unsigned flips = round % 8;
        Polygon polygon = random_polygon(&random);
        Buffer text = {0};
        print_tileset(&text, &polygon);
        buffer_printf(&text,
                      "<layer name='solid' x='10' y='9' width='1' height='1'>"
                      "<data encoding='csv'>%u</data></layer>",
                      flips << 29 | 1);
        for (size_t i = 0; i < polygon.count; i++) {
            Spot spot = flipped(polygon.corners[i], (Spot){TILE_W, TILE_H}, flips);
            polygon.corners[i] = turned(spot, 0);
        }
        assert_covers(&random, &text, &polygon);
    }
}

TEST(random_tile_objects_stretched_flipped_and_turned)
{
    Random random = {3};
    for (unsigned round = 0; round < 320; round++) {
        unsigned flips = round % 8;
        Polygon polygon = random_polygon(&random);
        Spot size = {(double)random_between(&random, 8, 70), 0};
        size.y = (double)random_between(&random, 8, 70);
        double angle = random_angle(&random);
        Buffer text = {0};
        print_tileset(&text, &polygon);
        buffer_printf(&text,
                      OBJECTS("solid", "<object gid='%u' x='160' y='160' width='%g' height='%g' "
                                       "rotation='%g'/>"),
                      flips << 29 | 1, size.x, size.y, angle);
        for (size_t i = 0; i < polygon.count; i++) {
            Spot spot = polygon.corners[i];
            spot = (Spot){spot.x * size.x / TILE_W, spot.y * size.y / TILE_H};
            polygon.corners[i] = turned(flipped(spot, size, flips), angle);
        }
        assert_covers(&random, &text, &polygon);
    }
}

TEST(an_ellipse_is_within_a_quarter_of_a_pixel_of_its_curve)
{
    Random random = {4};
    for (int round = 0; round < 60; round++) {
        Spot radius = {(double)random_between(&random, 2, 45), 0};
        radius.y = (double)random_between(&random, 2, 45);
        double angle = random_angle(&random);
        Buffer text = {0};
        buffer_printf(&text,
                      OBJECTS("solid", "<object x='160' y='160' width='%g' height='%g' "
                                       "rotation='%g'><ellipse/></object>"),
                      2 * radius.x, 2 * radius.y, angle);
        const HoistMap *map = open_map(&text);
        buffer_free(&text);
        for (int step = 0; step < 360; step++) {
            double t = step * M_PI / 180;
            Spot on = {radius.x * (1 + cos(t)), radius.y * (1 + sin(t))};
            Spot out = {radius.y * cos(t), radius.x * sin(t)};
            double outward = MARGIN / hypot(out.x, out.y);
            double inward = (0.25 + MARGIN) / hypot(out.x, out.y);
            Spot outside = {on.x + out.x * outward, on.y + out.y * outward};
            Spot inside = {on.x - out.x * inward, on.y - out.y * inward};
            assert_false(is_solid(map, turned(outside, angle)));
            assert_true(is_solid(map, turned(inside, angle)));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_polygons_at_any_angle),
        cmocka_unit_test(random_tile_shapes_with_all_eight_flips),
        cmocka_unit_test(random_tile_objects_stretched_flipped_and_turned),
        cmocka_unit_test(an_ellipse_is_within_a_quarter_of_a_pixel_of_its_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
