// Lets a test speak through a front end of its own.
#pragma once

#include "fano/core/messages/messages.hpp"

namespace fano::detail {

/// While it lives, the user has no option but "paper" and no verb, and the patterns are those that
/// `translate` gives.
class SparseFrontEnd {
 public:
  explicit SparseFrontEnd(std::string (*translate)(std::string_view key) = nullptr)
      : before_(set_front_end({only_paper, no_verb, translate})) {}
  SparseFrontEnd(const SparseFrontEnd&) = delete;
  SparseFrontEnd& operator=(const SparseFrontEnd&) = delete;
  ~SparseFrontEnd() { set_front_end(before_); }

 private:
  static std::string only_paper(std::string_view member, std::string_view /*value*/) {
    return member == "paper" ? "Paper" : "";
  }
  static std::string no_verb(std::string_view /*words*/, std::string_view /*arguments*/) {
    return "";
  }

  FrontEnd before_;
};

}  // namespace fano::detail
