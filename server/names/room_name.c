#include "server/names/room_name.h"

#include <hoist/protocol.h>

#include "shared/base/text.h"

RoomName room_name_typed(const char *text)
{
    RoomName name = {.key = name_folded(text)};
    name_trim(name.text, sizeof name.text, text);
    return name;
}

RoomName room_name_claimed(const char *claim)
{
    RoomName name = {.claimed = true, .key = name_exact(claim)};
    text_copy(name.text, sizeof name.text, claim);
    return name;
}

bool room_name_is_meant_by(const RoomName *claimed, const char *typed)
{
    char label[HOIST_MAX_NAME + 1];
    text_copy(label, sizeof label, claimed->text);
    NameDigest meant = name_folded(typed);
    NameDigest whole = name_folded(claimed->text);
    NameDigest cut = name_folded(label);
    return name_digests_equal(&meant, &whole) || name_digests_equal(&meant, &cut);
}

size_t room_name_owner(const RoomName *name, size_t count)
{
    return ((size_t)name->key.bytes[0] << 8 | name->key.bytes[1]) % count;
}
