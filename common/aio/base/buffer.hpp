// A buffer is a pointer and a size. It owns nothing: the bytes must outlive the operation.
#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace aio {
namespace detail {

template <class Byte, class Void>
class byte_view {
public:
    byte_view() = default;
    byte_view(Void* data, std::size_t size) : data_(static_cast<Byte*>(data)), size_(size) {}

    // Bytes that may be written may also be read.
    template <std::same_as<char> Writable>
    byte_view(const byte_view<Writable, void>& other) : byte_view(other.data(), other.size()) {}

    Void* data() const { return data_; }
    std::size_t size() const { return size_; }

    // Drops the first `count` bytes.
    byte_view& operator+=(std::size_t count) {
        count = count < size_ ? count : size_;
        data_ += count;
        size_ -= count;
        return *this;
    }

    friend byte_view operator+(byte_view view, std::size_t count) { return view += count; }

private:
    Byte* data_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace detail

using mutable_buffer = detail::byte_view<char, void>;
using const_buffer = detail::byte_view<const char, const void>;

inline mutable_buffer buffer(void* data, std::size_t size) {
    return {data, size};
}

inline const_buffer buffer(const void* data, std::size_t size) {
    return {data, size};
}

// Views at most `limit` bytes of an array, a string, a vector, a span or another buffer.
template <class Storage>
    requires requires(Storage& storage) { std::size(storage), std::data(storage); }
auto buffer(Storage&& storage, std::size_t limit = static_cast<std::size_t>(-1)) {
    using element = std::remove_pointer_t<decltype(std::data(storage))>;
    std::size_t size = std::size(storage);
    if constexpr (!std::is_void_v<element>) {
        static_assert(std::is_trivially_copyable_v<element>, "a buffer must view plain bytes");
        size *= sizeof(element);
    }
    using view = std::conditional_t<std::is_const_v<element>, const_buffer, mutable_buffer>;
    return view(std::data(storage), size < limit ? size : limit);
}

} // namespace aio
