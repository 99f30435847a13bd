// Rays and sweeps through a world. They fill `hits`, by t and then in add order.
#ifndef CAROM_QUERY_PATHS_H
#define CAROM_QUERY_PATHS_H

#include "query/call.h"

// Without `wants_all`, only the first hit counts.
CAROM_SHARED Status find_on_ray(Call *call, Vec from, Vec to, bool wants_all);
CAROM_SHARED Status find_in_sweep(Call *call, const Body *body, Vec delta, bool wants_all);

#endif
