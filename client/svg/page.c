#include "client/svg/page.h"

#include "client/svg/route.h"
#include "client/svg/terrain.h"
#include "client/svg/things.h"

/* In pixels of the page. A tile is drawn as large as lets the map fit the usual width. */
enum {
    USUAL_WIDTH = 1280,
    SMALLEST_TILE = 16,
    LARGEST_TILE = 40,
    NARROWEST_PAGE = 760,
    MARGIN = 40,
    MAP_TOP = 104,
    LEGEND_COLUMN = 168,
    LEGEND_ROW = 24
};

enum { RULER_STEP = 5 }; /* in tiles */

static const char fixed_styles[] =
    "text{font:12px system-ui,sans-serif;fill:#334155}\n"
    ".title{font-size:20px;font-weight:600;fill:#0f172a}\n"
    ".rulers text{font-size:10px;fill:#64748b}\n"
    ".labels{pointer-events:none}\n"
    ".labels text{font-size:9px;text-anchor:middle;fill:#0f172a;stroke:#fff;stroke-width:2.5;"
    "stroke-opacity:.85;stroke-linejoin:round;paint-order:stroke}\n"
    ".labels .window{font-size:8px;font-weight:700;fill:#9f1250;stroke:none}\n"
    ".art{image-rendering:pixelated;shape-rendering:crispEdges}\n"
    ".over-art{fill-opacity:.6;stroke-width:1.5}\n"
    ".over-art .solid,.over-art .rect,.over-art .slope{fill-opacity:.4}\n";

typedef struct Layout {
    double map_w, map_h;
    double width, height;
    int legend_columns;
} Layout;

static double scale_for(const HoistGrid *grid)
{
    int tile = CLAMP(USUAL_WIDTH / grid->columns, SMALLEST_TILE, LARGEST_TILE);
    return (double)tile / MAX(grid->tile_w, grid->tile_h);
}

static Layout lay_out(const Sheet *sheet)
{
    const HoistGrid *grid = &sheet->map->grid;
    Layout layout = {sheet_pixels(sheet, (int64_t)grid->columns * grid->tile_w),
                     sheet_pixels(sheet, (int64_t)grid->rows * grid->tile_h)};
    layout.width = MAX(layout.map_w + 2 * MARGIN, NARROWEST_PAGE);
    layout.legend_columns = (int)MIN(layout.width - 2 * MARGIN, USUAL_WIDTH) / LEGEND_COLUMN;
    int marks = 0;
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        marks += sheet->used[mark];
    }
    int legend_rows = (marks + layout.legend_columns - 1) / layout.legend_columns;
    layout.height = MAP_TOP + layout.map_h + MARGIN + legend_rows * LEGEND_ROW;
    return layout;
}

static void write_styles(Buffer *out, const Sheet *sheet)
{
    buffer_printf(out, "<style>\n%s", fixed_styles);
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        const MarkStyle *style = &mark_styles[mark];
        if (sheet->used[mark]) {
            buffer_printf(out, ".%s{fill:%s;stroke:%s;%s}\n", style->name, style->fill,
                          style->stroke, style->more ? style->more : "");
        }
    }
    buffer_printf(out, "</style>\n");
}

static void write_definitions(Buffer *out, const Sheet *sheet, const Layout *layout)
{
    double tile_w = sheet->map->grid.tile_w * sheet->scale;
    double tile_h = sheet->map->grid.tile_h * sheet->scale;
    buffer_printf(out,
                  "<defs>\n%s<pattern id=\"grid\" width=\"%g\" height=\"%g\" "
                  "patternUnits=\"userSpaceOnUse\"><path d=\"M0 %gV0H%g\" fill=\"none\" "
                  "stroke=\"#dbe6f0\"/></pattern>\n",
                  mark_patterns, tile_w, tile_h, tile_h, tile_w);
    buffer_printf(
        out, "<clipPath id=\"frame\"><rect width=\"%.9g\" height=\"%.9g\"/></clipPath></defs>\n",
        layout->map_w, layout->map_h);
}

static void write_heading(Buffer *out, const Page *page)
{
    const HoistGrid *grid = hoist_map_grid(page->map);
    buffer_printf(out, "<text class=\"title\" x=\"%d\" y=\"36\">", MARGIN);
    xml_append_text(out, page->title);
    buffer_printf(out, "</text>\n<text x=\"%d\" y=\"56\">%d × %d tiles of %g × %g px. ", MARGIN,
                  grid->columns, grid->rows, (double)grid->tile_w / HOIST_PIXEL,
                  (double)grid->tile_h / HOIST_PIXEL);
    xml_append_text(out, page->remark);
    buffer_printf(out, "</text>\n");
}

static void write_rulers(Buffer *out, const Sheet *sheet)
{
    const HoistGrid *grid = &sheet->map->grid;
    buffer_printf(out, "<g class=\"rulers\"><g text-anchor=\"middle\">\n");
    for (int32_t column = 0; column < grid->columns; column += RULER_STEP) {
        buffer_printf(out, "<text x=\"%.9g\" y=\"-6\">%d</text>\n",
                      sheet_pixels(sheet, (int64_t)column * grid->tile_w + grid->tile_w / 2),
                      column);
    }
    buffer_printf(out, "</g><g text-anchor=\"end\">\n");
    for (int32_t row = 0; row < grid->rows; row += RULER_STEP) {
        buffer_printf(out, "<text x=\"-6\" y=\"%.9g\">%d</text>\n",
                      sheet_pixels(sheet, (int64_t)row * grid->tile_h + grid->tile_h / 2) + 3, row);
    }
    buffer_printf(out, "</g></g>\n");
}

static void write_backdrop(Buffer *out, const Page *page, const Sheet *sheet, const Layout *layout)
{
    buffer_printf(out, "<rect width=\"%.9g\" height=\"%.9g\" fill=\"#f3f8fc\"/>\n", layout->map_w,
                  layout->map_h);
    buffer_printf(out,
                  "<rect width=\"%.9g\" height=\"%.9g\" fill=\"url(#grid)\" stroke=\"#94a3b8\"/>\n",
                  layout->map_w, layout->map_h);
    if (page->art.size > 0) {
        buffer_printf(out,
                      "<g clip-path=\"url(#frame)\" opacity=\".55\"><g class=\"art\" "
                      "transform=\"scale(%.9g)\">\n",
                      sheet->scale * HOIST_PIXEL);
        buffer_append(out, page->art.data, page->art.size);
        buffer_printf(out, "</g></g>\n");
    }
}

/* The shapes from byte `route` on are not clipped, since a jump may go over the top of the map. */
static void write_map(Buffer *out, const Page *page, const Sheet *sheet, const Layout *layout,
                      size_t route)
{
    buffer_printf(out, "<g id=\"map\" transform=\"translate(%d %d)\">\n", MARGIN, MAP_TOP);
    write_backdrop(out, page, sheet, layout);
    write_rulers(out, sheet);
    buffer_printf(out, "<g clip-path=\"url(#frame)\"%s>\n",
                  page->art.size > 0 ? " class=\"over-art\"" : "");
    buffer_append(out, buffer_text(&sheet->shapes), route);
    buffer_printf(out, "</g>\n");
    buffer_append(out, buffer_text(&sheet->shapes) + route, sheet->shapes.size - route);
    buffer_printf(out, "<g class=\"labels\">\n");
    buffer_append(out, buffer_text(&sheet->labels), sheet->labels.size);
    buffer_printf(out, "</g></g>\n");
}

static void write_legend(Buffer *out, const Sheet *sheet, const Layout *layout)
{
    static const char *const swatches[] = {
        [SWATCH_BOX] = "rect width=\"24\" height=\"16\"",
        [SWATCH_LINE] = "path d=\"M0 8h24\"",
        [SWATCH_DOT] = "circle cx=\"12\" cy=\"8\" r=\"7\"",
    };
    buffer_printf(out, "<g id=\"legend\" transform=\"translate(%d %.9g)\">\n", MARGIN,
                  MAP_TOP + layout->map_h + LEGEND_ROW);
    int count = 0;
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        const MarkStyle *style = &mark_styles[mark];
        if (sheet->used[mark]) {
            buffer_printf(out,
                          "<g transform=\"translate(%d %d)\"><%s class=\"%s\"/>"
                          "<text x=\"31\" y=\"12\">%s</text></g>\n",
                          count % layout->legend_columns * LEGEND_COLUMN,
                          count / layout->legend_columns * LEGEND_ROW, swatches[style->swatch],
                          style->name, style->legend);
            count++;
        }
    }
    buffer_printf(out, "</g>\n");
}

void page_write(Buffer *out, const Page *page)
{
    Sheet sheet = {page->map, scale_for(hoist_map_grid(page->map))};
    draw_terrain(&sheet);
    draw_things(&sheet);
    size_t route = sheet.shapes.size;
    if (page->solution) {
        draw_route(&sheet, page->solution, page->jumps);
    }
    Layout layout = lay_out(&sheet);
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                  "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%.9g\" height=\"%.9g\" "
                  "viewBox=\"0 0 %.9g %.9g\">\n",
                  layout.width, layout.height, layout.width, layout.height);
    write_styles(out, &sheet);
    write_definitions(out, &sheet, &layout);
    buffer_printf(out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n");
    write_heading(out, page);
    write_map(out, page, &sheet, &layout, route);
    write_legend(out, &sheet, &layout);
    buffer_printf(out, "</svg>\n");
    out->failed |= sheet.shapes.failed || sheet.labels.failed;
    buffer_free(&sheet.shapes);
    buffer_free(&sheet.labels);
}
