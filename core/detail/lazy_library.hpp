// Loading the graphics libraries takes many times longer than checking a small file, so they are
// opened on first use and not when the program starts.
#pragma once

#include <atomic>

namespace fano::detail {

/// The address of `symbol` in the shared library `file` or in those that it depends on.
/// Throws Error if either is missing.
[[nodiscard]] void* find_symbol(const char* file, const char* symbol);

/// Stands in for a C function: calling it converts it to the real one.
template <typename Function>
class LazyFunction {
 public:
  constexpr LazyFunction(const char* file, const char* symbol) noexcept
      : file_(file), symbol_(symbol) {}

  operator Function*() const {  // NOLINT(google-explicit-constructor): this makes it callable
    void* address = address_.load(std::memory_order_acquire);
    if (address == nullptr) {
      address = find_symbol(file_, symbol_);
      address_.store(address, std::memory_order_release);
    }
    return reinterpret_cast<Function*>(address);
  }

 private:
  const char* file_;
  const char* symbol_;
  mutable std::atomic<void*> address_ = nullptr;
};

/// A std::unique_ptr deleter that calls a lazy function.
template <const auto& release>
struct Release {
  template <typename T>
  void operator()(T* object) const {
    release(object);
  }
};

}  // namespace fano::detail

/// Inside fano::detail, hides the global `name` behind its lazy stand-in. A function that is used
/// but not declared this way fails to link.
#define FANO_LAZY_FUNCTION(file, name) \
  inline constinit const LazyFunction<decltype(::name)> name(file, #name)
