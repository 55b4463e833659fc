#include "shared/maps/text/text_grid.h"

#include <inttypes.h>
#include <string.h>

#include "shared/base/text.h"

#define GRID_CHARACTERS "#=^. SCGscg0123456789"

/* A rectangle of tiles. */
typedef struct Block {
    size_t column, row, columns, rows;
} Block;

static Place place_of(const Outline *outline, size_t column, size_t row)
{
    return (Place){outline->first_row_line + (uint32_t)row, (uint32_t)column + 1};
}

static const char *stray_advice(uint32_t code)
{
    switch (code) {
    case ';':
        return "comments cannot go in the grid";
    case '[':
        return "the grid runs to the end of the file, so other sections go above it";
    case '\t':
        return "a tab has no fixed width, so use spaces or dots";
    default:
        return "a tile is one of # = ^ S C G, a digit, a dot or a space";
    }
}

static int refuse_stray(const MapBuilder *builder, Place place, const char *text, size_t size)
{
    uint32_t code = 0;
    size_t length = utf8_decode(text, size, &code);
    if (text_is_plain(text, length) && code < 0x80) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT, "unknown tile '%c': %s", *text,
                            stray_advice(code));
    }
    return builder_fail(builder, place, HOIST_ERROR_FORMAT, "unknown tile U+%04" PRIX32 ": %s",
                        code, stray_advice(code));
}

int text_grid_measure(const MapBuilder *builder, const Outline *outline, size_t *columns)
{
    *columns = 0;
    for (size_t y = 0; y < outline->row_count; y++) {
        Row row = outline->rows[y];
        size_t valid = row.length ? strspn(row.cells, GRID_CHARACTERS) : 0;
        if (valid < row.length) {
            return refuse_stray(builder, place_of(outline, valid, y), row.cells + valid,
                                row.length - valid);
        }
        *columns = MAX(*columns, row.length);
    }
    return HOIST_OK;
}

/* The character of a tile, as a capital. Short rows are padded. */
static int cell_at(const Outline *outline, size_t column, size_t row)
{
    if (row >= outline->row_count || column >= outline->rows[row].length) {
        return '.';
    }
    int cell = (unsigned char)outline->rows[row].cells[column];
    return cell >= 'a' && cell <= 'z' ? cell - 'a' + 'A' : cell;
}

static bool continues_below(const Outline *outline, Block block, int cell)
{
    for (size_t i = 0; i < block.columns; i++) {
        if (cell_at(outline, block.column + i, block.row + block.rows) != cell) {
            return false;
        }
    }
    return true;
}

/* Takes the tiles that make one object. A goal or door takes in its like to the right and below. A
 * checkpoint does only below, so that a body still comes back in the middle of a tile. */
static Block take_block(const Outline *outline, size_t column, size_t row)
{
    int cell = cell_at(outline, column, row);
    Block block = {column, row, 1, 1};
    while (cell != 'S' && cell != 'C' && cell_at(outline, column + block.columns, row) == cell) {
        block.columns++;
    }
    while (cell != 'S' && continues_below(outline, block, cell)) {
        block.rows++;
    }
    for (size_t i = 0; i < block.rows; i++) {
        memset(outline->rows[row + i].cells + column, '.', block.columns);
    }
    return block;
}

static int add_object(MapBuilder *builder, const Outline *outline, size_t column, size_t row,
                      TextDoor doors[DOOR_DIGITS])
{
    const HoistGrid *grid = &builder->map->grid;
    int cell = cell_at(outline, column, row);
    Place place = place_of(outline, column, row);
    Block block = take_block(outline, column, row);
    HoistObject object = {
        .role = cell == 'S'   ? HOIST_ROLE_SPAWN
                : cell == 'C' ? HOIST_ROLE_CHECKPOINT
                : cell == 'G' ? HOIST_ROLE_GOAL
                              : HOIST_ROLE_DOOR,
        .box = {(int32_t)column * grid->tile_w, (int32_t)row * grid->tile_h,
                (int32_t)block.columns * grid->tile_w, (int32_t)block.rows * grid->tile_h},
    };
    const char digit[] = {(char)cell, '\0'};
    if (object.role == HOIST_ROLE_DOOR) {
        TextDoor *door = &doors[cell - '0'];
        if (!door->place.line) {
            return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                                "door %s leads nowhere: add a [door %s] section with 'to = MAP'",
                                digit, digit);
        }
        door->drawn = true;
        object.name = digit;
        object.to_map = door->target.map;
        object.to_door = door->target.door;
    }
    return builder_add_object(builder, place, &(ObjectData){.info = object});
}

int text_grid_read(MapBuilder *builder, const Outline *outline, TextDoor doors[DOOR_DIGITS])
{
    for (size_t y = 0; y < outline->row_count; y++) {
        uint8_t *tiles = builder->tiles + y * (size_t)builder->map->grid.columns;
        Row row = outline->rows[y];
        for (size_t x = 0; x < row.length; x++) {
            char cell = row.cells[x];
            tiles[x] = cell == '#'   ? HOIST_TILE_SOLID
                       : cell == '=' ? HOIST_TILE_ONE_WAY
                       : cell == '^' ? HOIST_TILE_HAZARD
                                     : 0;
            bool is_object = !tiles[x] && cell != '.' && cell != ' ';
            int status = is_object ? add_object(builder, outline, x, y, doors) : HOIST_OK;
            if (status) {
                return status;
            }
        }
    }
    return HOIST_OK;
}
