/* Small symmetric systems, stored by rows. GSL's Cholesky calls its aborting error handler on an
 * indefinite matrix, which is an everyday event for an optimiser. */
#ifndef CMX_BASE_MATRIX_H
#define CMX_BASE_MATRIX_H

#include <stdbool.h>

/* Replaces the lower triangle by L, with L L' = matrix. False if not positive definite. */
bool cmx_cholesky(double *matrix, int n);

/* Each overwrites `x`: with L⁻¹x, with L'⁻¹x, and with (L L')⁻¹x. */
void cmx_solve_lower(const double *factor, int n, double *x);
void cmx_solve_upper(const double *factor, int n, double *x);
void cmx_solve(const double *factor, int n, double *x);

/* Writes (L L')⁻¹ in full. */
void cmx_invert(const double *factor, int n, double *inverse);

/* log |L|, half the log determinant of the matrix that was factored. */
double cmx_log_diagonal(const double *factor, int n);

#endif
