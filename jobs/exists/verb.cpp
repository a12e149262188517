// The verb exists.
#include "fano/jobs/exists.hpp"
#include "fano/jobs/verbs/verbs.hpp"

namespace fano::detail::existing {
namespace {

struct Exists final : Action {
  std::string kind;
  std::vector<std::uint64_t> numbers;

  Fields fields(Call& /*call*/) override {
    return {{"kind", "KIND", "projective, affine or design",
             choice_into<std::string>(
                 kind, {{"projective", "projective"}, {"affine", "affine"}, {"design", "design"}})},
            {"numbers", "NUMBER...", "The order of a plane, or V, K and LAMBDA of a design",
             into(numbers)}};
  }

  void run(Call& call) override {
    const ExistsResult result = exists_of_kind(kind, numbers);
    call.report(result, to_text(result.reason));
  }
};

}  // namespace

Verb verb() {
  return {"exists", "Say whether a plane or a 2-design exists, and why",
          "  fano exists projective 14\n"
          "  fano exists design 22 7 2",
          make<Exists>};
}

}  // namespace fano::detail::existing
