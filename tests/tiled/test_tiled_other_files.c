/* Files that lie among Tiled's levels and are not levels: automapping rules, and LDtk's. */
#include "shared/maps/catalog/folder.h"
#include "tests/support/scratch.h"
#include "tests/tiled/tiled_fixture.h"

#define MAP_OF(...) MAP_TAG ">" XML(__VA_ARGS__) "</map>"
#define LAYER(name) TILES(name, "1,0,0,0")
#define RULES MAP_OF(LAYER("regions"), LAYER("input_Ground"), LAYER("Output2_Walls"), LAYER("// a"))

#define LDTK_PROJECT "{'__header__':{'app':'LDtk'},'defs':{'layers':[]},'levels':[]}"

static int list_map(void *user, const char *path)
{
    buffer_printf(user, "%s ", strrchr(path, '/') + 1);
    return HOIST_OK;
}

TEST(a_folder_skips_rules_and_ldtk_files_but_no_level)
{
    const char *folder = scratch_folder("levels");
    fixture_write("levels/rules.tmx", RULES);
    fixture_write("levels/more rules.json",
                  "{'type':'map','layers':[{'type':'group','name':'a','layers':["
                  "{'type':'tilelayer','name':'inputnot_a'},"
                  "{'type':'objectgroup','name':'output_b'}]}]}");
    fixture_write("levels/isometric.tmx", "<map orientation='isometric'>" XML(
                                              LAYER("input_a"), LAYER("output_a")) "</map>");
    fixture_write("levels/world.ldtk", LDTK_PROJECT);
    fixture_write("levels/world.json", LDTK_PROJECT);
    fixture_write("levels/logic.tmx", MAP_OF(LAYER("input_a"), LAYER("output_b"), LAYER("Ground")));
    fixture_write("levels/outputs.tmx", MAP_OF(LAYER("output_b"), LAYER("one_way")));
    Buffer names = {0};
    assert_int_equal(folder_visit_maps(folder, &(HoistMapOptions){0}, list_map, &names, NULL), 0);
    assert_string_equal(buffer_text(&names), "logic.tmx outputs.tmx ");
    buffer_free(&names);
}

TEST(rules_that_are_asked_for_by_name_are_called_rules)
{
    assert_refused(fixture_file("rules.tmx", RULES), "rules.tmx", "automapping rules, not a level");
}

TEST(an_ldtk_file_is_refused_with_a_pointer_to_its_tiled_export)
{
    static const char *const files[][2] = {
        {"world.ldtk", LDTK_PROJECT},
        {"Level_0.LDTKL", ""},
        {"world.json", LDTK_PROJECT},
        {"bare.json", "\xef\xbb\xbf{'jsonVersion':'1.5.3','defaultGridSize':16,'levels':[]}"},
        {"level.json", "{'identifier':'Level_0','layerInstances':[]}"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const LoadResult *result = fixture_file(files[i][0], files[i][1]);
        assert_refused(result, files[i][0], "this is an LDtk file");
        assert_contains(result->error.message, "Tiled (TMX) export");
    }
    assert_refused(fixture_file("other.json", "{'a':{'layerInstances':1}}"), "other.json",
                   "not a Tiled map");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_skips_rules_and_ldtk_files_but_no_level),
        cmocka_unit_test(rules_that_are_asked_for_by_name_are_called_rules),
        cmocka_unit_test(an_ldtk_file_is_refused_with_a_pointer_to_its_tiled_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
