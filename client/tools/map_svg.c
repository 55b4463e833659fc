#include "client/tools/map_svg.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "client/svg/art.h"
#include "client/svg/page.h"
#include "client/tools/solve_report.h"
#include "shared/base/error.h"

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int save(const char *path, const Buffer *svg, HoistError *error)
{
    bool is_piped = strcmp(path, "-") == 0;
    FILE *file = is_piped ? stdout : fopen(path, "wb");
    bool written = file && fwrite(svg->data, 1, svg->size, file) == svg->size;
    if (file && (is_piped ? fflush(file) : fclose(file)) != 0) {
        written = false;
    }
    return written ? HOIST_OK : failure(error, HOIST_ERROR_IO, "%s: %s", path, strerror(errno));
}

/* The solver's verdict goes under the title, and to standard error. */
static void draw(Buffer *svg, Page page, const SvgOptions *options)
{
    SolveRun run = {0};
    Buffer verdict = {0};
    if (options->route) {
        svg->failed = !solve_run(&run, page.map, &options->solve);
        solve_report_verdict(&verdict, &run);
        page.remark = buffer_text(&verdict);
        page.solution = &run.solution;
        page.jumps = &run.jumps;
    }
    if (!svg->failed) {
        page_write(svg, &page);
        fprintf(stderr, "%s%s", buffer_text(&verdict), verdict.size > 0 ? "\n" : "");
    }
    buffer_free(&verdict);
    solve_run_free(&run);
}

/* The file's folder is left out, since the drawing may be sent to others. */
static const char *title_of(const HoistMap *map, const char *source)
{
    const char *slash = strrchr(source, '/');
    return *hoist_map_title(map) ? hoist_map_title(map) : slash ? slash + 1 : source;
}

int map_svg_write(const HoistMap *map, const char *source, const HoistMapOptions *reading,
                  const SvgOptions *options, HoistError *error)
{
    if (is_same_file(source, options->path)) {
        return failure(error, HOIST_ERROR_ARGUMENT, "--svg would overwrite the map itself");
    }
    Buffer art = {0};
    Buffer svg = {0};
    int status = options->no_images ? HOIST_OK : art_write(&art, source, reading, error);
    if (status == HOIST_OK) {
        draw(&svg, (Page){map, title_of(map, source), .art = bytes_of(&art)}, options);
        status = svg.failed ? out_of_memory(error) : save(options->path, &svg, error);
    }
    buffer_free(&art);
    buffer_free(&svg);
    return status;
}
