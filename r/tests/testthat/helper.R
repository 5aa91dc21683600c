# Two cohorts with known shares, means and SDs, free of sampling error.
sizes <- c(qnorm(ppoints(200), 30, 3), qnorm(ppoints(100), 55, 4))

fit_two <- function(x, ...) cohortmix(x, k = 2, family = "normal", spread = "unequal", ...)

quietly <- function(code) suppressMessages(suppressWarnings(code))
