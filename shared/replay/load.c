#include "shared/replay/load.h"

#include <inttypes.h>

#include "shared/base/error.h"
#include "shared/replay/blocks.h"

#define NOWHERE SIZE_MAX

/* Every recording opens with these. */
static const SectionTag opening[] = {SECTION_HEADER, SECTION_MAP, SECTION_KEYFRAME};

typedef struct Loader {
    Replay *replay;
    BlockReader blocks;
    size_t opened;                          /* how much of the opening has come */
    size_t player_in_seat[HOIST_MAX_SEATS]; /* an index in replay->players, or NOWHERE for a free
                                               seat */
} Loader;

/* Returns why the section cannot come now, or NULL if it can. */
static const char *order_fault(const Loader *loader, const Section *section)
{
    const ReplaySummary *summary = &loader->replay->summary;
    if (summary->closed) {
        return "something follows the end of the recording";
    }
    if (section->tag < SECTION_HEADER || section->tag > SECTION_END) {
        return NULL;
    }
    if (loader->opened < COUNT_OF(opening)) {
        return section->tag == opening[loader->opened] ? NULL : "the opening is incomplete";
    }
    if (section->tag == SECTION_HEADER || section->tag == SECTION_MAP) {
        return "a second recording begins";
    }
    if (section->tag == SECTION_KEYFRAME && section->tick != summary->last_tick) {
        return "frames are missing or repeated before this keyframe";
    }
    if (section->tag == SECTION_FRAME && summary->last_tick == UINT32_MAX) {
        return "there are more frames than ticks";
    }
    return NULL;
}

static bool add_mark(Replay *replay, Marks *marks, size_t at)
{
    if (!array_reserve(&marks->items, &marks->capacity, marks->count + 1, sizeof(Mark))) {
        return false;
    }
    marks->items[marks->count++] =
        (Mark){.tick = replay->summary.last_tick, .until = UINT32_MAX, .at = at, .seat_at = at};
    return true;
}

static Mark *player_at_seat(const Loader *loader, int seat)
{
    size_t player = loader->player_in_seat[seat];
    return player == NOWHERE ? NULL : &loader->replay->players.items[player];
}

static bool mark_seat_change(Loader *loader, const Section *section, size_t at)
{
    Replay *replay = loader->replay;
    Mark *player = player_at_seat(loader, section->seat_number);

    if (player && section->tag == SECTION_LEFT) {
        player->until = replay->summary.last_tick;
        loader->player_in_seat[section->seat_number] = NOWHERE;
    } else if (player) {
        player->seat_at = at;
    } else if (section->tag == SECTION_SEAT) {
        loader->player_in_seat[section->seat_number] = replay->players.count;
        if (!add_mark(replay, &replay->players, at)) {
            return false;
        }
    }
    return add_mark(replay, &replay->seat_changes, at);
}

/* Returns false if memory ran out. */
static bool take_section(Loader *loader, const Section *section, size_t at)
{
    Replay *replay = loader->replay;
    if (loader->opened < COUNT_OF(opening) && section->tag == opening[loader->opened]) {
        loader->opened++;
    }
    switch (section->tag) {
    case SECTION_HEADER:
        replay->summary.header = section->header;
        return true;
    case SECTION_MAP:
        replay->map_at = at;
        return true;
    case SECTION_KEYFRAME:
        replay->summary.last_tick = section->tick;
        return add_mark(replay, &replay->keyframes, at);
    case SECTION_FRAME:
        replay->summary.last_tick++;
        return true;
    case SECTION_SEAT:
    case SECTION_LEFT:
        return mark_seat_change(loader, section, at);
    case SECTION_TEXT:
        return add_mark(replay, &replay->lines, at);
    case SECTION_MESSAGE:
        return add_mark(replay, &replay->messages, at);
    case SECTION_END:
        replay->summary.closed = true;
        return true;
    case SECTION_GAP_BEFORE:
        replay->summary.gap_before = section->gap;
        return true;
    case SECTION_GAP_AFTER:
        replay->summary.gap_after = section->gap;
        return true;
    default:
        return true;
    }
}

/* Takes the sections of the block just read, which start at `at`. A bad one is dropped, with all
 * that follows it. */
static int take_block(Loader *loader, size_t at, HoistError *error)
{
    Replay *replay = loader->replay;
    while (at < replay->sections.size) {
        ByteReader reader = replay_sections_from(replay, at);
        uint64_t offset = loader->blocks.offset - reader.size;
        Section section;
        const char *fault = section_read(&reader, &section) ? order_fault(loader, &section)
                                                            : "a section is malformed";
        if (fault) {
            replay->sections.size = at;
            return failure(error, HOIST_ERROR_FORMAT, "%s: damaged at byte %" PRIu64 ": %s",
                           replay->path, offset, fault);
        }
        if (!take_section(loader, &section, at)) {
            return out_of_memory(error);
        }
        at = replay->sections.size - reader.size;
    }
    return HOIST_OK;
}

static int take_blocks(Loader *loader, HoistError *error)
{
    Replay *replay = loader->replay;
    int status = blocks_begin(&loader->blocks, error);
    while (status == HOIST_OK && !loader->blocks.ended && !replay->summary.closed) {
        size_t at = replay->sections.size;
        status = blocks_next(&loader->blocks, &replay->sections, error);
        if (status == HOIST_OK) {
            status = take_block(loader, at, error);
        }
    }
    if (status == HOIST_OK && replay->summary.closed && fgetc(loader->blocks.file) != EOF) {
        return failure(error, HOIST_ERROR_FORMAT,
                       "%s: damaged at byte %" PRIu64
                       ": something follows the end of the recording",
                       replay->path, loader->blocks.offset);
    }
    return status;
}

static void fill_summary(Replay *replay, uint64_t file_size, const HoistError *fault)
{
    ReplaySummary *summary = &replay->summary;
    summary->first_tick = replay->keyframes.items[0].tick;
    summary->keyframes = replay->keyframes.count;
    summary->players = replay->players.count;
    summary->lines = replay->lines.count;
    summary->messages = replay->messages.count;
    summary->file_size = file_size;
    if (fault->code != HOIST_OK) {
        error_store(&summary->damage, fault->code, "%s; it is whole up to tick %" PRIu32,
                    fault->message, summary->last_tick);
    }
}

int replay_load(Replay *replay, FILE *file, HoistError *error)
{
    Loader loader = {.replay = replay, .blocks = {.file = file, .path = replay->path}};
    HoistError fault = {0};

    for (size_t seat = 0; seat < HOIST_MAX_SEATS; seat++) {
        loader.player_in_seat[seat] = NOWHERE;
    }
    int status = take_blocks(&loader, &fault);
    if (status == HOIST_OK && replay->keyframes.count == 0) {
        return failure(error, HOIST_ERROR_FORMAT,
                       "%s: the recording is cut short after %" PRIu64 " bytes, before it begins",
                       replay->path, loader.blocks.offset);
    }
    if (status == HOIST_ERROR_MEMORY || replay->keyframes.count == 0) {
        return failure(error, status, "%s", fault.message);
    }
    fill_summary(replay, loader.blocks.offset, &fault);
    return HOIST_OK;
}
