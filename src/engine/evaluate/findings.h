/* All that `evaluate` finds out: the evaluation itself, its grades, and the studies of features. */
#pragma once

#include "engine/evaluate/grades.h"
#include "engine/evaluate/study.h"
#include "engine/evaluate/thesis_rows.h"

enum { QUESTION_COUNT = QUESTION_WHEN + 1, LABEL_COUNT = LABEL_REAL + 1 };

typedef struct {
    EvaluationPlan evaluation;
    StudyPlan study;
    bool by_label;
    /* Follow Joy 2021: its rows, fake and real modelled apart, ten random folds with class weights
     * for "whether", and five with SMOTE for "when". */
    bool as_thesis;
} Inquiry;

/* Starts as {0}, and must not move. */
typedef struct {
    bool as_thesis;
    ThesisRows thesis;
    size_t label_count; /* 1 if only all stories together are graded */
    /* By question. Only the thesis's protocol needs the second evaluation and its grades. */
    Evaluation evaluations[QUESTION_COUNT];
    Grades grades[QUESTION_COUNT][LABEL_COUNT];
    Study studies[QUESTION_COUNT][LABEL_COUNT];
} Findings;

/* The dataset is surveyed, and must outlive the findings. */
bool findings_make(Findings *findings, const Dataset *dataset, const Inquiry *inquiry,
                   Error *error);

static inline const Evaluation *findings_evaluation(const Findings *findings, Question question) {
    return &findings->evaluations[findings->as_thesis ? question : 0];
}

static inline const Grades *findings_grades(const Findings *findings, Question question,
                                            Label label) {
    return &findings->grades[findings->as_thesis ? question : 0][label];
}

/* What the first learner learnt from in its last fold. */
static inline RowCount findings_trained(const Findings *findings) {
    const Evaluation *first = findings_evaluation(findings, QUESTION_WHETHER);
    return first->trained.rows > 0 ? first->trained
                                   : findings_evaluation(findings, QUESTION_WHEN)->trained;
}

/* Whether an entry has a line in the question's table. */
static inline bool entry_answers(const Entry *entry, Question question) {
    return entry->role == ROLE_BASELINE || entry_predicts(entry, question);
}

void findings_free(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_free)
