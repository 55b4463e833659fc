#include "client/admin/admin_table.h"

#include <hoist/protocol.h>

#include "client/width/width.h"
#include "shared/base/macros.h"
#include "shared/base/text.h"

typedef struct Cell {
    char text[HOIST_MAX_CHAT + 1];
} Cell;

/* Row 0 is the headings. */
static Cell cell_at(const AdminColumn *column, const json_t *rows, size_t row)
{
    Cell cell = {"-"};
    const json_t *fields = row > 0 ? json_array_get(rows, row - 1) : NULL;
    const json_t *worded = column->worded_key ? json_object_get(fields, column->worded_key) : NULL;
    const json_t *value =
        json_string_length(worded) > 0 ? worded : json_object_get(fields, column->key);
    if (row == 0) {
        text_copy(cell.text, sizeof cell.text, column->heading);
    } else if (json_string_length(value) > 0) {
        text_copy(cell.text, sizeof cell.text, json_string_value(value));
    } else if (json_is_integer(value)) {
        snprintf(cell.text, sizeof cell.text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        text_copy(cell.text, sizeof cell.text, json_is_true(value) ? "yes" : "no");
    }
    return cell;
}

void admin_table_print(FILE *out, const AdminColumn *columns, const json_t *rows)
{
    enum { GAP = 2 };
    int widths[ADMIN_TABLE_MAX_COLUMNS] = {0};
    for (size_t row = 0; row <= json_array_size(rows); row++) {
        for (size_t i = 0; columns[i].heading; i++) {
            Cell cell = cell_at(&columns[i], rows, row);
            int width = width_of_text(cell.text);
            widths[i] = MAX(widths[i], width);
        }
    }
    for (size_t row = 0; row <= json_array_size(rows); row++) {
        for (size_t i = 0; columns[i].heading; i++) {
            Cell cell = cell_at(&columns[i], rows, row);
            int padding = columns[i + 1].heading ? widths[i] - width_of_text(cell.text) + GAP : 0;
            fprintf(out, "%s%*s", cell.text, padding, "");
        }
        fputc('\n', out);
    }
}
