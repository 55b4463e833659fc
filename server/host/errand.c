#include "server/host/errand.h"

#include "server/auth/token.h"
#include "server/core/accounts.h"
#include "shared/base/text.h"

struct Errand {
    Errand *next;  /* in a worker's stack */
    Worker *first; /* it ends when it is back here */
    bool started;
    ErrandVisit *visit;
    void *context;
    /* Frees or releases it. `lobby` is the first worker's, or NULL if the server has stopped. */
    void (*finish)(Errand *errand, Lobby *lobby);
};

typedef struct AwaitedErrand {
    Errand errand;
    uv_sem_t done;
} AwaitedErrand;

typedef struct ListingErrand {
    Errand errand;
    uint64_t peer_id;
    Listing listing;
} ListingErrand;

typedef struct EvictionErrand {
    Errand errand;
    char account[TOKEN_MAX_PLAYER + 1];
    uint64_t serial;
} EvictionErrand;

static void post(Worker *worker, Errand *errand)
{
    Errand *top = atomic_load(&worker->errands);
    do {
        errand->next = top;
    } while (!atomic_compare_exchange_weak(&worker->errands, &top, errand));
    uv_async_send(&worker->bell);
}

void errands_run(Worker *worker)
{
    for (Errand *errand = atomic_exchange(&worker->errands, NULL), *next; errand; errand = next) {
        next = errand->next;
        if (errand->started && errand->first == worker) {
            errand->finish(errand, worker->lobby);
        } else {
            errand->started = true;
            errand->visit(worker->lobby, errand->context);
            post(worker->next, errand);
        }
    }
}

void errands_discard(Worker *worker)
{
    for (Errand *errand = atomic_exchange(&worker->errands, NULL), *next; errand; errand = next) {
        next = errand->next;
        errand->finish(errand, NULL);
    }
}

static void finish_awaited(Errand *errand, Lobby *lobby)
{
    (void)lobby;
    uv_sem_post(&((AwaitedErrand *)errand)->done);
}

void errand_visit_all(Worker *first, ErrandVisit *visit, void *context)
{
    AwaitedErrand awaited = {
        {.first = first, .visit = visit, .context = context, .finish = finish_awaited}};
    if (uv_sem_init(&awaited.done, 0) == 0) {
        post(first, &awaited.errand);
        uv_sem_wait(&awaited.done);
        uv_sem_destroy(&awaited.done);
    }
}

static void add_rooms(Lobby *lobby, void *listing)
{
    lobby_list_rooms(lobby, listing);
}

static void finish_listing(Errand *errand, Lobby *lobby)
{
    ListingErrand *gathered = (ListingErrand *)errand;
    if (lobby) {
        lobby_send_rooms(lobby, gathered->peer_id, &gathered->listing);
    }
    buffer_free(&gathered->listing.rows);
    free(gathered);
}

void errand_list_rooms(Worker *worker, uint64_t peer_id)
{
    ListingErrand *gathering = calloc(1, sizeof *gathering);
    if (gathering) {
        gathering->peer_id = peer_id;
        gathering->errand = (Errand){.first = worker,
                                     .visit = add_rooms,
                                     .context = &gathering->listing,
                                     .finish = finish_listing};
        post(worker, &gathering->errand);
    }
}

static void evict(Lobby *lobby, void *context)
{
    const EvictionErrand *eviction = context;
    account_evict(lobby, eviction->account, eviction->serial);
}

static void finish_eviction(Errand *errand, Lobby *lobby)
{
    (void)lobby;
    free(errand);
}

void errand_evict(Worker *worker, const char *account, uint64_t serial)
{
    EvictionErrand *eviction = calloc(1, sizeof *eviction);
    if (eviction) {
        text_copy(eviction->account, sizeof eviction->account, account);
        eviction->serial = serial;
        eviction->errand = (Errand){
            .first = worker, .visit = evict, .context = eviction, .finish = finish_eviction};
        post(worker, &eviction->errand);
    }
}
