/* What things take from their templates, their groups and the classes of their project. */
#include <stdio.h>

#include "tests/support/scratch.h"
#include "tests/tiled/tiled_fixture.h"

#define MEMBER(name, value) "{'name':'" name "','value':" value "}"
#define CLASS_MEMBER(name, type, value)                                                            \
    "{'name':'" name "','type':'class','propertyType':'" type "','value':" value "}"
#define CLASS(name, uses, ...)                                                                     \
    "{'type':'class','name':'" name "','useAs':[" uses "],'members':[" XML(__VA_ARGS__) "]}"
#define PROJECT(...) "{'folders':['.'],'propertyTypes':[" XML(__VA_ARGS__) "]}"
#define LIST(name, ...) "<property name='" name "' type='list'>" XML(__VA_ARGS__) "</property>"
#define ITEM(value) "<item value='" value "'/>"
#define CHEST(value) CLASS("Chest", "'object'", MEMBER("gold", value))
#define A_CHEST OBJECTS("a", "<object class='Chest'/>")

static char folder[32];

/* Each test has a folder of its own, so that it finds no other's project. */
static int make_folder(void **state)
{
    static int count;
    (void)state;
    snprintf(folder, sizeof folder, "game%d", count++);
    scratch_folder(folder);
    return 0;
}

/* With no text, it makes a folder. */
static const char *write_file(const char *name, const char *text)
{
    char path[128];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return text ? fixture_write(path, text) : scratch_folder(path);
}

static const char *write_level(const char *name, const char *contents)
{
    Buffer text = {0};
    buffer_printf(&text, MAP_TAG " class='Level'>%s" FLOOR "</map>", contents);
    const char *path = write_file(name, buffer_text(&text));
    buffer_free(&text);
    return path;
}

static const LoadResult *open_level(const char *contents)
{
    return fixture_load(write_level("level.tmx", contents), NULL);
}

/* Checks properties of the first object. `expected` is as in "a=1 b=none". */
static void assert_properties(const LoadResult *result, const char *expected)
{
    Buffer found = {0};
    fixture_describe(result);
    for (const char *at = expected; *at; at += strcspn(at, " "), at += *at == ' ') {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, "="), at);
        const char *value = hoist_map_property(result->map, 0, name);
        buffer_printf(&found, "%s%s=%s", found.size ? " " : "", name, value ? value : "none");
    }
    assert_string_equal(buffer_text(&found), expected);
    buffer_free(&found);
}

TEST(a_tiles_shape_takes_its_template_from_beside_the_tileset)
{
    write_file("art", NULL);
    write_file("art/spikes.tx",
               "<template><object class='spikes' width='16' height='4'/></template>");
    write_file("art/set.tsx", TILESET(SHAPED("<object template='spikes.tx' y='12'/>")));
    const LoadResult *result =
        open_level(XML("<tileset firstgid='1' source='art/set.tsx'/>", TILES("ground", "1,0,0,0")));
    assert_string_equal(fixture_describe(result), "rect hazard 0,12 16x4");
    assert_string_equal(fixture_warnings(result), "");
}

TEST(a_tile_whose_shape_has_lost_its_template_gets_a_warning)
{
    const LoadResult *result =
        open_level(XML(TILESET(SHAPED("<object template='gone.tx'/><object template='gone.tx'/>")),
                       TILES("ground", "1,0,0,0")));
    assert_string_equal(fixture_describe(result), "solid 0,0 16x16");
    assert_contains(fixture_warnings(result), "gone.tx: No such file");
    assert_null(strstr(fixture_warnings(result), "cycle"));
}

TEST(a_list_or_a_class_replaces_the_whole_of_a_templates)
{
    write_file("a.tx", XML("<template><object><properties>", LIST("tags", ITEM("a"), ITEM("b")),
                           LIST("keys", ITEM("c")), LIST("kept", ITEM("d")),
                           "<property name='loot' type='class'>",
                           PROPERTIES(PROPERTY("gold", "1"), PROPERTY("gems", "2")), "</property>",
                           PROPERTY("light.color", "red"), "</properties></object></template>"));
    const char *expected = "tags.0=z tags.1=none keys.0=none kept.0=d loot.gold=5 loot.gems=none "
                           "light.color=red";
    assert_properties(
        open_level(OBJECTS("a", "<object template='a.tx'><properties>", LIST("tags", ITEM("z")),
                           LIST("keys", ""), "<property name='loot' type='class'>",
                           PROPERTIES(PROPERTY("gold", "5")), "</property>",
                           PROPERTY("light", "on"), "</properties></object>")),
        expected);
    const char *json = write_file(
        "level.tmj",
        XML("{'width':4,'height':4,'tilewidth':16,'tileheight':16,'layers':[{'type':'objectgroup',",
            "'objects':[{'template':'a.tx','properties':[", MEMBER("tags", "[{'value':'z'}]") ",",
            MEMBER("keys", "[]") "," MEMBER("loot", "{'gold':5}") "," MEMBER("light", "'on'"),
            "]},{'type':'solid','y':48,'width':64,'height':16}]}]}"));
    assert_properties(fixture_load(json, NULL), expected);
}

TEST(the_parallax_of_nested_groups_multiplies)
{
    static const char *const cases[][4] = {{"0.5", "1", "2", "solid 0,0 16x16"},
                                           {"0.1", "2.5", "4", "solid 0,0 16x16"},
                                           {"0.5", "1", "1", "other 0,0 16x16"},
                                           {"0.5", "2", "2", "other 0,0 16x16"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char contents[256];
        snprintf(contents, sizeof contents,
                 "<group parallaxx='%s'><group parallaxx='%s'><objectgroup parallaxx='%s' "
                 "name='solid'><object width='16' height='16'/></objectgroup></group></group>",
                 cases[i][0], cases[i][1], cases[i][2]);
        assert_string_equal(fixture_describe(open_level(contents)), cases[i][3]);
    }
}

TEST(a_class_outranks_the_type_of_older_files)
{
    assert_compiles(OBJECTS("a", "<object class='goal' type='solid' width='16' height='16'/>"),
                    "goal 0,0 16x16");
}

TEST(a_platform_moves_by_the_defaults_of_its_class)
{
    write_file("game.tiled-project",
               PROJECT("{'type':'enum','name':'MovingPlatform','values':['a']},",
                       CLASS("MovingPlatform", "'object'", MEMBER("speed", "60") ",",
                             MEMBER("direction", "'right'") "," MEMBER("range", "'0 4'"))));
    const LoadResult *result =
        open_level(OBJECTS("a", "<object class='MovingPlatform' y='8' width='16' height='8'/>"));
    assert_string_equal(fixture_platform_at(result, 30), "30,8");
    assert_string_equal(fixture_warnings(result), "");
    assert_contains(buffer_text(&result->remarks), "game.tiled-project");
}

TEST(a_class_comes_after_the_object_its_template_and_its_tile)
{
    write_file("game.tiled-project",
               PROJECT(CLASS("Coin", "'object','tile'", MEMBER("a", "0") "," MEMBER("b", "0") ",",
                             MEMBER("c", "0") "," MEMBER("d", "0"))));
    write_file("a.tx",
               XML("<template><object>", PROPERTIES(PROPERTY("b", "2")), "</object></template>"));
    assert_properties(open_level(XML(TILESET("<tile id='0' class='Coin'>",
                                             PROPERTIES(PROPERTY("c", "3")), "</tile>"),
                                     OBJECTS("a", "<object template='a.tx' gid='1'>",
                                             PROPERTIES(PROPERTY("a", "1")), "</object>"))),
                      "a=1 b=2 c=3 d=0");
}

TEST(maps_layers_tiles_and_shapes_have_the_classes_that_are_meant_for_them)
{
    write_file("game.tiled-project",
               PROJECT(CLASS("Level", "'map'", MEMBER("name", "'Cellar'")) ",",
                       CLASS("Odd", "'tileset'", MEMBER("goal", "true")) ",",
                       CLASS("Odd", "'layer'", MEMBER("oneway", "true")) ",",
                       CLASS("Odd", "'tile'", MEMBER("solid", "true")) ",",
                       CLASS("Odd", "'object'", MEMBER("hazard", "true"))));
    const LoadResult *result = open_level(XML(
        TILESET(SHAPED("<object class='Odd' width='4' height='4'/>"), "<tile id='1' class='Odd'/>"),
        TILES("a", "1,2,0,0"), "<objectgroup class='Odd'>",
        "<object y='32' width='16' height='16'/></objectgroup>"));
    assert_string_equal(fixture_describe(result),
                        "solid 16,0 16x16; one-way 0,32 16x16; rect hazard 0,0 4x4");
    assert_string_equal(hoist_map_title(result->map), "Cellar");
}

TEST(a_value_of_a_class_has_the_members_that_it_does_not_set)
{
    write_file(
        "game.tiled-project",
        PROJECT(CLASS("Loot", "'property'", MEMBER("gold", "1") ",",
                      CLASS_MEMBER("gem", "Gem", "{'size':2}") ",",
                      MEMBER("tags", "[{'value':'a'},{'value':'b'}]")) ",",
                "{'type':'class','name':'Gem','members':[",
                MEMBER("size", "9") "," MEMBER("cut", "'round'") "," MEMBER("hue", "'red'") "]},",
                CLASS("Chest", "'object'", CLASS_MEMBER("spare", "Gem", "{}"))));
    assert_properties(
        open_level(OBJECTS("a", "<object class='Chest'><properties>",
                           "<property name='loot' type='class' propertytype='Loot'><properties>",
                           "<property name='gem' type='class' propertytype='Gem'>",
                           PROPERTIES(PROPERTY("hue", "blue")), "</property>",
                           LIST("tags", ITEM("z")),
                           "</properties></property></properties></object>")),
        "loot.gold=1 loot.gem.size=2 loot.gem.cut=round loot.gem.hue=blue loot.tags.0=z "
        "loot.tags.1=none spare.size=9");
}

TEST(a_project_may_name_object_types_in_xml_or_json)
{
    write_file("types.xml", "<objecttypes><objecttype name='Chest'>"
                            "<property name='gold' type='int' default='7'/>"
                            "</objecttype></objecttypes>");
    write_file("types.json", "[{'name':'Chest','properties':[" MEMBER("gold", "8") "]}]");
    write_file("game.tiled-project",
               "{'objectTypesFile':'types.xml','propertyTypes':[" CHEST("1") "]}");
    assert_properties(open_level(A_CHEST), "gold=7");
    write_file("game.tiled-project", "{'objectTypesFile':'types.json'}");
    assert_properties(open_level(A_CHEST), "gold=8");
    write_file("game.tiled-project",
               "{'objectTypesFile':'gone.xml','propertyTypes':[" CHEST("1") "]}");
    assert_properties(open_level(A_CHEST), "gold=1");
    assert_contains(fixture_warnings(fixture_last()), "gone.xml");
}

TEST(the_nearest_project_counts_up_to_eight_folders_above)
{
    char path[64] = "";
    write_file("far.tiled-project", PROJECT(CHEST("1")));
    for (size_t depth = 1; depth <= 9; depth++) {
        snprintf(path + 2 * (depth - 1), 3, "d/");
        write_file(path, NULL);
    }
    const char *eighth = write_level("d/d/d/d/d/d/d/d/level.tmx", A_CHEST);
    const char *ninth = write_level("d/d/d/d/d/d/d/d/d/level.tmx", A_CHEST);
    assert_properties(fixture_load(eighth, NULL), "gold=1");
    assert_properties(fixture_load(ninth, NULL), "gold=none");

    write_file("d/d/b.tiled-project", PROJECT(CHEST("3")));
    write_file("d/d/a.tiled-project", PROJECT(CHEST("2")));
    write_file("d/d/._a.tiled-project", "junk");
    assert_properties(fixture_load(eighth, NULL), "gold=2");
    assert_contains(fixture_warnings(fixture_last()), "there are 2 Tiled projects");
}

static void list_file(void *user, const char *path)
{
    buffer_printf(user, "%s ", strrchr(path, '/') + 1);
}

TEST(the_project_is_reported_for_watching_if_the_map_has_any_class)
{
    Buffer names = {0};
    HoistMapOptions options = {sizeof options, .on_file = list_file, .user = &names};
    write_file("game.tiled-project", "{'objectTypesFile':'types.xml'}");
    const char *plain = write_file("plain.tmx", MAP_TAG ">" TILES("solid", "1,1,1,1") "</map>");
    hoist_map_destroy(hoist_map_load(plain, &options, NULL));
    hoist_map_destroy(hoist_map_load(write_level("level.tmx", A_CHEST), &options, NULL));
    assert_string_equal(
        buffer_text(&names),
        "plain.tmx hoist-meanings.ini level.tmx hoist-meanings.ini game.tiled-project types.xml ");
    buffer_free(&names);
}

static void assert_opens_without_project(const char *contents, const char *cause)
{
    const LoadResult *result = open_level(contents);
    fixture_describe(result);
    assert_contains(fixture_warnings(result), cause);
    assert_contains(fixture_warnings(result), "read again without its Tiled project");
}

TEST(a_project_never_stops_a_map_that_opens_without_it)
{
    write_file("game.tiled-project", "{'propertyTypes':[\n}");
    assert_opens_without_project(A_CHEST, "game.tiled-project:2:2: bad JSON");
    write_file("game.tiled-project", PROJECT(CLASS("Level", "'map'", MEMBER("gravity", "-9.8"))));
    assert_opens_without_project("", "gravity");
}

TEST(a_map_that_needs_a_broken_project_is_refused_for_that)
{
    write_file("game.tiled-project", "{'propertyTypes':[");
    const char *path =
        write_file("level.tmx",
                   MAP_TAG ">" OBJECTS("a", "<object class='Odd' width='9' height='9'/>") "</map>");
    assert_refused(fixture_load(path, NULL), "game.tiled-project", "truncated");
}

/* Each class has `width` members of the next, and the last has one of the first. */
static void write_chain(int length, int width)
{
    Buffer text = {0};
    buffer_printf(&text,
                  "{'propertyTypes':[" CLASS("Chest", "'object'", CLASS_MEMBER("a", "0", "{}")));
    for (int i = 0; i < length; i++) {
        buffer_printf(&text, ",{'type':'class','name':'%d','members':[" MEMBER("n", "%d"), i, i);
        for (int j = 0; j < width; j++) {
            buffer_printf(&text, "," CLASS_MEMBER("%c", "%d", "{}"), 'a' + j, (i + 1) % length);
        }
        buffer_printf(&text, "]}");
    }
    buffer_printf(&text, "]}");
    write_file("game.tiled-project", buffer_text(&text));
    buffer_free(&text);
}

TEST(classes_within_classes_have_limits)
{
    write_chain(2, 1);
    assert_properties(open_level(A_CHEST), "a.n=0 a.a.n=1 a.a.a.n=none");
    write_chain(5000, 1);
    assert_opens_without_project(A_CHEST, "deeper than the limit of 64");
    write_chain(40, 2);
    assert_opens_without_project(A_CHEST, "limit of 32 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_tiles_shape_takes_its_template_from_beside_the_tileset,
                               make_folder),
        cmocka_unit_test_setup(a_tile_whose_shape_has_lost_its_template_gets_a_warning,
                               make_folder),
        cmocka_unit_test_setup(a_list_or_a_class_replaces_the_whole_of_a_templates, make_folder),
        cmocka_unit_test_setup(the_parallax_of_nested_groups_multiplies, make_folder),
        cmocka_unit_test_setup(a_class_outranks_the_type_of_older_files, make_folder),
        cmocka_unit_test_setup(a_platform_moves_by_the_defaults_of_its_class, make_folder),
        cmocka_unit_test_setup(a_class_comes_after_the_object_its_template_and_its_tile,
                               make_folder),
        cmocka_unit_test_setup(
            maps_layers_tiles_and_shapes_have_the_classes_that_are_meant_for_them, make_folder),
        cmocka_unit_test_setup(a_value_of_a_class_has_the_members_that_it_does_not_set,
                               make_folder),
        cmocka_unit_test_setup(a_project_may_name_object_types_in_xml_or_json, make_folder),
        cmocka_unit_test_setup(the_nearest_project_counts_up_to_eight_folders_above, make_folder),
        cmocka_unit_test_setup(the_project_is_reported_for_watching_if_the_map_has_any_class,
                               make_folder),
        cmocka_unit_test_setup(a_project_never_stops_a_map_that_opens_without_it, make_folder),
        cmocka_unit_test_setup(a_map_that_needs_a_broken_project_is_refused_for_that, make_folder),
        cmocka_unit_test_setup(classes_within_classes_have_limits, make_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
