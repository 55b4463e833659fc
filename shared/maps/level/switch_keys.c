#include "shared/maps/level/switch_keys.h"

#include "shared/maps/level/value.h"

enum { KEY_DOES, KEY_MODE };

int switch_set(const MapBuilder *builder, HoistSwitch *item, Place place, const char *key,
               const char *value)
{
    static const char *const names[] = {"does", "mode", NULL};
    static const char *const examples[] = {"open", "toggle"};
    static const char *const actions[] = {"run", "open", "reset", NULL};
    static const char *const modes[] = {"hold", "toggle", "once", NULL};
    Value in;
    int index = value_begin_key(&in, builder, place, (KeyList){names, examples}, key, value);
    if (index == KEY_DOES) {
        item->action = (HoistSwitchAction)value_choice(&in, actions);
    } else if (index == KEY_MODE) {
        item->mode = (HoistSwitchMode)value_choice(&in, modes);
    }
    return value_end(&in);
}
