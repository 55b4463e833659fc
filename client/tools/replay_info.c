#include "client/tools/replay_info.h"

#include <inttypes.h>
#include <time.h>

/* Text that lasts to the end of the expression that asked for it. */
typedef struct Label {
    char text[32];
} Label;

static Label date_label(int64_t seconds, const char *iso_separator)
{
    time_t when = (time_t)seconds;
    struct tm utc = {0};
    Label date;
    gmtime_r(&when, &utc);
    snprintf(date.text, sizeof date.text, "%04d-%02d-%02d%s%02d:%02d:%02d", utc.tm_year + 1900,
             utc.tm_mon + 1, utc.tm_mday, iso_separator, utc.tm_hour, utc.tm_min, utc.tm_sec);
    return date;
}

/* The time into the recording: minutes and seconds, after hours if there are any. */
static Label clock_label(const ReplaySummary *summary, HoistTick tick)
{
    unsigned seconds = (tick - summary->first_tick) / HOIST_TICK_RATE;
    unsigned minutes = seconds / 60;
    Label clock;
    if (minutes < 60) {
        snprintf(clock.text, sizeof clock.text, "%u:%02u", minutes, seconds % 60);
    } else {
        snprintf(clock.text, sizeof clock.text, "%u:%02u:%02u", minutes / 60, minutes % 60,
                 seconds % 60);
    }
    return clock;
}

static const char *ending_of(const ReplaySummary *summary)
{
    if (summary->damage.code != HOIST_OK) {
        return "damaged";
    }
    return summary->closed ? "complete" : "unfinished";
}

static void write_gap(Buffer *out, const char *where, ReplayGap gap)
{
    if (gap.cause != GAP_NONE) {
        buffer_printf(out, "gap       %s: %s\n", where, gap_describe(gap).text);
    }
}

static void write_facts(const ReplaySummary *summary, Buffer *out)
{
    const ReplayHeader *header = &summary->header;
    buffer_printf(out, "room      %s\n", header->room);
    buffer_printf(out, "map       %s\n", header->map);
    buffer_printf(out, "game      %s, version %" PRIu32 " (physics %" PRIu32 ", Hoist %s)\n",
                  header->game, header->game_version, header->physics_version, header->release);
    buffer_printf(out, "started   %s UTC\n", date_label(header->started, " ").text);
    buffer_printf(out, "length    %s (%" PRIu32 " ticks)\n",
                  clock_label(summary, summary->last_tick).text,
                  summary->last_tick - summary->first_tick);
    buffer_printf(out, "file      %" PRIu64 " bytes, %s\n", summary->file_size, ending_of(summary));
    write_gap(out, "before the start", summary->gap_before);
    write_gap(out, "after the end", summary->gap_after);
    buffer_printf(out, "lines     %zu of chat and notices\n", summary->lines);
    buffer_printf(out, "messages  %zu of the game's own\n", summary->messages);
    buffer_printf(out, "players   %zu\n", summary->players);
}

/* The name comes last, since only a terminal knows how wide it is. */
static void write_players(const Replay *replay, Buffer *out)
{
    const ReplaySummary *summary = replay_summary(replay);
    if (summary->players > 0) {
        buffer_printf(out, "\n%4s %8s %8s %12s  %s\n", "seat", "from", "to", "score", "name");
    }
    for (size_t i = 0; i < summary->players; i++) {
        ReplayPlayer player = replay_player(replay, i);
        Label number;
        snprintf(number.text, sizeof number.text, "%" PRId32, player.seat.score);
        buffer_printf(out, "%4" PRId32 " %8s %8s %12s  %s\n", player.seat.seat,
                      clock_label(summary, player.joined).text,
                      clock_label(summary, player.until).text,
                      player.seat.label[0] ? player.seat.label : number.text, player.seat.name);
    }
}

static void write_chat(const Replay *replay, Buffer *out)
{
    const ReplaySummary *summary = replay_summary(replay);
    for (size_t i = 0; i < summary->lines; i++) {
        ReplayLine line = replay_line(replay, i);
        buffer_printf(out, "%s%8s  ", i == 0 ? "\n" : "", clock_label(summary, line.tick).text);
        if (line.seat < 0) {
            buffer_printf(out, "* %s\n", line.text);
        } else {
            buffer_printf(out, "<%s> %s\n", line.name, line.text);
        }
    }
}

void replay_info_text(const Replay *replay, bool chat, Buffer *out)
{
    write_facts(replay_summary(replay), out);
    write_players(replay, out);
    if (chat) {
        write_chat(replay, out);
    }
}

/* Any member of an object but the first. */
static void json_text(Buffer *out, const char *key, const char *text)
{
    buffer_printf(out, ",\"%s\":", key);
    buffer_json_string(out, text);
}

static void json_number(Buffer *out, const char *key, int64_t number)
{
    buffer_printf(out, ",\"%s\":%" PRId64, key, number);
}

static void json_gap(Buffer *out, const char *key, ReplayGap gap)
{
    if (gap.cause == GAP_NONE) {
        buffer_printf(out, ",\"%s\":null", key);
        return;
    }
    buffer_printf(out, ",\"%s\":{\"cause\":\"%s\"", key, gap_cause_name(gap.cause));
    if (gap.ticks == GAP_UNCOUNTED) {
        buffer_printf(out, ",\"ticks\":null");
    } else {
        json_number(out, "ticks", gap.ticks);
    }
    buffer_printf(out, "}");
}

static void json_player(const Replay *replay, size_t index, Buffer *out)
{
    ReplayPlayer player = replay_player(replay, index);
    buffer_printf(out, "\"seat\":%" PRId32, player.seat.seat);
    json_text(out, "name", player.seat.name);
    json_number(out, "score", player.seat.score);
    json_text(out, "label", player.seat.label);
    json_number(out, "from", player.joined);
    json_number(out, "to", player.until);
}

static void json_line(const Replay *replay, size_t index, Buffer *out)
{
    ReplayLine line = replay_line(replay, index);
    buffer_printf(out, "\"tick\":%" PRIu32, line.tick);
    json_number(out, "seat", line.seat);
    json_text(out, "name", line.name);
    json_text(out, "text", line.text);
}

static void json_message(const Replay *replay, size_t index, Buffer *out)
{
    ReplayMessage message = replay_message(replay, index);
    buffer_printf(out, "\"tick\":%" PRIu32 ",\"hex\":\"", message.tick);
    for (size_t i = 0; i < message.size; i++) {
        buffer_printf(out, "%02x", message.data[i]);
    }
    buffer_printf(out, "\"");
}

static void json_list(Buffer *out, const char *key, const Replay *replay, size_t count,
                      void (*write_members)(const Replay *, size_t, Buffer *))
{
    buffer_printf(out, ",\"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(out, "%s{", i > 0 ? "," : "");
        write_members(replay, i, out);
        buffer_printf(out, "}");
    }
    buffer_printf(out, "]");
}

void replay_info_json(const Replay *replay, Buffer *out)
{
    const ReplaySummary *summary = replay_summary(replay);
    const ReplayHeader *header = &summary->header;

    buffer_printf(out, "{\"started\":\"%sZ\"", date_label(header->started, "T").text);
    json_text(out, "room", header->room);
    json_text(out, "map", header->map);
    json_text(out, "game", header->game);
    json_number(out, "game_version", header->game_version);
    json_number(out, "physics_version", header->physics_version);
    json_text(out, "release", header->release);
    json_number(out, "first_tick", summary->first_tick);
    json_number(out, "ticks", summary->last_tick - summary->first_tick);
    json_number(out, "keyframes", (int64_t)summary->keyframes);
    json_number(out, "bytes", (int64_t)summary->file_size);
    json_text(out, "state", ending_of(summary));
    json_gap(out, "gap_before", summary->gap_before);
    json_gap(out, "gap_after", summary->gap_after);
    json_list(out, "players", replay, summary->players, json_player);
    json_list(out, "lines", replay, summary->lines, json_line);
    json_list(out, "messages", replay, summary->messages, json_message);
    buffer_printf(out, "}\n");
}
