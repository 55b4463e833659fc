#include "shared/base/random.h"
#include "shared/noise/noise.h"
#include "tests/support/check.h"

enum { TEXT_SIZE = 12 };

typedef struct Pair {
    NoiseLink client, server;
} Pair;

typedef struct Packet {
    uint8_t bytes[TEXT_SIZE + NOISE_OVERHEAD];
} Packet;

/* A handshake that lacks only its last step. */
typedef struct Exchange {
    NoiseKeys keys;
    NoiseHandshake handshake;
    uint8_t first[NOISE_FIRST_SIZE], second[NOISE_SECOND_SIZE], learned_key[NOISE_KEY_SIZE];
    Pair pair;
} Exchange;

static const uint8_t text[TEXT_SIZE] = "right, jump";

static Exchange answered(void)
{
    Exchange exchange = {0};
    noise_keys_generate(&exchange.keys);
    noise_begin(&exchange.handshake, exchange.first);
    assert_true(
        noise_answer(&exchange.keys, exchange.first, exchange.second, &exchange.pair.server));
    return exchange;
}

static bool finish(Exchange *exchange)
{
    return noise_finish(&exchange->handshake, exchange->second, &exchange->pair.client,
                        exchange->learned_key);
}

static Pair connected(void)
{
    Exchange exchange = answered();
    assert_true(finish(&exchange));
    return exchange.pair;
}

static Packet sealed(NoiseLink *link, unsigned channel)
{
    Packet packet;
    assert_true(noise_seal(link, channel, text, TEXT_SIZE, packet.bytes));
    return packet;
}

static bool opens(NoiseLink *link, unsigned channel, bool reliable, Packet packet)
{
    if (!noise_open(link, channel, reliable, packet.bytes, sizeof packet.bytes)) {
        return false;
    }
    assert_memory_equal(packet.bytes + NOISE_COUNTER_SIZE, text, TEXT_SIZE);
    return true;
}

TEST(client_learns_the_servers_key_and_both_can_talk)
{
    Exchange exchange = answered();
    Pair *pair = &exchange.pair;
    assert_true(finish(&exchange));
    assert_memory_equal(exchange.learned_key, exchange.keys.public_key, NOISE_KEY_SIZE);
    for (unsigned channel = 0; channel < NOISE_CHANNELS; channel++) {
        assert_true(opens(&pair->server, channel, true, sealed(&pair->client, channel)));
        assert_true(opens(&pair->client, channel, true, sealed(&pair->server, channel)));
    }
}

TEST(stored_secret_gives_the_same_public_key)
{
    NoiseKeys made;
    NoiseKeys loaded;
    noise_keys_generate(&made);
    noise_keys_from_secret(&loaded, made.secret);
    assert_memory_equal(&made, &loaded, sizeof made);
}

TEST(answer_with_any_byte_changed_is_refused_and_harms_nothing)
{
    Exchange exchange = answered();
    for (size_t at = 0; at < NOISE_SECOND_SIZE; at++) {
        exchange.second[at] ^= 0x80;
        assert_false(finish(&exchange));
        assert_false(exchange.pair.client.established);
        exchange.second[at] ^= 0x80;
    }
    assert_true(finish(&exchange));
}

TEST(server_cannot_claim_a_key_without_its_secret)
{
    Exchange exchange = answered();
    NoiseKeys impostor;
    noise_keys_generate(&impostor);
    memcpy(impostor.public_key, exchange.keys.public_key, NOISE_KEY_SIZE);
    assert_true(noise_answer(&impostor, exchange.first, exchange.second, &exchange.pair.server));
    assert_false(finish(&exchange));
}

TEST(handshake_finishes_only_once)
{
    Exchange exchange = answered();
    assert_true(finish(&exchange));
    assert_false(finish(&exchange));
}

TEST(key_of_low_order_is_refused)
{
    Exchange exchange = answered();
    NoiseLink link = {0};
    const uint8_t one[NOISE_FIRST_SIZE] = {1};
    assert_false(noise_answer(&exchange.keys, one, exchange.second, &link));
    assert_false(link.established);
}

TEST(packet_opens_only_in_its_session_direction_and_channel)
{
    Pair pair = connected();
    Pair other = connected();
    Packet packet = sealed(&pair.client, 1);
    assert_false(opens(&other.server, 1, false, packet));
    assert_false(opens(&pair.client, 1, false, packet));
    assert_false(opens(&pair.server, 2, false, packet));
    assert_false(opens(&pair.server, NOISE_CHANNELS, false, packet));
    assert_true(opens(&pair.server, 1, false, packet));
}

TEST(changed_or_cut_packet_is_refused_and_does_not_move_the_window)
{
    Pair pair = connected();
    Packet packet = sealed(&pair.client, 0);
    for (size_t at = 0; at < sizeof packet.bytes; at++) {
        Packet changed = packet;
        Packet cut = packet;
        changed.bytes[at] ^= 0x40;
        assert_false(opens(&pair.server, 0, false, changed));
        assert_false(noise_open(&pair.server, 0, false, cut.bytes, at));
    }
    assert_true(opens(&pair.server, 0, false, packet));
}

TEST(reliable_packets_open_once_and_in_order)
{
    Pair pair = connected();
    Packet first = sealed(&pair.client, 0);
    Packet second = sealed(&pair.client, 0);
    assert_false(opens(&pair.server, 0, true, second));
    assert_true(opens(&pair.server, 0, true, first));
    assert_false(opens(&pair.server, 0, true, first));
    assert_true(opens(&pair.server, 0, true, second));
}

TEST(unreliable_packets_open_once_in_any_order_within_the_window)
{
    enum { COUNT = 3000, REACH = 2 * NOISE_WINDOW };
    static Packet packets[COUNT];
    bool seen[COUNT] = {false};
    int64_t newest = -1;
    Pair pair = connected();
    Random random = {1};

    for (size_t i = 0; i < COUNT; i++) {
        packets[i] = sealed(&pair.client, 3);
    }
    while (newest < COUNT - REACH) {
        int64_t ahead = random_chance(&random, 0.02) ? REACH - 1 : 2;
        int64_t i = random_between(&random, newest > REACH ? newest - REACH : 0, newest + ahead);
        bool expected = !seen[i] && newest - i < NOISE_WINDOW;
        assert_int_equal(opens(&pair.server, 3, false, packets[i]), expected);
        seen[i] = true;
        newest = i > newest ? i : newest;
    }
}

TEST(spent_channel_seals_no_more)
{
    Pair pair = connected();
    Packet packet;
    pair.client.channels[0].next_sent = UINT32_MAX - 1;
    Packet last = sealed(&pair.client, 0);
    assert_true(opens(&pair.server, 0, false, last));
    assert_false(opens(&pair.server, 0, false, last));
    assert_false(noise_seal(&pair.client, 0, text, TEXT_SIZE, packet.bytes));
    assert_false(noise_seal(&pair.client, 0, text, TEXT_SIZE, packet.bytes));
    assert_true(opens(&pair.server, 1, false, sealed(&pair.client, 1)));
}

TEST(packet_can_be_sealed_in_place)
{
    Pair pair = connected();
    Packet packet;
    uint8_t *place = packet.bytes + NOISE_COUNTER_SIZE;
    memcpy(place, text, TEXT_SIZE);
    assert_true(noise_seal(&pair.client, 0, place, TEXT_SIZE, packet.bytes));
    assert_true(opens(&pair.server, 0, true, packet));
}

TEST(wiped_link_holds_no_key_and_seals_nothing)
{
    static const NoiseLink zeros;
    Pair pair = connected();
    Packet packet;
    noise_link_wipe(&pair.client);
    assert_memory_equal(&pair.client, &zeros, sizeof zeros);
    assert_false(noise_seal(&pair.client, 0, text, TEXT_SIZE, packet.bytes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(client_learns_the_servers_key_and_both_can_talk),
        cmocka_unit_test(stored_secret_gives_the_same_public_key),
        cmocka_unit_test(answer_with_any_byte_changed_is_refused_and_harms_nothing),
        cmocka_unit_test(server_cannot_claim_a_key_without_its_secret),
        cmocka_unit_test(handshake_finishes_only_once),
        cmocka_unit_test(key_of_low_order_is_refused),
        cmocka_unit_test(packet_opens_only_in_its_session_direction_and_channel),
        cmocka_unit_test(changed_or_cut_packet_is_refused_and_does_not_move_the_window),
        cmocka_unit_test(reliable_packets_open_once_and_in_order),
        cmocka_unit_test(unreliable_packets_open_once_in_any_order_within_the_window),
        cmocka_unit_test(spent_channel_seals_no_more),
        cmocka_unit_test(packet_can_be_sealed_in_place),
        cmocka_unit_test(wiped_link_holds_no_key_and_seals_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
