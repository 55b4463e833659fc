/* A redirect to a host's name, with a resolver that the test holds up. */
#include <enet/enet.h>
#include <stdatomic.h>

#include "tests/e2e/site.h"

static Site site;
static atomic_bool asked, may_answer;

/* Replaces ENet's own, so that no test asks a real name server. */
int enet_address_set_host(ENetAddress *address, const char *name)
{
    atomic_store(&asked, true);
    for (HoistTime deadline = clock_now() + 60 * SECOND; !atomic_load(&may_answer);) {
        if (clock_now() > deadline) {
            return -1;
        }
        clock_sleep(MILLISECOND);
    }
    return strcmp(name, "slow.test") == 0 ? enet_address_set_host_ip(address, "127.0.0.1") : -1;
}

/* Tries rooms until one belongs to the second worker. */
static Visitor *connect_until_redirected(const char *public_host)
{
    atomic_store(&asked, false);
    atomic_store(&may_answer, false);
    site_open(&site, ARGS("--workers", "2", "--public-host", public_host));
    for (char room[] = "a"; *room <= 'z'; ++*room) {
        Visitor *visitor = site_connect(&site, (HoistClientConfig){.room = room});
        SITE_AWAIT(&site, asked || visitor->status->state != HOIST_STATE_CONNECTING)
        if (asked) {
            return visitor;
        }
        site_drop_last(&site);
    }
    fail_msg("no room was redirected");
    return NULL;
}

TEST(updates_go_on_while_the_name_is_looked_up)
{
    Visitor *visitor = connect_until_redirected("slow.test");
    for (int i = 0; i < 10; i++) {
        site_frame(&site, INT64_MAX);
        assert_int_equal(visitor->status->state, HOIST_STATE_CONNECTING);
    }
    atomic_store(&may_answer, true);
    SITE_AWAIT(&site, visitor->status->state != HOIST_STATE_CONNECTING)
    assert_true(visitor->status->state == HOIST_STATE_PLAYING ||
                visitor->reason == HOIST_REASON_OVERLOADED);
    site_close(&site);
}

TEST(a_name_with_no_address_ends_the_join_with_a_sentence)
{
    Visitor *visitor = connect_until_redirected("absent.test");
    atomic_store(&may_answer, true);
    SITE_AWAIT(&site, visitor->reason == HOIST_REASON_UNREACHABLE)
    assert_contains(buffer_text(&visitor->log), "'absent.test' has no IPv4 address");
    site_close(&site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(updates_go_on_while_the_name_is_looked_up),
        cmocka_unit_test(a_name_with_no_address_ends_the_join_with_a_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
