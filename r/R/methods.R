# R's usual questions to a model.

#' Print a fit
#'
#' `print()` shows the cohorts, or the growth curve.
#' `summary()` is the program's whole report, and its `methods` is a paragraph for a paper.
#'
#' @param x,object A fit, or for `x` its summary.
#' @param digits Significant digits.
#' @param ... Not used.
#' @return `print()` returns `x`. `summary()` returns a list of two texts, `report` and `methods`.
#' @examples
#' fit <- cohortmix(faithful$waiting)
#' summary(fit)
#' cat(summary(fit)$methods)
#' @export
print.cohortmix <- function(x, digits = 3, ...) {
  cohorts <- as.data.frame(x)
  shown <- c("sample", "cohort", "label", "id", "trait", "weight", "mean", "sd", "count")
  shown <- cohorts[intersect(c(shown, "reliability"), names(cohorts))]
  samples <- length(x$results$samples)
  cat("A cohortmix fit of", samples, ngettext(samples, "sample\n", "samples\n"))
  if (!is.null(x$files$growth.csv)) shown <- table_of(x, "growth")
  print(shown[colSums(!is.na(shown)) > 0], digits = digits, row.names = FALSE)

  fitted <- Filter(function(sample) !is.null(sample$n_fitted), x$results$samples)
  left_out <- sum(vapply(fitted, function(sample) sample$n - sample$n_fitted, 0))
  if (left_out >= 0.5) cat("Left out:", round(left_out), "sizes. summary() says why.\n")
  if (!is.null(x$files$draws.csv)) cat("These are the best fit; summary() has the posterior.\n")
  invisible(x)
}

#' @rdname print.cohortmix
#' @export
summary.cohortmix <- function(object, ...) {
  report <- report_in_r_terms(as_text(object$files$report.txt), object)
  texts <- list(report = report, methods = as_text(object$files$methods.txt))
  structure(texts, class = "summary.cohortmix")
}

#' @rdname print.cohortmix
#' @export
print.summary.cohortmix <- function(x, ...) {
  cat(x$report)
  invisible(x)
}

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment

cohort_terms <- function(fit) {
  cohorts <- as.data.frame(fit)
  about <- ncol(cohorts) - length(by_columns(fit)) + seq_along(by_columns(fit))
  cohorts <- cohorts[!is.na(cohorts$cohort), ]
  do.call(rbind, lapply(c("weight", "mean", "sd"), function(quantity) {
    # With several traits, a share is repeated for each.
    own <- cohorts[quantity != "weight" | !duplicated(cohorts[c("sample", "cohort")]), ]
    term <- paste0(quantity, own$cohort)
    if (quantity != "weight" && !is.null(own$trait)) term <- paste0(term, ":", own$trait)
    values <- own[paste0(quantity, c("", "_se", "_lower", "_upper"))]
    cbind(own["sample"], own[about], term = term, with_tidy_names(values))
  }))
}

with_tidy_names <- function(values) {
  stats::setNames(values, c("estimate", "std.error", "conf.low", "conf.high"))
}

#' Estimates and measures of fit
#'
#' The terms are `weight1`, `mean1`, `sd1` and so on; or for a growth curve, its values. With
#' several samples, `coef()` and `confint()` put the sample's name first, as in `North:mean1`.
#'
#' @param x,object A fit.
#' @param parm Terms, by name or number; by default all.
#' @param level It must be the fit's own, which is the default.
#' @param newdata As for [predict.cohortmix()].
#' @param ... For `augment()`, passed to `predict()`.
#' @return `tidy()` has a row for each term, `glance()` for each sample's chosen model, and
#'   `augment()` for each animal. `logLik()` is summed over the samples.
#' @examples
#' fit <- cohortmix(faithful$waiting)
#' tidy(fit)
#' glance(fit)
#' confint(fit, "mean1")
#' @export
tidy.cohortmix <- function(x, ...) {
  if (is.null(x$files$growth.csv)) {
    terms <- cohort_terms(x)
  } else {
    growth <- table_of(x, "growth")
    values <- with_tidy_names(growth[c("estimate", "se", "lower", "upper")])
    terms <- cbind(sample = growth$series, term = growth$parameter, values)
  }
  rownames(terms) <- NULL
  terms
}

#' @rdname tidy.cohortmix
#' @export
glance.cohortmix <- function(x, ...) {
  models <- table_of(x, "models")
  models <- models[models$chosen %in% TRUE, !names(models) %in% c("chosen", "distance")]
  usual <- c(loglik = "logLik", bic = "BIC", aic = "AIC", icl = "ICL")
  names(models)[match(names(usual), names(models))] <- usual
  if (!is.null(x$results$together)) {
    whole <- logLik.cohortmix(x)
    models[c("logLik", "df", "AIC", "BIC", "ICL")] <- list(
      as.vector(whole), attr(whole, "df"), stats::AIC(whole), stats::BIC(whole), NA
    )
  }
  rownames(models) <- NULL
  models
}

#' @rdname tidy.cohortmix
#' @export
augment.cohortmix <- function(x, newdata = NULL, ...) {
  predict.cohortmix(x, newdata, ...)
}

term_names <- function(terms) {
  ifelse(is.na(terms$sample), terms$term, paste0(terms$sample, ":", terms$term))
}

#' @rdname tidy.cohortmix
#' @importFrom stats coef confint logLik nobs predict
#' @export
coef.cohortmix <- function(object, ...) {
  terms <- tidy.cohortmix(object)
  stats::setNames(terms$estimate, term_names(terms))
}

#' @rdname tidy.cohortmix
#' @export
confint.cohortmix <- function(object, parm, level = object$results$settings$level, ...) {
  if (!isTRUE(all.equal(level, object$results$settings$level))) {
    message <- sprintf("For those intervals, fit again with `level = %s`.", level)
    stop_cohortmix("usage", message, argument = "level")
  }
  terms <- tidy.cohortmix(object)
  limits <- cbind(terms$conf.low, terms$conf.high)
  dimnames(limits) <- list(term_names(terms), paste(50 + c(-50, 50) * level, "%"))
  if (missing(parm)) limits else limits[parm, , drop = FALSE]
}

#' @rdname tidy.cohortmix
#' @export
logLik.cohortmix <- function(object, ...) {
  results <- object$results
  samples <- if (is.null(results$together)) results$samples else list(results$together)
  total <- function(part) sum(unlist(lapply(samples, part)))
  # Samples together have the pooled model, and what their own shares add to it.
  structure(
    total(function(s) s$model$loglik) + sum(results$comparison$g2) / 2,
    df = total(function(s) s$model$df) + sum(results$comparison$df),
    nobs = total(function(s) s$n_effective), class = "logLik"
  )
}

#' @rdname tidy.cohortmix
#' @export
nobs.cohortmix <- function(object, ...) {
  attr(logLik.cohortmix(object), "nobs")
}

#' Posterior draws
#'
#' For `posterior::as_draws_df()` and `posterior::as_draws()`, and so for all of that package.
#'
#' @param x A fit with `gibbs = TRUE`.
#' @param sample The name of the sample; needed if several were sampled.
#' @param ... Not used.
#' @return A `draws_df`.
#' @examples
#' if (requireNamespace("posterior")) {
#'   posterior::summarise_draws(cohortmix(faithful$waiting, gibbs = TRUE))
#' }
#' @exportS3Method posterior::as_draws_df
as_draws_df.cohortmix <- function(x, sample = NULL, ...) {
  draws <- table_of(x, "draws")
  if (!is.null(sample)) draws <- draws[draws$sample %in% sample, ]
  if (length(unique(draws$sample)) != 1) {
    stop_cohortmix("usage", "Name one of the fit's samples with `sample`.", argument = "sample")
  }
  draws <- draws[names(draws) != "sample" & colSums(!is.na(draws)) > 0]
  names(draws)[1:2] <- c(".chain", ".iteration")
  posterior::as_draws_df(draws)
}

#' @rdname as_draws_df.cohortmix
#' @exportS3Method posterior::as_draws
as_draws.cohortmix <- function(x, ...) {
  as_draws_df.cohortmix(x, ...)
}
