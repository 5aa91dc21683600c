# The program's tables as data frames. A fit keeps their bytes, and reads one when it is wanted.

text_columns <- c("sample", "series", "label", "id", "below", "above", "trait")

# The program puts an apostrophe before text that a spreadsheet would run.
unguarded <- function(text) {
  sub("^'([-=+@])", "\\1", text)
}

# The columns named in `as_is` stay text, and so do the last `n_last`.
parse_table <- function(bytes, as_is, n_last = 0) {
  table <- utils::read.csv(
    text = as_text(bytes), colClasses = "character", check.names = FALSE, na.strings = "",
    encoding = "UTF-8"
  )
  names(table) <- unguarded(names(table))
  table[] <- lapply(table, unguarded)
  converted <- !names(table) %in% as_is & seq_along(table) <= ncol(table) - n_last
  table[converted] <- lapply(table[converted], utils::type.convert, as.is = TRUE)
  table
}

by_columns <- function(fit) {
  as.character(unlist(fit$results$reading$by))
}

# The user's own values, with their class and levels, for the text that the program gave back.
like_original <- function(text, original) {
  if (is.null(original)) {
    return(utils::type.convert(text, as.is = TRUE))
  }
  written <- trimws(cell_text(original, length(original)))
  original[match(text, written, incomparables = if (anyNA(original)) "NA")]
}

# Labels such as "01" must not turn into numbers.
label_columns <- function(fit) {
  labels <- lapply(fit$results$samples, function(s) lapply(s$cohorts, `[[`, "label"))
  if (length(unlist(labels)) > 0) c("cohort", "cohort_2", "by_size")
}

table_of <- function(fit, name) {
  bytes <- fit$files[[paste0(name, ".csv")]]
  if (is.null(bytes)) {
    stop_cohortmix("usage", sprintf("This fit has no table of %s.", name), argument = "table")
  }

  by <- if (name %in% c("cohorts", "models", "cutoffs", "key", "warnings")) by_columns(fit)
  labels <- switch(name, curves = "cohort", assignments = label_columns(fit))
  table <- parse_table(bytes, c(text_columns, labels), length(by))
  at <- ncol(table) - length(by) + seq_along(by)
  table[at] <- Map(function(text, name) like_original(text, fit$data[[name]]), table[at], by)
  if (any(vapply(table[at], is.factor, NA))) {
    table <- table[do.call(order, unname(table[at])), ]
    rownames(table) <- NULL
  }
  table
}

# The input's own rows and types, beside the columns that the program added.
beside_data <- function(table, data) {
  own <- seq_along(data)
  is_same <- identical(nrow(table), nrow(data)) && identical(names(table)[own], trimws(names(data)))
  if (is_same) cbind(data, table[-own]) else table
}

#' The results as flat data frames
#'
#' @param x A fit.
#' @param row.names,optional,... Not used.
#' @param table Which table. `cohorts` has a row for each sample and cohort, `models` one for each
#'   model tried, and `assignments` one for each row of the data. `curves` has the histogram's bars
#'   and curves. `key` needs known ages, `draws` needs `gibbs`, and `growth` needs a growth curve.
#' @return A data frame with the columns of the program's file of that name. The `by` columns have
#'   their own names and types.
#' @examples
#' fit <- cohortmix(iris, column = "Petal.Length", by = "Species", k = 1)
#' as.data.frame(fit)[c("Species", "mean", "sd")]
#' @export
as.data.frame.cohortmix <- function(x, row.names = NULL, optional = FALSE, ...,
                                    table = c(
                                      "cohorts", "models", "cutoffs", "assignments", "curves",
                                      "key", "draws", "growth", "warnings"
                                    )) {
  name <- match.arg(table)
  found <- table_of(x, name)
  if (name == "assignments") beside_data(found, x$data) else found
}
