#include "engine/networks/sweep.h"

#include "base/times.h"
#include "sim/trace_writer.h"

static bool write_files(const SweepFiles *files, Simulator *simulator, const Report *report,
                        Error *error) {
    if (files->svg) {
        g_auto(Buffer) svg = {0};
        report_add_svg(report, &svg);
        if (!output_write_file(files->svg, buffer_text(&svg), error)) {
            return false;
        }
    }
    if (files->reach) {
        g_autoptr(Output) output = output_open(files->reach, error);
        if (!output || !report_write_reach(report, output, error) ||
            !output_finish(output, error)) {
            return false;
        }
    }
    if (files->trace) {
        g_autoptr(Output) output = output_open(files->trace, error);
        return output &&
               trace_write(simulator, report->setting.graph, report->scenario,
                           MAX(files->trace_runs, 1), output, error) &&
               output_finish(output, error);
    }
    return true;
}

static void add_report(Sweep *sweep, const Report *report) {
    Buffer *out = output_buffer(sweep->output);
    bool first = sweep->rows++ == 0;
    switch (sweep->format) {
    case SWEEP_TEXT:
        report_add_text(report, out);
        break;
    case SWEEP_TABLE:
        if (first) {
            Setting common = report->setting;
            common.rule = NULL;
            setting_add_text(&common, out);
            array_push(out, '\n');
        }
        report_add_row(report, first, &sweep->table);
        break;
    case SWEEP_CSV:
        report_add_csv(report, first, out);
        break;
    case SWEEP_JSON:
        report_add_json(report, out);
        break;
    }
}

/* `report` comes with what all sets have in common. */
static bool run_set(Sweep *sweep, Simulator *simulator, Report report, const StarterSet *set,
                    Error *error) {
    Scenario scenario = sweep->scenario;
    scenario.starters = NODE_SET(set->users);
    scenario.count_reach = sweep->files.reach != NULL;
    if (sweep->diffusion.kind == DIFFUSION_SEIR && scenario.step == 0) {
        scenario.step = simulator_curve_step(simulator, &scenario);
    }
    g_auto(Tally) tally = {0};
    Indices sizes = {0};
    Indices *wanted = sweep->per_run ? &sizes : NULL;
    simulator_show_progress(
        simulator, (TaskPart){"Simulating", sweep->rows, sweep->rules * sweep->sets->count});
    double start = stopwatch_seconds();
    if (simulator_estimate(simulator, &scenario, sweep->effort, &tally, wanted, error)) {
        report.run_seconds = stopwatch_seconds() - start;
        report.scenario = &scenario;
        report.from = set->label;
        report.tally = &tally;
        report.sizes = wanted;
        add_report(sweep, &report);
        write_files(&sweep->files, simulator, &report, error);
    }
    array_free(&sizes);
    return !failed(error) && output_drain(sweep->output, error);
}

bool sweep_run(Sweep *sweep, const EdgeValues *values, Error *error) {
    const Network *network = sweep->network;
    Diffusion diffusion = sweep->diffusion;
    diffusion.flow = &network->graph.flow;
    diffusion.values = values->values;
    g_autoptr(Simulator) simulator = simulator_new(&diffusion);
    Report report = {.setting = {&network->graph, network->reading, sweep->model, values->rule,
                                 sweep->scenario.seed},
                     .diffusion = &diffusion,
                     .actual = sweep->actual};
    for (size_t i = 0; i < sweep->sets->count; i++) {
        if (!run_set(sweep, simulator, report, &sweep->sets->items[i], error)) {
            return false;
        }
    }
    return true;
}

void sweep_end(Sweep *sweep) {
    grid_print(&sweep->table, output_buffer(sweep->output));
}
