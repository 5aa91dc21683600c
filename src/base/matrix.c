#include "base/matrix.h"

#include <math.h>

bool cmx_cholesky(double *matrix, int n)
{
    /* Column by column, so that the sums for different rows do not wait for each other. */
    for (int j = 0; j < n; j++) {
        double *pivot_row = matrix + j * n, pivot = pivot_row[j];

        for (int m = 0; m < j; m++)
            pivot -= pivot_row[m] * pivot_row[m];
        if (!(pivot > 1e-13 * pivot_row[j]) || !(pivot > 0))
            return false;
        pivot_row[j] = sqrt(pivot);

        double inverse = 1 / pivot_row[j];
        for (int i = j + 1; i < n; i++) {
            double *row = matrix + i * n, sum = row[j];

            for (int m = 0; m < j; m++)
                sum -= row[m] * pivot_row[m];
            row[j] = sum * inverse;
        }
    }
    return true;
}

void cmx_solve_lower(const double *factor, int n, double *x)
{
    for (int i = 0; i < n; i++) {
        double sum = x[i];

        for (int j = 0; j < i; j++)
            sum -= factor[i * n + j] * x[j];
        x[i] = sum / factor[i * n + i];
    }
}

void cmx_solve_upper(const double *factor, int n, double *x)
{
    for (int i = n - 1; i >= 0; i--) {
        double solved = x[i] / factor[i * n + i];

        x[i] = solved;
        for (int j = 0; j < i; j++)
            x[j] -= factor[i * n + j] * solved;
    }
}

void cmx_solve(const double *factor, int n, double *x)
{
    cmx_solve_lower(factor, n, x);
    cmx_solve_upper(factor, n, x);
}

void cmx_invert(const double *factor, int n, double *inverse)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            inverse[i * n + j] = i == j;
        cmx_solve(factor, n, inverse + i * n);
    }
}

double cmx_log_diagonal(const double *factor, int n)
{
    double sum = 0;

    for (int i = 0; i < n; i++)
        sum += log(factor[i * n + i]);
    return sum;
}
