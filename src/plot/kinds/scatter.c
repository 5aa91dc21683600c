/* Animals by their known or likeliest group, with the ellipse that holds most of each group. More
 * than two traits make a triangle of panels, and each sample has a page. */
#include "base/vector.h"
#include "plot/kinds/kinds.h"

#include <math.h>

enum { MOST_POINTS = 3000, ELLIPSE_STEPS = 72 };

/* Rings a share `level` of a group, in traits a and b. */
static void ellipse_point(const cmx_analysis *an, int j, int a, int b, int step, double *point)
{
    const cmx_groups *groups = &an->traits->groups;
    const cmx_group *g = &groups->groups[j];
    double radius = sqrt(-2 * log1p(-an->task.settings->level)),
           angle = 2 * CMX_PI * step / ELLIPSE_STEPS;
    double sd_a = sqrt(g->covariance[a * groups->d + a]),
           sd_b = sqrt(g->covariance[b * groups->d + b]);

    point[0] = g->mean[a] + radius * sd_a * cos(angle);
    point[1] =
        g->mean[b] +
        radius * sd_b *
            cos(angle - acos(cmx_clamp(g->covariance[a * groups->d + b] / (sd_a * sd_b), -1, 1)));
    for (int i = 0; groups->family->positive && i < 2; i++)
        point[i] = exp(point[i]);
}

static cmx_interval range_of(const cmx_analysis *an, int t)
{
    const cmx_animals *animals = &an->traits->animals;
    cmx_interval range = {INFINITY, -INFINITY};
    size_t ends = 2 * (size_t)an->traits->groups.k;

    for (size_t i = 0; i < animals->n + ends; i++) {
        double point[2] = {i < ends ? 0 : cmx_traits_of(animals, i - ends)[t]};

        if (i < ends)
            ellipse_point(an, (int)i / 2, t, t, i % 2 ? ELLIPSE_STEPS / 2 : 0, point);
        range = cmx_hull(range, (cmx_interval){point[0], point[0]});
    }
    return cmx_padded(range, 0.04);
}

/* A row per animal: its group, then its traits. */
static const char *write_animals(cmx_figure *f, const cmx_analysis *an)
{
    const cmx_animals *animals = &an->traits->animals;
    const char *block = cmx_block(f, "animals");

    for (size_t i = 0; i < animals->n; i += (animals->n + MOST_POINTS - 1) / MOST_POINTS) {
        double row[1 + CMX_MAX_TRAITS] = {1 + cmx_series_of_animal(an, i)};
        for (int t = 0; t < animals->n_traits; t++)
            row[1 + t] = cmx_traits_of(animals, i)[t];
        cmx_block_row(f, row, 1 + (size_t)animals->n_traits);
    }
    return block;
}

static void add_edge_titles(cmx_figure *f, int a, int b)
{
    const char *face = f->panel_width < 28 ? "face(small_size)" : "face(label_size)";
    double points = f->panel_width < 28 ? CMX_SMALL_POINTS : CMX_LABEL_POINTS;

    if (f->row + 1 == f->rows)
        cmx_command(f,
                    "set label %s at graph 0.5, screen up(bottom - 5.8) center font %s tc rgb ink",
                    cmx_drawn_text(f, cmx_shortened(&f->pool, cmx_axis_title(f, a), points,
                                                    f->panel_width + 1.5)),
                    face);
    if (f->column == 0)
        cmx_command(f,
                    "set label %s at screen across(left - %.1f), graph 0.5 center rotate by 90 "
                    "font %s tc rgb ink",
                    cmx_drawn_text(f, cmx_shortened(&f->pool, cmx_axis_title(f, b), points,
                                                    f->panel_height + 1.5)),
                    f->sheet.y_tic_width + 3.9, face);
}

static void fill_panel(cmx_figure *f, const cmx_analysis *an, const char *animals, int a, int b)
{
    double size = cmx_clamp(
        1.6 * sqrt(f->panel_width / 60) * pow((double)an->traits->animals.n, -0.15), 0.25, 0.9);

    cmx_x_axis(f, range_of(an, a));
    cmx_y_axis(f, range_of(an, b));
    if (f->sheet.edge_titles)
        add_edge_titles(f, a, b);
    if (f->sheet.captions && f->row == 0)
        cmx_command(f, "set label %s at screen across(left), screen up(top_of(0) + 1.7) tc rgb ink",
                    cmx_drawn_text(f, cmx_shortened(&f->pool, an->task.entry->name, CMX_TIC_POINTS,
                                                    f->width - f->left - f->right)));
    for (int j = 0; j < an->traits->groups.k; j++)
        cmx_layer(f, "%s using %d:($1 == %d ? $%d : NaN) with points %s ps %.2f * point_size",
                  animals, a + 2, cmx_series_of(an, j) + 1, b + 2,
                  cmx_animal_style(f, cmx_series_of(an, j)), size);
    for (int j = 0; j < an->traits->groups.k; j++) {
        const char *block = cmx_block(f, "ellipse");

        for (int step = 0; step <= ELLIPSE_STEPS; step++) {
            double point[2];

            ellipse_point(an, j, a, b, step, point);
            cmx_block_row(f, point, 2);
        }
        cmx_layer(f, "%s with lines %s lw 1.3", block, cmx_line_of(f, cmx_series_of(an, j)));
    }
}

cmx_status cmx_draw_scatter(cmx_figure *f, cmx_error *err)
{
    const cmx_analysis *first = f->study->analyses, *end = first + f->study->n;
    int side = f->study->dataset->n_traits - 1;
    size_t per_page = (size_t)side * (size_t)side, page = 0;

    (void)err;
    f->sheet = (cmx_sheet){side > 1 ? "" : cmx_axis_title(f, 0),
                           side > 1 ? "" : cmx_axis_title(f, 1),
                           per_page * cmx_study_fitted(f->study),
                           side,
                           per_page,
                           .shared_y = true,
                           .captions = f->study->n > 1,
                           .edge_titles = side > 1,
                           .usual_height = 58,
                           .least_height = 8};
    for (const cmx_analysis *an = first; an < end; an++)
        for (int t = 1; cmx_is_fitted(an) && t <= side; t++)
            f->sheet.y_tic_width = cmx_max(f->sheet.y_tic_width, cmx_tic_width(range_of(an, t)));
    cmx_add_group_keys(f);
    cmx_figure_begin(f);

    for (const cmx_analysis *an = first; an < end; an++) {
        const char *animals = NULL;

        for (int place = 0; cmx_is_fitted(an) && place < side * side; place++)
            if (place % side <= place / side) {
                cmx_panel_begin(f, page * per_page + (size_t)place);
                animals = animals ? animals : write_animals(f, an);
                fill_panel(f, an, animals, place % side, place / side + 1);
                cmx_panel_end(f);
            }
        page += cmx_is_fitted(an);
    }
    return CMX_OK;
}
