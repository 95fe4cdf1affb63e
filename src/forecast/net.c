#include "forecast/net.h"

#include "base/meter.h"
#include "base/random.h"
#include "base/vector.h"
#include "forecast/layers.h"
#include "learn/problem.h"

/* Adam (Kingma and Ba 2015), with the weight decay kept apart. */
typedef struct {
    Weights gradient, momentum, energy;
    Layers layers;
} Trainer;

static const float MOMENTUM_KEPT = 0.9F, ENERGY_KEPT = 0.99F;

/* The weights in use lie together at the front. */
static size_t weight_count(const Net *net) {
    return (NET_WIDTH + NET_MAX_OUTPUTS + net->inputs + 1) * NET_WIDTH;
}

/* A column that hardly varies is ignored, whatever it holds later. */
static void standardise(Net *net, Table table) {
    double counts[NET_MAX_INPUTS] = {0}, sums[NET_MAX_INPUTS] = {0}, squares[NET_MAX_INPUTS] = {0};
    for (size_t row = 0; row < table.rows; row++) {
        for (size_t i = 0; i < table.columns; i++) {
            double value = table_row(table, row)[i];
            counts[i] += !isnan(value);
            value = isnan(value) ? 0 : value;
            sums[i] += value;
            squares[i] += value * value;
        }
    }
    for (size_t i = 0; i < table.columns; i++) {
        double mean = sums[i] / MAX(counts[i], 1);
        double variance = squares[i] / MAX(counts[i], 1) - mean * mean;
        net->centre[i] = (float)mean;
        net->scale[i] = variance > 1e-6 ? (float)(1 / sqrt(variance)) : 0;
    }
}

static void draw_weights(Units *weights, size_t count, Random *random) {
    for (size_t from = 0; from < count; from++) {
        for (size_t unit = 0; unit < NET_WIDTH; unit++) {
            weights[from][unit] = (float)(random_normal(random) / sqrt((double)count));
        }
    }
}

/* Runs the rows that have gathered, which are those of `count` examples. */
static void learn_from(Trainer *trainer, const Net *net, const NetLesson *lesson,
                       const uint32_t *examples, size_t count) {
    float outputs[NET_BLOCK * NET_MAX_OUTPUTS];
    layers_forward(&trainer->layers, net, outputs);
    for (size_t i = 0, done = 0; i < count; i++) {
        const uint32_t *start = &lesson->starts[examples[i]];
        lesson->loss(lesson->context, start[0], start[1] - start[0], outputs + done * net->outputs);
        done += start[1] - start[0];
    }
    layers_backward(&trainer->layers, net, outputs, &trainer->gradient);
}

static void add_batch(Trainer *trainer, const Net *net, const NetLesson *lesson, Random *random) {
    uint32_t examples[NET_BLOCK];
    size_t count = 0;
    for (size_t i = 0; i < lesson->batch; i++) {
        uint32_t example = random_below(random, lesson->examples);
        const uint32_t *start = &lesson->starts[example];
        Table rows = table_part(lesson->table, start[0], start[1] - start[0]);
        if (trainer->layers.rows + rows.rows > NET_BLOCK) {
            learn_from(trainer, net, lesson, examples, count);
            count = 0;
        }
        layers_add(&trainer->layers, net, rows);
        examples[count++] = example;
    }
    learn_from(trainer, net, lesson, examples, count);
}

VECTOR_CLONES static void update(Trainer *trainer, Net *net, float rate, float decay) {
    float *restrict weights = (float *)&net->weights;
    float *restrict gradient = (float *)&trainer->gradient;
    float *restrict momentum = (float *)&trainer->momentum;
    float *restrict energy = (float *)&trainer->energy;
    size_t count = weight_count(net);
    for (size_t i = 0; i < count; i++) {
        /* The trace keeps idle weights' averages out of the slow, denormal range. */
        float slope = gradient[i] + 1e-12F;
        momentum[i] = MOMENTUM_KEPT * momentum[i] + (1 - MOMENTUM_KEPT) * slope;
        energy[i] = ENERGY_KEPT * energy[i] + (1 - ENERGY_KEPT) * slope * slope;
        weights[i] -= rate * (momentum[i] / (sqrtf(energy[i]) + 1e-5F) + decay * weights[i]);
        gradient[i] = 0;
    }
}

void net_fit(Net *net, const NetLesson *lesson) {
    g_assert(lesson->table.columns < NET_MAX_INPUTS && lesson->outputs <= NET_MAX_OUTPUTS &&
             lesson->examples > 0);
    *net = (Net){.inputs = lesson->table.columns, .outputs = lesson->outputs};
    standardise(net, lesson->table);
    Random random = random_stream(lesson->seed, 0);
    draw_weights(net->weights.first, net->inputs + 1, &random);
    draw_weights(net->weights.second, NET_WIDTH, &random);
    Trainer trainer = {0};
    g_autoptr(Meter) meter = meter_new("Learning to forecast", lesson->steps);
    for (uint32_t step = 0; step < lesson->steps; step++) {
        add_batch(&trainer, net, lesson, &random);
        /* The rate rises while Adam's averages fill, then falls to 0. */
        float done = (float)(step + 1) / (float)lesson->steps;
        update(&trainer, net, lesson->rate * MIN(done * 20, 1.05F - done), lesson->decay);
        meter_step(meter);
    }
}

void net_predict(const Net *net, Table table, float *outputs) {
    g_assert(table.columns == net->inputs);
    Layers layers;
    for (size_t first = 0; first < table.rows; first += NET_BLOCK) {
        layers.rows = 0;
        layers_add(&layers, net, table_part(table, first, NET_BLOCK));
        layers_forward(&layers, net, outputs + first * net->outputs);
    }
}

void net_save(const Net *net, const char *key, Buffer *out) {
    pack_map(out, key, net_is_fitted(net) ? 3 : 0);
    if (net_is_fitted(net)) {
        pack_bytes(out, "centre", net->centre, net->inputs * sizeof(float));
        pack_bytes(out, "scale", net->scale, net->inputs * sizeof(float));
        pack_bytes(out, "weights", &net->weights, weight_count(net) * sizeof(float));
    }
}

static bool load_floats(Packed saved, const char *key, float *values, size_t count) {
    return load_exactly(saved, key, values, count * sizeof *values) && all_finite(values, count);
}

bool net_load(Net *net, Packed saved, size_t inputs, size_t outputs) {
    if (packed_entry_count(saved) == 0) {
        *net = (Net){0};
        return true;
    }
    *net = (Net){.inputs = inputs, .outputs = outputs};
    return load_floats(saved, "centre", net->centre, inputs) &&
           load_floats(saved, "scale", net->scale, inputs) &&
           load_floats(saved, "weights", (float *)&net->weights, weight_count(net));
}
