# From R's arguments to the program's options.

repeated_arguments <- c("column", "where", "fix", "prior", "plot", "italic")
column_lists <- c("by", "known", "samples")

argument_name <- function(option) {
  sub("^cohorts$", "k", gsub("-", "_", option, fixed = TRUE))
}

option_name <- function(argument) {
  paste0("--", gsub("_", "-", sub("^k$", "cohorts", argument), fixed = TRUE))
}

# The shortest text that gives the same number back, with a point in any locale.
number_text <- function(x) {
  x <- as.double(x)
  text <- chartr(",", ".", sprintf("%.15g", x))
  short <- which(is.finite(x))
  short <- short[as.double(text[short]) != x[short]]
  text[short] <- chartr(",", ".", sprintf("%.17g", x[short]))
  text[is.na(x)] <- NA
  text
}

value_text <- function(x) {
  if (inherits(x, "POSIXt")) {
    format(x, "%Y-%m-%d %H:%M:%S")
  } else if (is.numeric(x)) {
    number_text(x)
  } else {
    enc2utf8(as.character(x))
  }
}

listed <- function(value) {
  paste(value_text(value), collapse = ",")
}

repeated_values <- function(argument, value) {
  labels <- if (is.null(names(value))) rep("", length(value)) else names(value)
  unlist(Map(function(label, one) {
    if (argument == "plot") one <- path.expand(one)
    text <- if (argument == "prior") listed(one) else value_text(one)
    if (nzchar(label) && argument != "column") paste0(label, "=", text) else text
  }, labels, as.list(value)), use.names = FALSE)
}

single_value <- function(argument, value) {
  if (argument == "k" && any(diff(value) != 1)) {
    stop_cohortmix("usage", "`k` must be one number or a run, such as 2:5.", argument = "k")
  }
  if (argument == "names" && any(grepl(",", value, fixed = TRUE))) {
    stop_cohortmix("usage", "`names` cannot hold commas.", argument = "names")
  }
  switch(argument,
    k = paste(unique(value_text(range(value))), collapse = ":"),
    range = paste(ifelse(is.finite(value), value_text(value), ""), collapse = ":"),
    figure_size = paste(value_text(value), collapse = "x"),
    header = if (value) "yes" else "no",
    out = path.expand(value),
    listed(value)
  )
}

# A comma would part a list of columns, so such a column goes by its number.
by_number_if_needed <- function(value, column_names) {
  number <- match(value, column_names)
  ifelse(grepl(",", value, fixed = TRUE) & !is.na(number), number, value)
}

takes_value <- function(argument) {
  !isFALSE(formals(cohortmix)[[argument]])
}

check_kind <- function(argument, value) {
  wants_logical <- !takes_value(argument) || argument == "header"
  if (wants_logical && !isTRUE(value) && !isFALSE(value)) {
    stop_cohortmix("usage", sprintf("`%s` must be TRUE or FALSE.", argument), argument = argument)
  }
  if (!wants_logical && is.logical(value) && !all(is.na(value))) {
    message <- sprintf("`%s` takes text or numbers, not TRUE or FALSE. See ?cohortmix.", argument)
    stop_cohortmix("usage", message, argument = argument)
  }
}

as_options <- function(arguments, column_names = NULL) {
  arguments <- arguments[lengths(arguments) > 0]
  unlist(Map(function(argument, value) {
    check_kind(argument, value)
    if (!takes_value(argument)) {
      return(if (value) option_name(argument))
    }
    if (argument %in% column_lists) value <- by_number_if_needed(value, column_names)
    to_text <- if (argument %in% repeated_arguments) repeated_values else single_value
    paste0(option_name(argument), "=", to_text(argument, value))
  }, names(arguments), arguments), use.names = FALSE)
}
