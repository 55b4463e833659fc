#include "client/terminal/view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/terminal/labels.h"
#include "client/terminal/palette.h"
#include "client/terminal/skin.h"

enum {
    ZOOM_LEAST = 2,
    ZOOM_USUAL = 4,
    ZOOM_MOST = 12,
    ZOOM_STEP = 2,
    TILES_ACROSS = 20, /* a larger window zooms in as long as it shows this much */
    TILES_DOWN = 12,
    STRIDE_TICKS = 6
};

static const HoistTime burst_time = 400 * MILLISECOND;

/* One frame in the making. */
typedef struct Shot {
    View *view;
    const HoistScene *scene;
    const HoistMap *map;
    const Skin *skin;
    Easel easel;
    HoistTime now;
    Labels *labels;
} Shot;

static int fitting_zoom(const Canvas *canvas, const Skin *skin)
{
    if (canvas->columns < 40 || canvas->rows < 14) {
        return ZOOM_LEAST;
    }
    int roomy = MIN(canvas->columns / TILES_ACROSS, 2 * canvas->rows / TILES_DOWN);
    roomy -= roomy % ZOOM_STEP;
    return skin == &skin_of_dots ? CLAMP(roomy, ZOOM_USUAL, 2 * ZOOM_USUAL) : ZOOM_USUAL;
}

/* A rider is placed from its platform's dots, and not from the map's. Rounded apart, the two would
 * cross into the next dot at different moments. */
static bool place_on_platform(const Shot *shot, const HoistBody *body, Trace *trace)
{
    const Camera *camera = &shot->view->camera;
    HoistBox box;
    if (body->support != HOIST_SUPPORT_PLATFORM || body->platform < 0 ||
        !hoist_scene_platform(shot->scene, (size_t)body->platform, &box)) {
        return false;
    }
    /* Interpolation makes the foothold of a still rider waver by a unit or so. */
    int64_t foothold = (int64_t)body->box.x - box.x;
    int64_t waver = camera->x.span / camera->x.dots / 4;
    if (trace->platform != body->platform || llabs(foothold - trace->foothold) > waver) {
        trace->foothold = foothold;
    }
    Area platform = camera_place_moving(camera, box);
    Area *area = &trace->area;
    int along = scale_to_dots(camera->x, trace->foothold);
    area->x = platform.x + CLAMP(along, 1 - area->w, platform.w - 1);
    area->y = platform.y - area->h;
    return true;
}

static void place_body(const Shot *shot, const HoistBody *body)
{
    View *view = shot->view;
    Trace *trace = &view->traces[body->id];
    if (trace->seen && body->deaths > trace->deaths) {
        trace->burst = trace->area;
        trace->died_at = shot->now;
    }
    if (body->id == view->focus && body->warps != trace->warps) {
        view->camera.aimed = false;
    }
    trace->area = camera_place_moving(&view->camera, body->box);
    trace->area.y =
        scale_to_dots(view->camera.y, (int64_t)body->box.y + body->box.h) - trace->area.h;
    trace->platform = place_on_platform(shot, body, trace) ? body->platform : -1;
    trace->deaths = body->deaths;
    trace->warps = body->warps;
    trace->seen = true;
}

static void place_bodies(const Shot *shot)
{
    for (int id = 0; id < HOIST_MAX_BODIES; id++) {
        const HoistBody *body = hoist_scene_body(shot->scene, id);
        if (body) {
            place_body(shot, body);
        } else {
            shot->view->traces[id] = (Trace){.platform = -1};
        }
    }
}

static HoistBox first_spawn(const HoistMap *map)
{
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(map, i)); i++) {
        if (object->role == HOIST_ROLE_SPAWN) {
            return object->box;
        }
    }
    return (HoistBox){0};
}

static void aim(const Shot *shot)
{
    View *view = shot->view;
    const HoistBody *body = hoist_scene_body(shot->scene, view->focus);
    if (body) {
        camera_follow(&view->camera, view->traces[body->id].area,
                      body->support == HOIST_SUPPORT_TILE, shot->now);
    } else if (!view->camera.aimed) {
        Area spawn = camera_place_fixed(&view->camera, first_spawn(shot->map));
        camera_follow(&view->camera, spawn, false, shot->now);
    }
}

/* The checkpoint that is lit is the last that the focus touched since its clock started. */
static void change_focus(View *view, const HoistScene *scene, int focus)
{
    const HoistSeat *seat = hoist_scene_seat(scene, focus);
    HoistTick since = seat ? seat->since : 0;
    if (focus != view->focus || since != view->focus_since) {
        view->checkpoint = 0;
    }
    view->camera.aimed &= focus == view->focus || !seat;
    view->focus = focus;
    view->focus_since = since;
}

static bool is_landmark(const HoistObject *object)
{
    return object->role == HOIST_ROLE_CHECKPOINT || object->role == HOIST_ROLE_GOAL ||
           object->role == HOIST_ROLE_DOOR;
}

static void draw_landmarks(const Shot *shot)
{
    View *view = shot->view;
    bool focused = hoist_scene_body(shot->scene, view->focus);
    Area focus = focused ? view->traces[view->focus].area : (Area){0};
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(shot->map, i)); i++) {
        if (!is_landmark(object)) {
            continue;
        }
        Area area = camera_place_fixed(&view->camera, object->box);
        if (object->role == HOIST_ROLE_CHECKPOINT && area_intersect(area, focus).w > 0) {
            view->checkpoint = i + 1;
        }
        shot->skin->landmark(&shot->easel, area, object->role, view->checkpoint == i + 1);
    }
}

static void draw_platforms(const Shot *shot)
{
    const HoistPlatform *platform;
    for (size_t i = 0; (platform = hoist_map_platform(shot->map, i)); i++) {
        HoistBox box;
        if (hoist_scene_platform(shot->scene, i, &box)) {
            Area area = camera_place_moving(&shot->view->camera, box);
            shot->skin->platform(&shot->easel, area, platform);
            labels_avoid(shot->labels, area);
        }
    }
}

static Figure figure_of(const Shot *shot, const HoistBody *body)
{
    int focus = shot->view->focus;
    Figure figure = {body->id == focus ? FIGURE_FOCUS : FIGURE_PLAYER, POSE_STANDING,
                     body->facing < 0, palette_player(body->id, focus)};
    if (body->kind != 0 && body->id != focus) {
        figure.kind = body->frozen ? FIGURE_ITEM : FIGURE_ENEMY;
        figure.color = body->frozen ? COLOR_ITEM : COLOR_ENEMY;
    }
    if (body->support == HOIST_SUPPORT_AIR) {
        figure.pose = POSE_AIRBORNE;
    } else if (body->vx != 0 && shot->easel.tick / STRIDE_TICKS % 2) {
        figure.pose = POSE_STRIDING;
    }
    const HoistSeat *seat = hoist_scene_seat(shot->scene, body->id);
    if (seat && seat->away) {
        figure.color = COLOR_FAINT;
    }
    return figure;
}

static void draw_burst(const Shot *shot, const Trace *trace, Color color)
{
    static const int rays[][2] = {{3, 0},  {2, 2},   {0, 3},  {-2, 2},
                                  {-3, 0}, {-2, -2}, {0, -3}, {2, -2}};
    HoistTime age = shot->now - trace->died_at;
    Area at = trace->burst;
    for (size_t i = 0; at.w > 0 && age < burst_time && i < COUNT_OF(rays); i++) {
        int reach = (int)(shot->easel.zoom * (age + burst_time / 3) * 4 / burst_time);
        int x = at.x + at.w / 2 + rays[i][0] * reach / 8;
        int y = at.y + at.h / 2 + rays[i][1] * reach * shot->skin->dots_per_row / 16;
        shot->skin->spark(&shot->easel, x, y, color);
    }
}

static void draw_body(const Shot *shot, const HoistBody *body)
{
    const Trace *trace = &shot->view->traces[body->id];
    Figure figure = figure_of(shot, body);
    draw_burst(shot, trace, figure.color);
    shot->skin->figure(&shot->easel, trace->area, &figure);
    labels_avoid(shot->labels, trace->area);
}

static void draw_bodies(const Shot *shot)
{
    const HoistBody *body;
    for (size_t i = 0; (body = hoist_scene_body_at(shot->scene, i)); i++) {
        draw_body(shot, body);
    }
    body = hoist_scene_body(shot->scene, shot->view->focus);
    if (body) {
        draw_body(shot, body); /* again, in front */
    }
}

static void label_player(const Shot *shot, int id)
{
    const HoistSeat *seat = hoist_scene_seat(shot->scene, id);
    const HoistBody *body = seat ? hoist_scene_body(shot->scene, id) : NULL;
    if (body) {
        Pen pen = {figure_of(shot, body).color, COLOR_CLEAR,
                   id == shot->view->focus ? STYLE_BOLD : 0};
        labels_put(shot->labels, shot->view->traces[id].area, pen, seat->name);
    }
}

static void label_landmarks(const Shot *shot)
{
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(shot->map, i)); i++) {
        bool door = object->role == HOIST_ROLE_DOOR && *object->to_map;
        if (!door && object->role != HOIST_ROLE_GOAL) {
            continue;
        }
        Area area = camera_place_fixed(&shot->view->camera, object->box);
        int height = shot->skin == &skin_of_dots ? shot->easel.zoom * 7 / 4 : 2;
        Area marker = {area.x, area.y + area.h - height, area.w, height};
        char text[80];
        snprintf(text, sizeof text, "%s%s", door ? "→ " : "GOAL", object->to_map);
        labels_put(shot->labels, marker,
                   (Pen){door ? COLOR_DOOR : COLOR_WHITE, COLOR_CLEAR, STYLE_BOLD}, text);
    }
}

static void draw_labels(const Shot *shot)
{
    label_player(shot, shot->view->focus);
    label_landmarks(shot);
    for (int id = 0; id < HOIST_MAX_SEATS; id++) {
        if (id != shot->view->focus) {
            label_player(shot, id);
        }
    }
}

void view_draw(View *view, Canvas *canvas, const HoistScene *scene, int focus, HoistTime now)
{
    bool rich = canvas->display.unicode && canvas->display.depth != DEPTH_NONE;
    Shot shot = {view, scene, hoist_scene_map(scene), rich ? &skin_of_dots : &skin_of_glyphs,
                 .now = now};
    int zoom = fitting_zoom(canvas, shot.skin) + view->zoom_steps * ZOOM_STEP;
    view->zoom = CLAMP(zoom, ZOOM_LEAST, ZOOM_MOST);
    camera_frame(&view->camera, shot.map, canvas, shot.skin->dots_per_row, view->zoom);
    change_focus(view, scene, focus);
    place_bodies(&shot);
    aim(&shot);
    if (!relief_survey(&view->relief, shot.map, &view->camera)) {
        return;
    }
    shot.easel = (Easel){canvas, view->camera.window, view->zoom, hoist_scene_tick(scene)};
    shot.labels = &(Labels){&shot.easel, &view->relief};
    shot.skin->scenery(&shot.easel, &view->relief);
    draw_landmarks(&shot);
    draw_platforms(&shot);
    draw_bodies(&shot);
    draw_labels(&shot);
}

void view_zoom(View *view, int direction)
{
    int zoom = view->zoom + direction * ZOOM_STEP;
    if (zoom >= ZOOM_LEAST && zoom <= ZOOM_MOST) {
        view->zoom = zoom;
        view->zoom_steps += direction;
    }
}

void view_cut(View *view)
{
    view->camera.aimed = false;
    view->checkpoint = 0;
    memset(view->traces, 0, sizeof view->traces);
}

void view_free(View *view)
{
    relief_free(&view->relief);
}
