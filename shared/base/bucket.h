/* A token bucket, kept as the time at which it will be full again. All zeros is a full bucket. */
#ifndef SHARED_BASE_BUCKET_H
#define SHARED_BASE_BUCKET_H

#include <hoist/base.h>

#include "shared/base/macros.h"

typedef struct Bucket {
    HoistTime full_at;
} Bucket;

typedef struct Rate {
    HoistTime period; /* between one token and the next */
    int64_t burst;    /* tokens in a full bucket */
} Rate;

/* Takes `count` tokens, if the bucket holds that many. `now` is never negative. */
static inline bool bucket_take(Bucket *bucket, Rate rate, int64_t count, HoistTime now)
{
    HoistTime full_at = MAX(bucket->full_at, now) + count * rate.period;
    if (full_at - now > rate.burst * rate.period) {
        return false;
    }
    bucket->full_at = full_at;
    return true;
}

#endif
