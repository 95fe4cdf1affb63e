#include "engine/evaluate/findings.h"

static bool evaluate_as_thesis(Findings *findings, Question question, EvaluationPlan plan,
                               Error *error) {
    const ThesisRows *rows = &findings->thesis;
    bool whether = question == QUESTION_WHETHER;
    Learners all = plan.learners;
    plan.learners = (Learners){0};
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i]->question == question) {
            array_push(&plan.learners, all.items[i]);
        }
    }
    plan.split = SPLIT_ROWS;
    plan.parameters.balance = whether ? BALANCE_WEIGHTS : BALANCE_SMOTE;
    plan.parameters.mean_risk = true;
    Folds folds = random_folds(&rows->dataset, whether ? 10 : 5,
                               rows->modelled[LABEL_FAKE] && rows->modelled[LABEL_REAL]);
    Evaluation *evaluation = &findings->evaluations[question];
    evaluation_start_on_sample(evaluation, &rows->sample, &folds, &plan);
    array_free(&plan.learners);
    return evaluation_run(evaluation, error);
}

static bool evaluate(Findings *findings, const Dataset *dataset, const Inquiry *inquiry,
                     Error *error) {
    EvaluationPlan plan = inquiry->evaluation;
    plan.keeps_rows = inquiry->study.ablate || inquiry->study.key_features > 0;
    if (!inquiry->as_thesis) {
        return evaluation_start(findings->evaluations, dataset, &plan, error) &&
               evaluation_run(findings->evaluations, error);
    }
    return thesis_rows_gather(&findings->thesis, dataset, plan.budget, error) &&
           evaluate_as_thesis(findings, QUESTION_WHETHER, plan, error) &&
           evaluate_as_thesis(findings, QUESTION_WHEN, plan, error);
}

bool findings_make(Findings *findings, const Dataset *dataset, const Inquiry *inquiry,
                   Error *error) {
    findings->as_thesis = inquiry->as_thesis;
    if (!evaluate(findings, dataset, inquiry, error)) {
        return false;
    }
    bool apart = inquiry->as_thesis && !findings->thesis.modelled[LABEL_NONE];
    findings->label_count = inquiry->by_label || apart ? LABEL_COUNT : 1;
    for (Question question = 0; question <= QUESTION_WHEN; question++) {
        const Evaluation *evaluation = findings_evaluation(findings, question);
        for (Label label = LABEL_NONE; label < findings->label_count; label++) {
            if (question == 0 || inquiry->as_thesis) {
                findings->grades[question][label] = grades_of(evaluation, label);
            }
            bool has_own_model = apart ? findings->thesis.modelled[label] : label == LABEL_NONE;
            if (has_own_model && !study_run(&findings->studies[question][label], evaluation,
                                            question, label, inquiry->study, error)) {
                return false;
            }
        }
    }
    return true;
}

void findings_free(Findings *findings) {
    for (Question question = 0; question <= QUESTION_WHEN; question++) {
        for (size_t label = 0; label < LABEL_COUNT; label++) {
            grades_free(&findings->grades[question][label]);
            study_free(&findings->studies[question][label]);
        }
        evaluation_free(&findings->evaluations[question]);
    }
    sample_free(&findings->thesis.sample);
}
