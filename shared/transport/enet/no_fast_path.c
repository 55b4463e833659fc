/* Stands in for the fast path in a build that cannot have it. */
#include "shared/transport/enet/fast_path.h"

int fast_path_start(EnetTransport *transport, HoistError *error)
{
    (void)error;
    transport->limitation = "this build has no fast path, so it uses ENet's public API alone";
    return HOIST_OK;
}

void fast_path_stop(EnetTransport *transport)
{
    (void)transport;
}

void fast_path_prepare(EnetTransport *transport)
{
    (void)transport;
}

void fast_path_receive(EnetTransport *transport)
{
    (void)transport;
}

bool fast_path_send(EnetLink *link, Bytes packet)
{
    (void)link, (void)packet;
    return false;
}

void fast_path_flush(EnetTransport *transport)
{
    (void)transport;
}

void fast_path_trim(EnetTransport *transport, size_t used)
{
    (void)transport, (void)used;
}
