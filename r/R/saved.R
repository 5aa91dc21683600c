# The commands that use a fit: assigning other animals, and planning a sample.

write_model <- function(fit, scratch) {
  path <- file.path(scratch, "model.json")
  writeBin(fit$files$model.json, path)
  path
}

#' Assign animals to the cohorts of a fit
#'
#' @param object A fit.
#' @param newdata Sizes, in any form that [cohortmix()] takes; by default those of the fit. A data
#'   frame needs the fit's columns of sizes and samples, unless `column` and `by` name others.
#' @param ... `min_probability`, `assign`, `seed`, and the arguments of [cohortmix()] for reading.
#' @return The rows, with their `cohort`, each cohort's probability, and their `typicality`.
#' @examples
#' predict(cohortmix(faithful$waiting), c(50, 67, 90))
#' @export
predict.cohortmix <- function(object, newdata = NULL, ...) {
  if (is.null(newdata) && ...length() == 0) {
    return(as.data.frame(object, table = "assignments"))
  }
  if (is.null(newdata)) newdata <- if (is.null(object$data)) object$path else object$data

  scratch <- new_scratch()
  on.exit(unlink(scratch, recursive = TRUE))
  name <- c(unlist(object$results$reading$columns), "size")[1]
  input <- prepare_input(newdata, list(...), scratch, name)
  model <- write_model(object, scratch)
  said <- run_program(c("classify", input$options, "--", model, input$path), scratch, input)
  note_cohortmix(sub("^Note: ", "", strsplit(as_text(said$err), "\n")[[1]]), input)
  beside_data(parse_table(said$out, c(text_columns, label_columns(object))), input$data)
}

#' How many animals must I measure?
#'
#' Simulates samples from a pilot's fit, and fits them again.
#'
#' @param fit The fit of a pilot sample, of one trait.
#' @param animals The sample sizes to try.
#' @inheritParams cohortmix
#' @return A row for each sample, sample size and cohort. It has the chances of finding `fewer`
#'   cohorts, the `right_count` and `more`, and the widths of the cohort's intervals.
#' @examples
#' cohortmix_plan(cohortmix(faithful$waiting), animals = c(30, 100))
#' @export
cohortmix_plan <- function(fit, animals, level = NULL, seed = NULL, threads = NULL) {
  scratch <- new_scratch()
  on.exit(unlink(scratch, recursive = TRUE))
  options <- as_options(list(animals = animals, level = level, seed = seed, threads = threads))
  model <- list(path = write_model(fit, scratch), title = "the fit")
  said <- run_program(c("plan", "--json", options, model$path), scratch, model)
  plans <- jsonlite::parse_json(as_text(said$out), simplifyVector = TRUE)$plans
  rows <- rep(seq_len(nrow(plans)), vapply(plans$cohorts, nrow, 1L))
  table <- cbind(plans[rows, names(plans) != "cohorts"], do.call(rbind, plans$cohorts))
  rownames(table) <- NULL
  table
}
