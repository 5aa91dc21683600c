#include "track/link.h"

#include "base/vector.h"

#include <math.h>

enum { ROOM = 2 * CMX_MAX_COHORTS };

/* Minus the log of the chance of each event, roughly. Recruits are the smallest animals, and it
 * is the largest that die out or merge. */
static const double recruit_cost = 1, newcomer_cost = 2.5, last_lost_cost = 1, lost_cost = 2.5;
/* Each of those is less likely the larger the cohort, and so is a change in its share. */
static const double share_cost = 6;
/* Growth may be slower or faster by these shares, and a mean off by this many SDs. */
static const double slower = 0.5, faster = 0.8, mean_slack = 0.25;
/* Fewer animals than this say too little to move a track, or to end one. */
static const double telling_sample = 15;
static const int most_misses = 3;

double cmx_drifted(const cmx_drift *drift, double size, double years)
{
    return size < drift->ceiling
               ? drift->ceiling - (drift->ceiling - size) * exp(-drift->rate * years)
               : size;
}

static double link_cost(const cmx_drift *drift, const cmx_sighting *from, double expected,
                        const cmx_sighting *to)
{
    double noise = cmx_square(mean_slack * (from->sd + to->sd) / 2) +
                   cmx_square(from->sd) / (from->count + 1) + cmx_square(to->sd) / (to->count + 1);
    double growth = expected - from->mean, miss = to->mean - expected;
    double spread = noise + cmx_square((miss < 0 ? slower : faster) * growth);
    /* Growth comes in spurts and stalls, so its errors follow Student's t on 4 df. Animals do not
     * shrink, so only noise explains a smaller mean. */
    double squared = to->mean < from->mean
                         ? cmx_square(growth) / spread + cmx_square(from->mean - to->mean) / noise
                         : 5 * log1p(cmx_square(miss) / spread / 4);

    return squared / 2 +
           log(2 * CMX_PI * (noise + cmx_square(slower * growth)) / cmx_square(drift->span)) / 2 +
           share_cost * cmx_square(sqrt(from->share) - sqrt(to->share));
}

double cmx_align(const cmx_drift *drift, const cmx_sightings *earlier, const cmx_sightings *later,
                 int *source)
{
    /* Needleman and Wunsch's (1970) alignment: cost[i][j] is for the first i and the first j. */
    enum { LINKED, LOST, NEW } move[ROOM + 1][ROOM + 1];
    double cost[ROOM + 1][ROOM + 1];

    for (int i = 0; i <= earlier->n; i++) {
        const cmx_sighting *from = &earlier->at[i > 0 ? i - 1 : 0];
        double expected = i > 0 ? cmx_drifted(drift, from->mean, later->at->date - from->date) : 0;

        for (int j = 0; j <= later->n; j++) {
            const double ways[] = {
                [LINKED] = i > 0 && j > 0 ? cost[i - 1][j - 1] +
                                                link_cost(drift, from, expected, &later->at[j - 1])
                                          : INFINITY,
                [LOST] = i > 0 ? cost[i - 1][j] + (j == later->n ? last_lost_cost : lost_cost) +
                                     share_cost / 2 * from->share
                               : INFINITY,
                [NEW] = j > 0 ? cost[i][j - 1] + (i == 0 ? recruit_cost : newcomer_cost) +
                                    share_cost / 2 * later->at[j - 1].share
                              : INFINITY};

            move[i][j] = ways[LINKED] <= cmx_min(ways[LOST], ways[NEW]) ? LINKED
                         : ways[LOST] <= ways[NEW]                      ? LOST
                                                                        : NEW;
            cost[i][j] = i + j > 0 ? ways[move[i][j]] : 0;
        }
    }
    for (int i = earlier->n, j = later->n; source && j > 0;) {
        int way = i > 0 ? (int)move[i][j] : NEW;

        i -= way != NEW;
        if (way != LOST)
            source[--j] = way == LINKED ? i : -1;
    }
    return cost[earlier->n][later->n];
}

typedef struct {
    cmx_sightings seen; /* each live track's last sighting */
    int misses[ROOM];
} tracks;

static void insert(tracks *live, const cmx_drift *drift, double date, const cmx_sighting *s,
                   int misses)
{
    double size = cmx_drifted(drift, s->mean, date - s->date);
    int at = live->seen.n;
    if (at == ROOM)
        return;

    for (live->seen.n++; at > 0; at--) {
        const cmx_sighting *below = &live->seen.at[at - 1];

        if (cmx_drifted(drift, below->mean, date - below->date) <= size)
            break;
        live->seen.at[at] = *below;
        live->misses[at] = live->misses[at - 1];
    }
    live->seen.at[at] = *s;
    live->misses[at] = misses;
}

static double link_sample(const cmx_drift *drift, tracks *live, cmx_sightings *sample,
                          int *n_tracks)
{
    int source[ROOM];
    bool continued[ROOM] = {0};
    double cost = cmx_align(drift, &live->seen, sample, source), animals = 0,
           date = sample->at->date;
    tracks next = {0};

    for (int j = 0; j < sample->n; j++)
        animals += sample->at[j].count;
    for (int j = 0; j < sample->n; j++) {
        sample->at[j].track = source[j] >= 0 ? live->seen.at[source[j]].track : (*n_tracks)++;
        if (animals < telling_sample && live->seen.n > 0)
            continue;
        insert(&next, drift, date, &sample->at[j], 0);
        if (source[j] >= 0)
            continued[source[j]] = true;
    }
    for (int i = 0; i < live->seen.n; i++) {
        int misses = live->misses[i] + (animals >= telling_sample);

        if (misses > live->misses[i])
            live->seen.at[i].share /= 4;
        if (!continued[i] && misses <= most_misses &&
            (misses == 0 || date - live->seen.at[i].date < 0.75))
            insert(&next, drift, date, &live->seen.at[i], misses);
    }
    *live = next;
    return animals < telling_sample ? 0 : cost;
}

double cmx_link(const cmx_drift *drift, cmx_sightings *samples, int n, int *n_tracks)
{
    tracks live = {0};
    double cost = 0;

    *n_tracks = 0;
    for (int i = 0; i < n; i++)
        cost += link_sample(drift, &live, &samples[i], n_tracks);
    return cost;
}

cmx_drift cmx_best_drift(cmx_sightings *samples, int n)
{
    double least = INFINITY, most = -INFINITY, lowest_cost = INFINITY;
    int n_tracks;

    for (const cmx_sightings *s = samples; s < samples + n; s++) {
        least = cmx_min(least, s->at->mean - 2 * s->at->sd);
        most = cmx_max(most, s->at[s->n - 1].mean + s->at[s->n - 1].sd);
    }

    /* The slowest rate is not zero, or yearly samples would link each age to itself. */
    cmx_drift best = {1, most, most - least};
    for (int rate = 0; rate < 14; rate++)
        for (int ceiling = 0; ceiling < 4; ceiling++) {
            cmx_drift drift = {0.2 * pow(1.3, rate), most + (0.15 * ceiling - 0.15) * best.span,
                               best.span};
            double cost = cmx_link(&drift, samples, n, &n_tracks);

            if (cost < lowest_cost) {
                lowest_cost = cost;
                best = drift;
            }
        }
    return best;
}
