#include "client/svg/terrain.h"

#define NO_MARK MARK_COUNT

/* Only the top of a one-way tile does anything, so this share of it is drawn. */
enum { LEDGE_SHARE = 3 };

/* How a piece of terrain looks. */
typedef struct Look {
    Mark mark;
    bool is_ledge;
} Look;

/* All tiles of one mark are one path, and their outline is another. */
typedef struct TilePaths {
    Buffer fills[MARK_COUNT], outlines[MARK_COUNT];
} TilePaths;

/* The tiles of a row from `first` up to `end`, which look alike. */
typedef struct Run {
    int32_t row, first, end;
    Look look;
} Run;

Mark material_mark(const HoistMap *map, size_t material, Mark plain)
{
    const HoistMaterial *effects = map_material(map, material);
    if (effects->bounce > 0) {
        return MARK_SPRING;
    }
    if (effects->belt != 0) {
        return effects->belt < 0 ? MARK_BELT_LEFT : MARK_BELT_RIGHT;
    }
    return effects->grip < HOIST_FULL_GRIP ? MARK_ICE : plain;
}

static Look look_of(const HoistMap *map, unsigned flags, size_t material, Mark solid)
{
    if (flags & HOIST_TILE_SOLID) {
        return (Look){material_mark(map, material, solid)};
    }
    if (flags & HOIST_TILE_HAZARD) {
        return (Look){MARK_HAZARD};
    }
    return flags & HOIST_TILE_ONE_WAY ? (Look){material_mark(map, material, MARK_ONE_WAY), true}
                                      : (Look){NO_MARK};
}

static Look tile_look(const HoistMap *map, int32_t column, int32_t row)
{
    if (row < 0 || row >= map->grid.rows) {
        return (Look){NO_MARK};
    }
    size_t index = (size_t)row * (size_t)map->grid.columns + (size_t)column;
    return look_of(map, map->grid.tiles[index],
                   map->tile_materials ? map->tile_materials[index] : 0, MARK_SOLID);
}

/* The first column from `column` on, and before `end`, whose tile is or is not like `look`. */
static int32_t skip_while(const HoistMap *map, int32_t row, int32_t column, int32_t end, Look look,
                          bool alike)
{
    for (; column < end; column++) {
        Look next = tile_look(map, column, row);
        if ((next.mark == look.mark && next.is_ledge == look.is_ledge) != alike) {
            break;
        }
    }
    return column;
}

static double column_x(const Sheet *sheet, int32_t column)
{
    return sheet_pixels(sheet, (int64_t)column * sheet->map->grid.tile_w);
}

/* Outlines a run at this height, wherever the row beside it looks different. */
static void outline_against(const Sheet *sheet, Buffer *outline, Run run, int32_t other_row,
                            double y)
{
    for (int32_t end = run.first; end < run.end;) {
        int32_t first = skip_while(sheet->map, other_row, end, run.end, run.look, true);
        end = skip_while(sheet->map, other_row, first, run.end, run.look, false);
        if (first < end) {
            buffer_printf(outline, "M%.9g %.9gH%.9g", column_x(sheet, first), y,
                          column_x(sheet, end));
        }
    }
}

static void add_run(const Sheet *sheet, TilePaths *paths, Run run)
{
    int64_t height = sheet->map->grid.tile_h;
    double left = column_x(sheet, run.first);
    double right = column_x(sheet, run.end);
    double top = sheet_pixels(sheet, run.row * height);
    double bottom =
        sheet_pixels(sheet, run.row * height + height / (run.look.is_ledge ? LEDGE_SHARE : 1));
    Buffer *outline = &paths->outlines[run.look.mark];
    buffer_printf(&paths->fills[run.look.mark], "M%.9g %.9gH%.9gV%.9gH%.9gz", left, top, right,
                  bottom, left);
    buffer_printf(outline, "M%.9g %.9gV%.9gM%.9g %.9gV%.9g", left, top, bottom, right, top, bottom);
    outline_against(sheet, outline, run, run.look.is_ledge ? -1 : run.row - 1, top);
    outline_against(sheet, outline, run, run.look.is_ledge ? -1 : run.row + 1, bottom);
}

/* Draws a path, and frees its data. */
static void draw_path(Sheet *sheet, Mark mark, const char *style, Buffer *data)
{
    if (data->size > 0) {
        sheet_open(sheet, "path", mark);
        buffer_printf(&sheet->shapes, " style=\"%s\" d=\"", style);
        buffer_append(&sheet->shapes, data->data, data->size);
        buffer_printf(&sheet->shapes, "\"/>\n");
    }
    sheet->shapes.failed |= data->failed;
    buffer_free(data);
}

static void draw_tiles(Sheet *sheet)
{
    const HoistMap *map = sheet->map;
    TilePaths paths = {0};
    for (int32_t row = 0; row < map->grid.rows; row++) {
        for (Run run = {row}; run.first < map->grid.columns; run.first = run.end) {
            run.look = tile_look(map, run.first, row);
            run.end = skip_while(map, row, run.first, map->grid.columns, run.look, true);
            if (run.look.mark != NO_MARK) {
                add_run(sheet, &paths, run);
            }
        }
    }
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        draw_path(sheet, mark, "stroke:none", &paths.fills[mark]);
        draw_path(sheet, mark, "fill:none", &paths.outlines[mark]);
    }
}

static void draw_rect(Sheet *sheet, const HoistRect *rect)
{
    Look look = look_of(sheet->map, rect->flags, rect->material, MARK_RECT);
    HoistBox box = rect->box;
    box.h = look.is_ledge ? sheet->map->grid.tile_h / LEDGE_SHARE : box.h;
    if (look.mark != NO_MARK) {
        sheet_box(sheet, look.mark, box, NULL);
    }
}

static void draw_slope(Sheet *sheet, const HoistSlope *slope)
{
    Look look = look_of(sheet->map, slope->flags, slope->material, MARK_SLOPE);
    HoistUnits depth = sheet->map->grid.tile_h / LEDGE_SHARE;
    if (look.mark == NO_MARK) {
        return;
    }
    sheet_open(sheet, "path", look.mark);
    buffer_printf(&sheet->shapes, " d=\"");
    sheet_point(sheet, 'M', (Point){slope->left, slope->top[0]});
    sheet_point(sheet, 'L', (Point){slope->right, slope->top[1]});
    sheet_point(sheet, 'L',
                (Point){slope->right, look.is_ledge ? slope->top[1] + depth : slope->bottom[1]});
    sheet_point(sheet, 'L',
                (Point){slope->left, look.is_ledge ? slope->top[0] + depth : slope->bottom[0]});
    buffer_printf(&sheet->shapes, "z\"/>\n");
}

void draw_terrain(Sheet *sheet)
{
    const HoistMap *map = sheet->map;
    for (size_t i = 0; i < map->ladder_count; i++) {
        sheet_box(sheet, MARK_LADDER, map->ladders[i], NULL);
    }
    draw_tiles(sheet);
    for (size_t i = 0; i < map->rect_count; i++) {
        draw_rect(sheet, &map->rects[i]);
    }
    for (size_t i = 0; i < map->slope_count; i++) {
        draw_slope(sheet, &map->slopes[i]);
    }
}
