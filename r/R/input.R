# From R's objects to a file that the program reads.

from_lfq <- function(x) {
  counts <- as.data.frame(as.matrix(x$catch))
  names(counts) <- if (is.null(x$dates)) seq_along(counts) else value_text(x$dates)
  data <- data.frame(length = x$midLengths, counts, check.names = FALSE)
  list(data = data, implied = list(layout = "wide"))
}

# Upper class limits, the counts, and then the aged animals of each age.
from_mixdist <- function(x) {
  list(data = as.data.frame(unclass(x), check.names = FALSE), implied = list(
    column = names(x)[1], count = names(x)[2], known = names(x)[-(1:2)],
    classes = "upper", open_ends = TRUE
  ))
}

is_mixdist <- function(x) {
  inherits(x, "mixdata") || (is.data.frame(x) && ncol(x) > 1 && identical(x[[1]][nrow(x)], Inf))
}

# The data as a data frame, and the arguments that its form implies.
as_table <- function(x, name) {
  if (inherits(x, "lfq")) {
    from_lfq(x)
  } else if (is_mixdist(x)) {
    from_mixdist(x)
  } else if (is.table(x) && length(dim(x)) == 1) {
    list(data = stats::setNames(data.frame(names(x), as.vector(x)), c(name, "count")))
  } else if (is.data.frame(x) || is.matrix(x)) {
    list(data = as.data.frame(x))
  } else if (is.numeric(x) && !any(is.infinite(x))) {
    list(data = structure(list(x), names = name, class = "data.frame", row.names = seq_along(x)))
  } else {
    message <- "`x` must be finite numbers or NA, a data frame, or a file's name."
    stop_cohortmix("usage", message, argument = "x")
  }
}

quoted <- function(text) {
  paste0("\"", gsub("\"", "\"\"", gsub("[\r\n]", " ", text), fixed = TRUE), "\"")
}

# A blank would be filled from above, as a merged cell is.
cell_text <- function(column, rows) {
  if (!is.null(dim(column)) || (is.list(column) && !inherits(column, "POSIXt"))) {
    return(rep("NA", rows))
  }
  text <- value_text(column)
  text[is.na(text) | !nzchar(text)] <- "NA"
  text
}

write_table <- function(data, path) {
  cells <- lapply(unname(data), function(column) {
    text <- cell_text(column, nrow(data))
    if (is.numeric(column)) text else quoted(text)
  })
  header <- paste(quoted(enc2utf8(names(data))), collapse = ",")
  writeLines(c(header, do.call(paste, c(cells, sep = ","))), path, useBytes = TRUE)
}

# In a file the two are written alike, and would become one sample.
check_names_of_samples <- function(by) {
  for (text in lapply(by, as.character)) {
    if ("NA" %in% text && any(text %in% c(NA, ""))) {
      message <- "A `by` column has both the name \"NA\" and missing values. Change one of them."
      stop_cohortmix("usage", message, argument = "by")
    }
  }
}

# Returns the file's path, any data frame, and the options for these arguments.
prepare_input <- function(x, arguments, scratch, name = "size") {
  if (is.character(x) && length(x) == 1) {
    return(list(path = path.expand(x), options = as_options(arguments)))
  }

  table <- as_table(x, name)
  implied <- c(table$implied, list(header = TRUE, delimiter = ",", decimal = "."))
  unsaid <- vapply(arguments[names(implied)], function(given) is.null(given) || isFALSE(given), NA)
  arguments[names(implied)[unsaid]] <- implied[unsaid]
  options <- as_options(arguments, names(table$data))
  check_names_of_samples(table$data[intersect(arguments$by, names(table$data))])
  path <- file.path(scratch, "data.csv")
  write_table(table$data, path)
  list(path = path, title = "the data", data = table$data, options = options)
}
