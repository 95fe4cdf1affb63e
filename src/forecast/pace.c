#include "forecast/pace.h"

#include "base/order.h"
#include "base/random.h"

enum { MIDDLE, BELOW, ABOVE, OUTPUTS };
enum { MIN_STORIES = 20, MAX_DRILLS = 16000, DRILLS_PER_STORY = 32, MIN_LIVELY_DRILLS = 100 };

static const float TAIL = 0.1F;

/* Later stories are more like those to come, so a uniform draw to this power picks a story. */
static const double LATENESS = 0.7;

/* A net gives the logarithm of a width, which keeps it positive. */
static float width(float output) {
    return vector_exp2(CLAMP(output, -4, 4));
}

static Growth80 growth_of(const float *row, const float *outputs, double widening) {
    double middle = row[0] + outputs[MIDDLE];
    return (Growth80){middle, middle - widening * width(outputs[BELOW]),
                      middle + widening * width(outputs[ABOVE])};
}

Growth80 pace_forecast(const Pace *pace, const History *history, Outlook outlook) {
    float row[PACE_COLUMNS], means[OUTPUTS] = {0};
    pace_describe(history, outlook, row);
    if (!net_is_fitted(&pace->nets[0])) {
        return (Growth80){row[0], NAN, NAN};
    }
    for (size_t fold = 0; fold < PACE_NETS; fold++) {
        float outputs[OUTPUTS];
        net_predict(&pace->nets[fold], (Table){row, 1, PACE_COLUMNS}, outputs);
        for (size_t i = 0; i < OUTPUTS; i++) {
            means[i] += outputs[i] / PACE_NETS;
        }
    }
    return growth_of(row, means, pace->widening);
}

void pace_save(const Pace *pace, const char *key, Buffer *out) {
    pack_map(out, key, 2);
    pack_number(out, "widening", pace->widening);
    pack_list(out, "nets", PACE_NETS);
    for (size_t fold = 0; fold < PACE_NETS; fold++) {
        net_save(&pace->nets[fold], NULL, out);
    }
}

bool pace_load(Pace *pace, Packed saved) {
    pace->widening = packed_number(saved, "widening");
    bool sound = pace->widening >= 0 && isfinite(pace->widening);
    for (size_t fold = 0; sound && fold < PACE_NETS; fold++) {
        sound = net_load(&pace->nets[fold], packed_item(packed_member(saved, "nets"), fold),
                         PACE_COLUMNS, OUTPUTS) &&
                pace->nets[fold].inputs == pace->nets[0].inputs;
    }
    return sound;
}

static double draw_between(Random *random, double least, double most) {
    return least * pow(most / least, random_unit(random));
}

static int by_moment(const void *left, const void *right) {
    const Drill *a = left, *b = right;
    if (a->outlook.now != b->outlook.now) {
        return a->outlook.now < b->outlook.now ? -1 : 1;
    }
    return (a->cascade > b->cascade) - (a->cascade < b->cascade);
}

/* A fold is two runs of neighbouring stories, so that its errors include some drift over time. */
static void assign_folds(PaceLesson *lesson, Map *drilled, size_t count) {
    size_t passed = 0;
    for (size_t place = 0; place < count; place++) {
        MapSlot *slot = map_probe(drilled, place);
        if (slot->value != MAP_ABSENT) {
            double lateness = pow((double)passed++ / drilled->count, 1 / LATENESS);
            slot->value = (uint32_t)(lateness * 2 * PACE_NETS) % PACE_NETS;
        }
    }
    for (size_t i = 0; i < lesson->drills.count; i++) {
        lesson->drills.items[i].fold = map_get(drilled, lesson->drills.items[i].cascade);
    }
}

void pace_lesson_plan(PaceLesson *lesson, const Cascades *cascades, Scope scope, double until,
                      uint64_t seed) {
    Random random = random_stream(seed, 0);
    size_t count = 0;
    while (count < cascades->list.count &&
           cascade_start(&cascades->list.items[count]) + scope.least_lead < until) {
        count++;
    }
    g_auto(Map) drilled = {0};
    for (size_t i = 0; i < MIN(MAX_DRILLS, DRILLS_PER_STORY * count); i++) {
        size_t place = (size_t)((double)count * pow(random_unit(&random), LATENESS));
        const Cascade *cascade = &cascades->list.items[MIN(place, count - 1)];
        double now =
            cascade_start(cascade) + draw_between(&random, scope.least_age, scope.most_age);
        if (scope.at_shares > 0 && random_unit(&random) < scope.at_shares) {
            now = cascade->turns.items[cascade_size_at(cascade, now) - 1].time;
        }
        double lead = draw_between(&random, scope.least_lead, scope.most_lead);
        if (now + lead <= until) {
            size_t further = cascade_size_at(cascade, now + lead) - cascade_size_at(cascade, now);
            array_push(&lesson->drills, (Drill){.outlook = {cascade->story, now, lead},
                                                .cascade = (uint32_t)place,
                                                .growth = (float)bits_of((double)further)});
            map_add(&drilled, place, 0);
        }
    }
    lesson->stories = drilled.count;
    if (lesson->stories < MIN_STORIES) {
        lesson->drills.count = 0;
        return;
    }
    assign_folds(lesson, &drilled, count);
    qsort(lesson->drills.items, lesson->drills.count, sizeof(Drill), by_moment);
}

void pace_lesson_reach(PaceLesson *lesson, const History *history, double time) {
    for (size_t done = lesson->rows.count / PACE_COLUMNS;
         done < lesson->drills.count && lesson->drills.items[done].outlook.now < time; done++) {
        lesson->rows.count += PACE_COLUMNS;
        float *rows = array_reserve(&lesson->rows, lesson->rows.count);
        pace_describe(history, lesson->drills.items[done].outlook, rows + done * PACE_COLUMNS);
    }
}

/* The squared error of the middle, and the pinball loss of each end. A target is a correction. */
static void growth_loss(const void *targets, size_t row, G_GNUC_UNUSED size_t count,
                        float *outputs) {
    float miss = ((const float *)targets)[row] - outputs[MIDDLE];
    outputs[MIDDLE] = -miss;
    outputs[BELOW] = (TAIL - (-miss > vector_exp2(outputs[BELOW]) ? 1.0F : 0.0F));
    outputs[ABOVE] = (TAIL - (miss > vector_exp2(outputs[ABOVE]) ? 1.0F : 0.0F));
}

static void fit_fold(Net *net, const PaceLesson *lesson, size_t fold, uint64_t seed) {
    Floats rows = {0}, targets = {0};
    Indices starts = {0};
    array_push(&starts, 0);
    for (size_t i = 0; i < lesson->drills.count; i++) {
        const float *row = lesson->rows.items + i * PACE_COLUMNS;
        if (lesson->drills.items[i].fold != fold) {
            array_push(&targets, lesson->drills.items[i].growth - row[0]);
            array_push(&starts, (uint32_t)targets.count);
            for (size_t column = 0; column < PACE_COLUMNS; column++) {
                array_push(&rows, row[column]);
            }
        }
    }
    net_fit(net, &(NetLesson){.table = {rows.items, targets.count, PACE_COLUMNS},
                              .starts = starts.items,
                              .examples = targets.count,
                              .outputs = OUTPUTS,
                              .loss = growth_loss,
                              .context = targets.items,
                              .steps = (uint32_t)CLAMP(2 * lesson->stories, 500, 2000),
                              .batch = NET_BLOCK,
                              .rate = 0.003F,
                              .decay = 0.5F,
                              .seed = seed + fold});
    array_free(&rows);
    array_free(&targets);
    array_free(&starts);
}

/* The widening that the drills need, each judged by the net that never saw its story. An interval
 * is rounded to whole shares, so it holds what lies within half a share. Stories that have plainly
 * ended are left out: any interval holds their 0. */
static double needed_widening(const Pace *pace, const PaceLesson *lesson) {
    size_t count = 0;
    g_autofree float *needs = g_new(float, lesson->drills.count);
    for (size_t i = 0; i < lesson->drills.count; i++) {
        const Drill *drill = &lesson->drills.items[i];
        const float *row = lesson->rows.items + i * PACE_COLUMNS;
        float outputs[OUTPUTS];
        net_predict(&pace->nets[drill->fold], (Table){row, 1, PACE_COLUMNS}, outputs);
        Growth80 growth = growth_of(row, outputs, 1);
        double further = round(shares_of(drill->growth));
        double over = (bits_of(further - 0.5) - growth.middle) / (growth.high - growth.middle);
        double under = (growth.middle - bits_of(further + 0.5)) / (growth.middle - growth.low);
        needs[count] = (float)(further > 0 ? MAX(over, under) : under);
        count += growth.middle >= 1;
    }
    return count < MIN_LIVELY_DRILLS ? 1 : CLAMP(quantile(needs, count, 1 - 2 * TAIL), 0.5F, 10);
}

void pace_fit(Pace *pace, const PaceLesson *lesson, uint64_t seed) {
    g_assert(lesson->rows.count == lesson->drills.count * PACE_COLUMNS);
    *pace = (Pace){0};
    if (lesson->drills.count == 0) {
        return;
    }
#pragma omp parallel for
    for (size_t fold = 0; fold < PACE_NETS; fold++) {
        fit_fold(&pace->nets[fold], lesson, fold, seed);
    }
    pace->widening = needed_widening(pace, lesson);
}

void pace_lesson_free(PaceLesson *lesson) {
    array_free(&lesson->drills);
    array_free(&lesson->rows);
}
