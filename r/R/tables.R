# The program's tables as data frames. A fit keeps their bytes, and reads one when it is wanted.

text_columns <- c("sample", "series", "label", "id", "below", "above", "trait")

# The program puts an apostrophe before text that a spreadsheet would run.
unguarded <- function(text) {
  sub("^'([-=+@])", "\\1", text)
}

parse_table <- function(bytes, as_is = text_columns) {
  table <- utils::read.csv(
    text = as_text(bytes), colClasses = "character", check.names = FALSE, na.strings = "",
    encoding = "UTF-8"
  )
  names(table) <- unguarded(names(table))
  table[] <- Map(function(name, text) {
    if (name %in% as_is) unguarded(text) else utils::type.convert(unguarded(text), as.is = TRUE)
  }, names(table), table)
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
  original[match(text, trimws(cell_text(original, length(original))))]
}

table_of <- function(fit, name) {
  bytes <- fit$files[[paste0(name, ".csv")]]
  if (is.null(bytes)) {
    stop_cohortmix("usage", sprintf("This fit has no table of %s.", name), argument = "table")
  }

  by <- if (name %in% c("cohorts", "models", "cutoffs", "key", "warnings")) by_columns(fit)
  table <- parse_table(bytes, c(text_columns, by, paste0(by, "_2"), if (name == "curves") "cohort"))
  at <- ncol(table) - length(by) + seq_along(by)
  table[at] <- Map(function(text, name) like_original(text, fit$data[[name]]), table[at], by)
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
