// Choosing a layout for a design, and finding where its points go in it. A plane's coordinates,
// where the verifier has found any, put its points on a grid or in the order of a Singer cycle.
#include "fano/jobs/draw/draw.hpp"

#include <algorithm>
#include <tuple>

#include "fano/core/messages/messages.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/verify/verify.hpp"
#include "fano/jobs/wording/wording.hpp"
#include "fano/print/cairo/cairo.hpp"
#include "fano/print/figures/figures.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano {
namespace {

using namespace detail;

constexpr std::uint64_t largest_pictured_order = 16;

std::string chosen_layout(const std::string& asked,
                          const std::optional<plane_geometry::PlaneView>& plane, bool is_squares) {
  const bool is_small = plane && plane->order() <= largest_pictured_order;
  const std::array<std::tuple<std::string_view, bool, std::string_view>, 5> layouts{{
      {"squares", is_squares, "Latin squares"},
      {"fano", plane && !plane->is_affine() && plane->order() == 2,
       "a projective plane of order 2"},
      {"classes", is_small && plane->is_affine(), "an affine plane, up to order 16"},
      {"cyclic", is_small && !plane->is_affine() && plane->coordinates(),
       "a Desarguesian projective plane, up to order 16"},
      {"matrix", !is_squares, "a design or a deck"},
  }};
  for (const auto& [name, suits, takes] : layouts) {
    if (suits && (asked.empty() || asked == name)) return std::string(name);
    if (asked == name) refuse_usage(fmt::format("the {} layout takes {}", name, takes));
  }
  refuse_usage("expected the layout fano, classes, cyclic, matrix or squares, found " +
               in_quotes(asked));
}

std::vector<Point> places_on_circle(const plane_geometry::PlaneView& plane,
                                    const Execution& execution) {
  const Design singer(
      *designs::construct({"projective", plane.order(), "singer"}, execution).blocks);
  const std::vector<Point> numbers =
      *plane_geometry::PlaneView::of(singer, execution)->coordinates();
  std::vector<Point> exponents(numbers.size());
  for (Point exponent = 0; exponent < numbers.size(); ++exponent)
    exponents[numbers[exponent]] = exponent;
  std::vector<Point> places;
  for (const Point number : *plane.coordinates()) places.push_back(exponents[number]);
  return places;
}

// Without coordinates, the first two classes make the columns and the rows.
std::vector<Point> places_on_grid(const plane_geometry::PlaneView& plane,
                                  const Parallelism& parallelism) {
  if (plane.coordinates()) return *plane.coordinates();
  const Design& lines = plane.original();
  std::vector<Point> places(lines.point_count(), 0);
  std::array<Point, 2> seen{};
  for (std::uint64_t line = 0; line < lines.block_count(); ++line) {
    const std::uint32_t axis = parallelism.class_of[line];
    if (axis > 1) continue;
    for (const Point point : lines[line])
      places[point] += seen[axis] * (axis == 0 ? plane.order() : 1);
    ++seen[axis];
  }
  return places;
}

std::vector<std::string> caption_of(const VerifyReport& report) {
  constexpr std::size_t most_findings = 6;
  std::vector<std::string> lines{to_text(report.headline)};
  for (const Finding& finding : report.faults) {
    if (lines.size() <= most_findings) lines.push_back(to_text(finding.message));
  }
  if (report.faults.size() > most_findings) lines.push_back(verb_name("verify") + " lists more.");
  return lines;
}

// Picks out the named points, and says in the caption how the blocks meet them.
void mark(figures::Figure& figure, const std::vector<std::string>& names,
          const LabelledDesign& found) {
  if (found.squares) refuse_usage("Latin squares have no points to mark");
  for (const std::string& name : names) {
    const auto place = std::ranges::find(figure.point_names, name);
    if (place == figure.point_names.end())
      refuse_input(found.origin.name, 0, fmt::format("has no point {} to mark", in_quotes(name)));
    figure.marked.insert(static_cast<Point>(place - figure.point_names.begin()));
  }
  const std::vector<Point> set(figure.marked.begin(), figure.marked.end());
  std::vector<std::string> counts;
  for (const auto& [met, blocks] : plane_geometry::intersections(found.design, set).lines)
    counts.push_back(fmt::format("{} on {}", met, counted(blocks, "block")));
  figure.caption.push_back(fmt::format("Of the {} with a ring, there are {}.",
                                       counted(set.size(), "point"), listed(counts)));
}

// A PNG has 200 dpi, or fewer where that would be huge.
std::string as_picture(const sheets::Page& page, sheets::Medium medium,
                       const Execution& execution) {
  constexpr double most_pixels = 6000;
  if (medium == sheets::Medium::pdf) return cairo::graphics().as_pdf({&page, 1}, {}, execution);
  if (medium == sheets::Medium::svg) return cairo::graphics().as_svg(page, {}, execution);
  return cairo::graphics().as_png(
      page, {}, std::min(200.0, most_pixels * 25.4 / std::max(page.width, page.height)), execution);
}

}  // namespace

DrawResult drawing::draw_into(std::string& bytes, const std::string& output,
                              const std::string& asked, const std::vector<std::string>& marked,
                              const LabelledDesign& found, const Execution& execution) {
  const sheets::Medium medium = output == "-" ? sheets::Medium::svg : sheets::medium_of(output);
  reading::check_fields(found);
  if (!found.squares) reading::require_blocks(found);
  const Design& design = found.design;
  const auto check_limit = [&](std::uint64_t count, std::uint64_t most, std::string_view what) {
    if (count > most)
      throw error_at(Error::Cause::limit, found.origin.name, 0,
                     {"is past the limit of {most} {what} for a picture", most, what});
  };
  if (found.squares) check_limit(design.incidence_count(), figures::most_cells_in_squares, "cells");
  check_limit(std::max(design.point_count(), design.block_count()), figures::most_in_a_matrix,
              "points and blocks");
  const VerifyReport report = verifying::report_on(found, {}, execution);
  const std::optional<plane_geometry::PlaneView> plane =
      found.squares ? std::nullopt : plane_geometry::PlaneView::of(design, execution);
  const std::string layout = chosen_layout(lower_case(asked), plane, found.squares);
  figures::Figure figure{&design, reading::all_names(found.labels.points, design.point_count()),
                         reading::all_names(found.labels.blocks, design.block_count()),
                         caption_of(report), cairo::graphics().measure};
  if (!marked.empty()) mark(figure, marked, found);
  sheets::Page page;
  if (layout == "squares") {
    page = figures::squares_figure(figure);
  } else if (layout == "fano") {
    page = figures::fano_figure(figure, *plane->coordinates());
  } else if (layout == "classes") {
    const Parallelism parallelism = parallelism_of(design);
    page =
        figures::classes_figure(figure, places_on_grid(*plane, parallelism), parallelism.class_of);
  } else if (layout == "cyclic") {
    page = figures::cyclic_figure(figure, places_on_circle(*plane, execution));
  } else {
    page = figures::matrix_figure(figure, verifying::fault_marks(design, report.verdict));
  }
  bytes = as_picture(page, medium, execution);
  return {output, layout, report.verdict.valid, report.headline, notes_on(found)};
}

std::string to_text(const DrawResult& result) {
  return located(result.output, 0,
                 fmt::format("in the {} layout: {}", result.layout, result.summary));
}

std::string to_json(const DrawResult& result) {
  return json_line(object({{"output", result.output},
                           {"layout", result.layout},
                           {"valid", result.valid},
                           {"summary", result.summary}}));
}

}  // namespace fano
