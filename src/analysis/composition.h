/* The shares of the whole sample, where known animals make them differ from the fit's weights:
 * known ages correct the fit through the key, and animals that were chosen by group are added to
 * the rest. */
#ifndef CMX_ANALYSIS_COMPOSITION_H
#define CMX_ANALYSIS_COMPOSITION_H

#include "analysis/conclude.h"

/* Replaces the weights of the choice, its estimates and its draws. `grid` is the sample's. */
bool cmx_count_composition(const cmx_settings *settings, const cmx_prepared *prepared,
                           const cmx_grid *grid, cmx_log *log, cmx_choice *choice,
                           cmx_findings *findings);

/* Sets the weights, and keeps those that were fitted. `weights` may differ in nothing else. */
void cmx_replace_weights(const cmx_mixture *weights, const cmx_gear *gear, cmx_choice *choice,
                         cmx_findings *findings);

/* A share's variance beyond that of the `others`, who are this part of the animals: how many were
 * chosen of each group was chance too, in as far as it limited how many were left. */
double cmx_variance_of_chosen(double share, double among_others, double others, double animals);

#endif
