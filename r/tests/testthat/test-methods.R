fit <- fit_two(sizes, width = 0)
cohorts <- as.data.frame(fit)
densities <- function(x) {
  vapply(1:2, function(j) cohorts$weight[j] * dnorm(x, cohorts$mean[j], cohorts$sd[j]), x)
}

test_that("the estimates and the likelihood are those of the mixture", {
  truth <- c(weight1 = 2 / 3, weight2 = 1 / 3, mean1 = 30, mean2 = 55, sd1 = 3, sd2 = 4)
  expect_equal(coef(fit), truth, tolerance = 2e-3)
  expect_equal(as.vector(logLik(fit)), sum(log(rowSums(densities(sizes)))), tolerance = 1e-9)
  expect_equal(BIC(fit), glance(fit)$BIC)
  limits <- qnorm(c("2.5 %" = 0.025, "97.5 %" = 0.975), 30, 3 / sqrt(200))
  expect_equal(confint(fit, "mean1")[1, ], limits, tolerance = 1e-3)
  expect_error(confint(fit, level = 0.8), "level = 0.8", class = "cohortmix_error_usage")
  expect_output(print(summary(fit)), "2 normal cohorts")
})

test_that("a saved fit predicts in a new process", {
  file <- tempfile()
  saveRDS(fit, file)
  code <- "library(cohortmix); cat(predict(readRDS(commandArgs(TRUE)), c(40, 42))$p1)"
  said <- processx::run(file.path(R.home("bin"), "Rscript"), c("-e", code, file))$stdout
  wanted <- proportions(densities(c(40, 42)), 1)[, 1]
  expect_equal(scan(text = said, quiet = TRUE), wanted, tolerance = 1e-4)
})

test_that("the figures show the data and the fit", {
  curves <- as.data.frame(fit, table = "curves")
  bars <- subset(curves, part == "bar")
  total <- subset(curves, part == "sum")
  expect_equal(sum(bars$height), 300)
  expect_equal(total$height, 300 * bars$width[1] * rowSums(densities(total$size)))

  pdf(NULL)
  on.exit(dev.off())
  plot(fit, xlim = c(0, 100), xaxs = "i")
  expect_equal(par("usr")[1:2], c(0, 100))
  skip_if_not_installed("ggplot2")
  expect_equal(ggplot2::layer_data(ggplot2::autoplot(fit), 2)$y, total$height)
})

test_that("several traits give a term for each, and a scatter", {
  traits <- quietly(cohortmix(iris[1:100, ], column = c("Petal.Length", "Sepal.Width"), k = 2))
  expect_equal(coef(traits)[["mean1:Sepal.Width"]], mean(iris$Sepal.Width[1:50]), tolerance = 1e-2)
  pdf(NULL)
  on.exit(dev.off())
  expect_identical(plot(traits), traits)
  skip_if_not_installed("ggplot2")
  expect_equal(as.vector(table(ggplot2::layer_data(ggplot2::autoplot(traits))$colour)), c(50, 50))
})

test_that("draws are in the posterior package's form", {
  skip_if_not_installed("posterior")
  draws <- posterior::as_draws_df(fit_two(sizes, gibbs = TRUE, chains = 2))
  expect_equal(posterior::nchains(draws), 2)
  expect_equal(sd(draws$mean1) / (3 / sqrt(200)), 1, tolerance = 0.1)
})

test_that("a plan's intervals narrow with the root of the sample size", {
  plan <- cohortmix_plan(fit, animals = c(100, 400))
  expect_equal(plan$mean_width[1:2] / plan$mean_width[3:4], c(2, 2), tolerance = 0.1)
})

test_that("samples together have the likelihood of their own shares", {
  data <- data.frame(x = c(sizes, sizes[101:300]), site = rep(c("a", "b"), c(300, 200)))
  together <- quietly(fit_two(data, column = "x", by = "site", together = TRUE, width = 0))
  cohorts <- as.data.frame(together)
  own <- vapply(seq_len(500), function(i) {
    with(cohorts[cohorts$site == data$site[i], ], sum(weight * dnorm(data$x[i], mean, sd)))
  }, 0)
  expect_equal(as.vector(logLik(together)), sum(log(own)), tolerance = 1e-4)
  expect_equal(attr(logLik(together), "df"), 6)
  expect_equal(glance(together)$AIC, AIC(together))
})
