"""The formulas of docs/methods.md in plain Python, sharing nothing with the program."""

import math
import operator
from collections import Counter
from statistics import NormalDist

INF = math.inf


def gamma_cdf(shape, x):
    """The regularised incomplete gamma function, by its series."""
    if x > shape + 15 * math.sqrt(shape) + 40:
        return 1
    term = total = 1 / shape
    i = 0
    while term > 1e-17 * total:
        i += 1
        term *= x / (shape + i)
        total += term
    return total * math.exp(shape * math.log(x) - x - math.lgamma(shape)) if x > 0 else 0


def normal_of_logs(mean, sd):
    variance = math.log1p((sd / mean) ** 2)
    return NormalDist(math.log(mean) - variance / 2, math.sqrt(variance))


def cdf(family, mean, sd, x):
    if family == "normal":
        return math.erfc((mean - x) / sd / math.sqrt(2)) / 2
    if x <= 0:
        return 0
    return normal_of_logs(mean, sd).cdf(math.log(x)) if family == "lognormal" else gamma_cdf((mean / sd) ** 2, x * mean / sd**2)


def pdf(family, mean, sd, x):
    if family == "normal":
        return NormalDist(mean, sd).pdf(x)
    if family == "lognormal":
        return normal_of_logs(mean, sd).pdf(math.log(x)) / x
    shape, rate = (mean / sd) ** 2, mean / sd**2
    return math.exp(shape * math.log(rate * x) - rate * x - math.lgamma(shape)) / x


def shares(parts):
    total = sum(parts)
    return [part / total for part in parts]


class Mixture:
    def __init__(self, family, weights, means, sds):
        self.family, self.weights, self.means, self.sds = family, weights, means, sds

    @classmethod
    def of(cls, sample):
        return cls(sample["model"]["family"], *([c[key] for c in sample["cohorts"]] for key in ("weight", "mean", "sd")))

    def densities(self, x):
        return [w * pdf(self.family, m, s, x) for w, m, s in zip(self.weights, self.means, self.sds)]

    def masses(self, lower, upper):
        return [w * (cdf(self.family, m, s, upper) - cdf(self.family, m, s, lower)) for w, m, s in zip(self.weights, self.means, self.sds)]

    def loglik(self, classes, caught=(-INF, INF)):
        """Of (lower, upper, count) classes, which may be exact sizes or have an open end."""
        mass = sum(self.masses(*caught))
        return sum(n * math.log(sum(self.heights(a, b)) / mass) for a, b, n in classes if n)

    def heights(self, lower, upper):
        if lower == upper:
            return self.densities(lower)
        return [mass / (upper - lower if upper - lower < INF else 1) for mass in self.masses(lower, upper)]

    def cutoff(self, j):
        """Where cohort j + 1 overtakes cohort j, between their means."""
        a, b = self.means[j : j + 2]
        for _ in range(60):
            middle = (a + b) / 2
            own, other = self.densities(middle)[j : j + 2]
            a, b = (middle, b) if own > other else (a, middle)
        return a


def classes_of(sizes, width=1):
    return [(x - width / 2, x + width / 2, n) for x, n in sorted(Counter(sizes).items())]


def criteria(loglik, df, n, r=1):
    """BIC and AIC."""
    return [-2 * r * loglik + df * math.log(r * n), -2 * r * loglik + 2 * df]


def dot(a, b):
    return sum(map(operator.mul, a, b))


def inverse(matrix):
    """The inverse and the determinant of a positive definite matrix."""
    n, determinant = len(matrix), 1
    rows = [[*row, *(float(i == j) for j in range(n))] for i, row in enumerate(matrix)]
    for i in range(n):
        pivot = rows[i][i]
        determinant *= pivot
        rows[i] = [x / pivot for x in rows[i]]
        rows = [row if j == i else [x - row[i] * y for x, y in zip(row, rows[i])] for j, row in enumerate(rows)]
    return [row[n:] for row in rows], determinant


def quadratic(matrix, vector):
    return dot(vector, [dot(row, vector) for row in matrix])


class Curvature:
    """The delta method on a log-likelihood's finite differences. No parameter may be near zero."""

    def __init__(self, loglik, at):
        self.at, self.steps = at, [1e-4 * abs(x) for x in at]
        n = len(at)
        information = [[0] * n for _ in at]
        for i in range(n):
            for j in range(i + 1):
                corners = sum(a * b * loglik(self.moved((i, a), (j, b))) for a in (-1, 1) for b in (-1, 1))
                information[i][j] = information[j][i] = -corners / (4 * self.steps[i] * self.steps[j])
        self.covariance = inverse(information)[0]
        self.gain_left = quadratic(self.covariance, self.gradient(loglik)) / 2

    def moved(self, *moves):
        point = list(self.at)
        for i, sign in moves:
            point[i] += sign * self.steps[i]
        return point

    def gradient(self, f):
        return [(f(self.moved((i, 1))) - f(self.moved((i, -1)))) / (2 * step) for i, step in enumerate(self.steps)]

    def se(self, f):
        return math.sqrt(quadratic(self.covariance, self.gradient(f)))


def interval(value, se, level, scale):
    reach = se * NormalDist().inv_cdf((1 + level) / 2)
    if scale == "logit":
        return [1 / (1 + (1 - value) / value * math.exp(-side * reach / (value * (1 - value)))) for side in (-1, 1)]
    return [value * math.exp(side * reach / value) if scale == "log" else value + side * reach for side in (-1, 1)]


def quantile(values, p):
    """R's default, type 7."""
    ordered = sorted(values)
    below, part = divmod(p * (len(ordered) - 1), 1)
    return ordered[int(below)] * (1 - part) + ordered[int(below) + 1] * part


def on_curve(growth, born, date):
    """The mean of a year class, by Somers' form of the von Bertalanffy curve."""
    k, birth = growth["k"], born + growth["t0"]

    def season(t):
        return (growth.get("amplitude") or 0) * k * math.sin(2 * math.pi * (t - (growth.get("phase") or 0))) / (2 * math.pi)

    return -growth["linf"] * math.expm1(-k * (date - birth) - season(date) + season(birth))
