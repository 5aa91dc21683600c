# The program's sentences in R's terms, and its warnings as conditions.

# After an option, these are the sentence going on, and not its value.
prose_words <- c(
  "a", "and", "as", "does", "for", "gives", "has", "if", "in", "includes", "is", "makes", "must",
  "names", "needs", "of", "on", "or", "takes", "the", "to", "was", "when", "with", "would"
)

r_value <- function(argument, value) {
  parts <- strsplit(gsub("^['\"]|['\"]$", "", value), if (argument == "range") ":" else ",")[[1]]
  if (argument == "header") {
    return(as.character(identical(parts, "yes")))
  }
  if (argument == "range") parts <- sub("^$", "NA", c(parts, "")[1:2])
  parts <- ifelse(grepl("^-?[0-9.]+(:[0-9]+)?$|^NA?$", parts), parts, paste0("\"", parts, "\""))
  if (length(parts) > 1) paste0("c(", paste(parts, collapse = ", "), ")") else c(parts, "\",\"")[1]
}

r_phrase <- function(found) {
  option <- sub(" .*", "", found)
  argument <- switch(option, "-k" = "k", "-c" = "column", argument_name(sub("^--", "", option)))
  rest <- substring(found, nchar(option) + 1)
  value <- sub("^(.+?)[.,;)]*$", "\\1", trimws(rest), perl = TRUE)
  if (nzchar(value) && takes_value(argument) && !value %in% prose_words) {
    after <- substring(trimws(rest), nchar(value) + 1)
    paste0("`", argument, " = ", r_value(argument, value), "`", after)
  } else {
    paste0("`", argument, "`", rest)
  }
}

in_r_terms <- function(text, input = NULL) {
  if (!is.null(input$title)) text <- gsub(input$path, input$title, text, fixed = TRUE)
  if (!is.null(input$data)) {
    lines <- gregexpr("\\bline [0-9]+", text)
    regmatches(text, lines) <- lapply(regmatches(text, lines), function(found) {
      sprintf("row %d", as.integer(substring(found, 6)) - 1L)
    })
  }
  pattern <- "(?<![^ (\n])(--[a-z][-a-z]*|-[kc]\\b)( ('[^']*'|[^- \n][^ \n]*))?"
  options <- gregexpr(pattern, text, perl = TRUE)
  regmatches(text, options) <- lapply(regmatches(text, options), vapply, r_phrase, "")
  gsub("` `", ", ", text, fixed = TRUE)
}

# R's words have other lengths, so paragraphs are wrapped again and the rivals aligned.
report_in_r_terms <- function(report, input) {
  lines <- strsplit(report, "\n")[[1]]
  is_prose <- grepl("^[^ =]", lines) & !grepl("^(Note|Warning):", lines)
  paragraph <- cumsum(!(is_prose & c(FALSE, utils::head(is_prose, -1))))
  lines <- in_r_terms(unname(vapply(split(lines, paragraph), paste, "", collapse = " ")), input)
  rivals <- grepl("^  (`k = |The choice and its rivals)", lines)
  cells <- regmatches(lines[rivals], regexpr("(?<=[^ ])  +", lines[rivals], perl = TRUE), TRUE)
  cell <- function(i) vapply(cells, `[`, "", i)
  lines[rivals] <- paste(format(cell(1)), format(cell(2), justify = "right"), sep = "  ")
  wrapped <- lapply(lines, function(line) {
    if (grepl("^[^ ]", line) && !grepl("^(Note|Warning):", line)) strwrap(line, 81) else line
  })
  paste0(unlist(wrapped), "\n", collapse = "")
}

warn_cohortmix <- function(code, text, samples, input) {
  samples <- samples[nzchar(samples)]
  named <- paste0(toString(utils::head(samples, 5)), if (length(samples) > 5) " and others")
  warning(warningCondition(
    paste0(named, if (length(samples)) ": ", in_r_terms(text, input)),
    samples = samples, class = c(paste0("cohortmix_warning_", code), "cohortmix_warning")
  ))
}

note_cohortmix <- function(text, input) {
  for (line in text) {
    note <- list(message = paste0(in_r_terms(line, input), "\n"), call = NULL)
    message(structure(note, class = c("cohortmix_note", "message", "condition")))
  }
}

# Samples that share a warning's very words share one condition.
signal_remarks <- function(results, input) {
  note_cohortmix(unlist(results$reading$notes), input)
  for (series in results$series) {
    for (text in series$growth$warnings) warn_cohortmix("growth", text, series$name, input)
  }

  samples <- c(results$samples, if (!is.null(results$together)) list(results$together))
  each <- function(key) as.character(unlist(lapply(samples, `[[`, key)))
  whose <- function(key) rep(each("name"), lengths(lapply(samples, `[[`, key)))
  texts <- c(each("warnings"), each("message"))
  codes <- c(each("warning_codes"), rep("not_fitted", length(each("message"))))
  about <- c(whose("warnings"), whose("message"))
  for (i in which(!duplicated(texts))) {
    warn_cohortmix(codes[i], texts[i], about[texts == texts[i]], input)
  }
  note_cohortmix(unique(each("notes")), input)
}
