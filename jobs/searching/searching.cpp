// Puts the designs that searches find into canonical form, and stores them. Isomorphic designs have
// the same form, and so the same certificate and file name. Searches that share a folder therefore
// store each class once, without knowing of each other.
#include "fano/jobs/searching/searching.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/verify/verify.hpp"
#include "fano/verifiers/invariants/invariants.hpp"

namespace fano::detail::searching {
namespace {

void write_whole(const std::string& path, std::string_view format,
                 design_formats::DesignToWrite design, const Execution& execution,
                 std::vector<std::string> names = {}) {
  const Names points{.typed = std::move(names), .first_number = 0};
  design.points = &points;
  files::OutputFile output(path);
  design_formats::format_named(format).write({&design, 1}, output, execution);
  output.commit();
}

}  // namespace

Canonical::Canonical(const Design& design, symmetry::Symmetry found)
    : form(symmetry::renumbered(design, found.canonical)),
      symmetry(std::move(found)),
      certificate(symmetry::certificate_of(symmetry.method, form)) {
  // The group was found in the old numbering, and is carried over to the canonical one.
  const Permutation numbers = std::exchange(symmetry.canonical, identity_on(form.point_count()));
  const Permutation back = inverse_of(numbers);
  for (Permutation& generator : symmetry.generators)
    generator = followed_by(followed_by(back, generator), numbers);
  for (std::vector<Point>& twins : symmetry.twins) {
    for (Point& point : twins) point = numbers[point];
  }
}

Canonical canonical_plane(const Design& plane, const Execution& execution) {
  const std::optional<plane_geometry::PlaneView> view =
      plane_geometry::PlaneView::of(plane, execution);
  if (!view || view->is_affine()) fail_own_check("what was found is not a projective plane");
  return {plane, symmetry::symmetry_of(*view, execution)};
}

void require_projective_plane(const LabelledDesign& given, const Execution& execution) {
  reading::check_fields(given);
  const VerifyReport report = verifying::report_on(given, {.diagnose = false}, execution);
  if (!report.verdict.valid || report.verdict.kind != Kind::projective_plane)
    refuse_input(given.origin.name, 0,
                 "expected a projective plane, and the verifier says: " + to_text(report.summary));
  if (report.verdict.order > plane_geometry::PlaneLinks::max_order)
    refuse_input(
        given.origin.name, 0,
        fmt::format("is past the limit of order {}", plane_geometry::PlaneLinks::max_order));
}

Message with_reading(std::string_view preposition, const LabelledDesign& plane) {
  if (plane.origin.name.empty()) return {};
  return Message::verbatim(fmt::format("{} {}, with rows read as {}", preposition,
                                       printable(plane.origin.name), rows_key(plane.rows)));
}

FoundClass class_of(const Canonical& found, std::shared_ptr<const BlockSource> member) {
  const std::uint64_t order = found.form[0].size() - 1;
  const bool may_be_plane = found.form.point_count() == plane_size(order);
  return {symmetry::group_order(found.symmetry), found.certificate,
          may_be_plane ? invariants::plane_name(found.certificate, order).name : "",
          std::move(member)};
}

// Smaller sets of points come first, then larger groups, and then lesser certificates. The orders
// are decimal text, so their lengths are compared before their digits.
bool comes_before(const FoundClass& left, const FoundClass& right) {
  if (left.points.size() != right.points.size()) return left.points.size() < right.points.size();
  return std::forward_as_tuple(right.automorphisms.size(), right.automorphisms, left.certificate) <
         std::forward_as_tuple(left.automorphisms.size(), left.automorphisms, right.certificate);
}

std::string file_for(std::string certificate, std::string_view extension) {
  std::ranges::replace(certificate, ':', '-');
  return certificate.append(extension);
}

void store(const std::string& folder, const Canonical& found, const Execution& execution) {
  write_whole(folder + '/' + file_for(found.certificate), "orbits",
              {.blocks = &found.form, .generators = found.symmetry.generators}, execution);
}

std::vector<std::string> store_classes(const std::string& base, const std::string& folder,
                                       std::span<const FoundClass> classes,
                                       const Execution& execution) {
  files::make_folder(base + '/' + folder);
  std::vector<std::string> names;
  for (const FoundClass& found : classes) {
    const bool is_json =
        !found.parallel_classes.empty() || found.is_square || !found.points.empty();
    const std::string path =
        base + '/' +
        names.emplace_back(folder + '/' +
                           file_for(found.certificate, is_json ? ".json.gz" : ".orbits.gz"));
    if (files::is_there(path)) continue;
    if (is_json) {
      design_formats::DesignToWrite design{.blocks = found.member.get()};
      design.classes = found.parallel_classes.empty() ? nullptr : &found.parallel_classes;
      design.squares = found.is_square;
      write_whole(path, "json", design, execution, found.points);
    } else {
      const Design design(*found.member, execution);
      store(base + '/' + folder, {design, symmetry::symmetry_of(design, execution)}, execution);
    }
  }
  return names;
}

void check_shard(Shard shard) {
  constexpr std::uint64_t most_shards = 1'000'000'000;
  if (shard.index >= shard.count || shard.count > most_shards)
    refuse_usage(fmt::format("expected a shard I/N with I below N, and N up to {}; found {}/{}",
                             most_shards, shard.index, shard.count));
}

writing::Product product_of(const FoundClass& found, const Names& points) {
  const Names own{.typed = found.points};
  return {reading::shared({.labels = {found.points.empty() ? points : own, {.first_number = 0}},
                           .classes = found.parallel_classes,
                           .squares = found.is_square}),
          {found.member.get()}};
}

void conclude(Enumeration& result, bool is_finished) {
  result.exhaustive = is_finished;
  const bool has_any = !result.classes.empty() || result.solutions > "0";
  result.status = is_finished ? status_of(has_any || result.shard.count > 1) : Status::undecided;
}

}  // namespace fano::detail::searching
