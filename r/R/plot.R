# Figures in R's own devices, from the numbers that the program draws.

utils::globalVariables(".data")

cohort_colours <- function(n) {
  rep_len(grDevices::palette.colors(8, "Okabe-Ito")[c(6, 7, 4, 8, 2, 3)], n)
}

trait_names <- function(fit) {
  as.character(unlist(fit$results$reading$columns))
}

size_title <- function(fit) {
  if (length(trait_names(fit)) == 1) trait_names(fit) else "Size"
}

# Numbers, such as ages and years, rise; other labels keep their order.
in_natural_order <- function(text) {
  labels <- unique(text[!is.na(text)])
  factor(text, labels[order(suppressWarnings(as.numeric(sub("[+?]$", "", labels))))])
}

curves_of <- function(fit) {
  curves <- table_of(fit, "curves")
  samples <- intersect(table_of(fit, "cohorts")$sample, curves$sample)
  curves$sample <- factor(curves$sample, samples, ifelse(is.na(samples), "", samples), NULL)
  curves$cohort <- in_natural_order(curves$cohort)
  curves
}

assigned_animals <- function(fit) {
  animals <- as.data.frame(fit, table = "assignments")
  added <- utils::tail(grep("^cohort(_[0-9]+)?$", names(animals)), 1)
  list(traits = animals[trait_names(fit)], cohort = factor(animals[[added]]))
}

plot_sample <- function(curves, frame) {
  parts <- split(curves, factor(curves$part, c("bar", "sum", "cohort")))
  own <- list(x = NA, main = as.character(curves$sample[1]), ylim = c(0, max(curves$height)))
  do.call(graphics::plot, utils::modifyList(own, frame))
  half <- parts$bar$width / 2
  graphics::rect(
    parts$bar$size - half, 0, parts$bar$size + half, parts$bar$height,
    col = "grey85", border = "white"
  )
  graphics::lines(parts$sum$size, parts$sum$height)
  colours <- cohort_colours(nlevels(curves$cohort))
  for (curve in split(parts$cohort, parts$cohort$cohort, drop = TRUE)) {
    colour <- colours[as.integer(curve$cohort[1])]
    top <- curve[which.max(curve$height), ]
    graphics::lines(curve$size, curve$height, col = colour, lwd = 2)
    graphics::text(top$size, top$height, top$cohort, pos = 3, col = colour, xpd = TRUE)
  }
}

#' Draw a fit
#'
#' A histogram of each sample with its cohorts' curves, or with several traits a scatter of the
#' animals by group. For the program's own figures, give `plot` or `out` to [cohortmix()].
#'
#' @param x,object A fit.
#' @param ... For `plot()`, graphical parameters such as `xlab`.
#' @return `plot()` returns `x`. `ggplot2::autoplot()` returns a ggplot, which takes further scales,
#'   facets and themes.
#' @examples
#' fit <- cohortmix(faithful$waiting)
#' plot(fit, xlab = "Minutes")
#' if (requireNamespace("ggplot2")) ggplot2::autoplot(fit) + ggplot2::theme_classic()
#' @export
plot.cohortmix <- function(x, ...) {
  if (is.null(x$files$curves.csv)) {
    animals <- assigned_animals(x)
    colours <- cohort_colours(nlevels(animals$cohort))
    graphics::plot(animals$traits, col = colours[animals$cohort], ...)
    graphics::legend(
      "topleft", levels(animals$cohort), fill = colours, horiz = TRUE, bty = "n", xpd = NA
    )
    return(invisible(x))
  }

  curves <- curves_of(x)
  if (nlevels(curves$sample) > 1) {
    grid <- grDevices::n2mfrow(min(nlevels(curves$sample), 12))
    before <- graphics::par(mfrow = grid, mar = c(4, 4, 2, 1))
    on.exit(graphics::par(before))
  }
  frame <- list(xlim = range(curves$size), xlab = size_title(x), ylab = "Number", bty = "l")
  frame <- utils::modifyList(frame, list(...))
  for (sample in split(curves, curves$sample)) plot_sample(sample, frame)
  invisible(x)
}

#' @rdname plot.cohortmix
#' @exportS3Method ggplot2::autoplot
autoplot.cohortmix <- function(object, ...) {
  if (is.null(object$files$curves.csv)) {
    animals <- assigned_animals(object)
    traits <- trait_names(object)
    place <- ggplot2::aes(.data[[traits[1]]], .data[[traits[2]]], colour = .data$cohort)
    points <- cbind(animals$traits, cohort = animals$cohort)
    return(ggplot2::ggplot(points, place) + ggplot2::geom_point())
  }

  curves <- curves_of(object)
  part <- function(name) curves[curves$part == name, ]
  bars <- ggplot2::aes(
    xmin = .data$size - .data$width / 2, xmax = .data$size + .data$width / 2,
    ymin = 0, ymax = .data$height
  )
  ggplot2::ggplot(curves, ggplot2::aes(.data$size, .data$height)) +
    ggplot2::geom_rect(bars, part("bar"), fill = "grey80") +
    ggplot2::geom_line(data = part("sum")) +
    ggplot2::geom_line(ggplot2::aes(colour = .data$cohort), part("cohort")) +
    ggplot2::labs(x = size_title(object), y = "Number", colour = "Cohort") +
    if (nlevels(curves$sample) > 1) ggplot2::facet_wrap("sample", scales = "free_y")
}
