#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "fano/core/detail/memory.hpp"

namespace fano::detail {

/// An array that, unlike std::vector, leaves new elements unwritten, so that the threads which
/// fill it also share the page faults, and that grows without holding two copies.
template <typename T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) { resize(size); }
  Buffer(const Buffer& other) { append(other); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(memory_); }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] T* data() noexcept { return data_; }
  [[nodiscard]] const T* data() const noexcept { return data_; }
  [[nodiscard]] T* begin() noexcept { return data_; }
  [[nodiscard]] const T* begin() const noexcept { return data_; }
  [[nodiscard]] T* end() noexcept { return data_ + size_; }
  [[nodiscard]] const T* end() const noexcept { return data_ + size_; }
  T& operator[](std::size_t index) noexcept { return data_[index]; }
  const T& operator[](std::size_t index) const noexcept { return data_[index]; }

  void reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    constexpr std::size_t slack = alignof(T) > alignof(std::max_align_t) ? alignof(T) : 0;
    const std::ptrdiff_t old_lead = reinterpret_cast<char*>(data_) - memory_;
    memory_ = static_cast<char*>(reallocate(memory_, capacity * sizeof(T) + slack));
    char* const start = memory_ + -reinterpret_cast<std::uintptr_t>(memory_) % alignof(T);
    if (start != memory_ + old_lead) std::memmove(start, memory_ + old_lead, size_ * sizeof(T));
    data_ = reinterpret_cast<T*>(start);
    capacity_ = capacity;
  }

  void resize(std::size_t size) {
    if (size > capacity_) reserve(std::max(size, capacity_ + capacity_ / 2));
    size_ = size;
  }

  void append(std::span<const T> items) {
    resize(size_ + items.size());
    std::copy(items.begin(), items.end(), end() - items.size());
  }

  void push_back(T item) {
    resize(size_ + 1);
    data_[size_ - 1] = item;
  }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  char* memory_ = nullptr;
  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace fano::detail
