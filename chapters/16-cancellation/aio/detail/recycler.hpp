#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <utility>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif

namespace aio::detail {

// Keeps freed blocks for reuse, in one list for each size. Only one thread at a time uses a
// recycler, so it needs no lock. Every block comes from operator new, so any thread may free one.
class recycler {
public:
    static constexpr std::size_t step = 64;      // Sizes are rounded up to a multiple of this.
    static constexpr std::size_t largest = 8192; // A larger block is not kept.
    static constexpr std::size_t bytes_per_list = 65536; // Nor is one that would overfill its list.

    // Makes a recycler this thread's own for a while. With none, blocks are not kept.
    class scope {
    public:
        explicit scope(recycler* memory) : outer_(std::exchange(current_, memory)) {}
        scope(const scope&) = delete;
        scope& operator=(const scope&) = delete;
        ~scope() { current_ = outer_; }

    private:
        recycler* outer_;
    };

    recycler() = default;
    recycler(const recycler&) = delete;
    recycler& operator=(const recycler&) = delete;
    ~recycler();

    static recycler* current() { return current_; }

    static void* allocate(std::size_t size) {
        if (size > largest) {
            return ::operator new(size);
        }
        free_list* list = list_for(size);
        if (list == nullptr || list->first == nullptr) {
            return ::operator new(rounded(size));
        }
        mark_usable(list->first, size);
        list->bytes -= rounded(size);
        return std::exchange(list->first, list->first->next);
    }

    static void deallocate(void* memory, std::size_t size) {
        free_list* list = size > largest ? nullptr : list_for(size);
        if (list == nullptr || list->bytes + rounded(size) > bytes_per_list) {
            ::operator delete(memory);
            return;
        }
        list->first = new (memory) free_block{list->first};
        list->bytes += rounded(size);
        mark_unusable(memory, rounded(size));
    }

private:
    struct free_block {
        free_block* next;
    };

    struct free_list {
        free_block* first = nullptr;
        std::size_t bytes = 0;
    };

    static constexpr std::size_t rounded(std::size_t size) {
        return (size + step - 1) / step * step;
    }

    static free_list* list_for(std::size_t size) {
        return current_ ? &current_->lists_[rounded(size) / step - 1] : nullptr;
    }

    // To AddressSanitizer a kept block is still allocated, which would hide every use after free.
#if __has_feature(address_sanitizer)
    static void mark_usable(void* at, std::size_t size) { ASAN_UNPOISON_MEMORY_REGION(at, size); }
    static void mark_unusable(void* at, std::size_t size) { ASAN_POISON_MEMORY_REGION(at, size); }
#else
    static void mark_usable(void* /*at*/, std::size_t /*size*/) {}
    static void mark_unusable(void* /*at*/, std::size_t /*size*/) {}
#endif

    static inline constinit thread_local recycler* current_ = nullptr;
    std::array<free_list, largest / step> lists_{};
};

// Derive from this to be allocated by the recycler. On a promise, it applies to the coroutine's
// frame.
struct recycled {
    static void* operator new(std::size_t size) { return recycler::allocate(size); }
    static void operator delete(void* memory, std::size_t size) {
        recycler::deallocate(memory, size);
    }

    // A kept block has only the default alignment, so a type that needs more does not get one.
    static void* operator new(std::size_t size, std::align_val_t alignment) {
        return ::operator new(size, alignment);
    }
    static void operator delete(void* memory, std::align_val_t alignment) {
        ::operator delete(memory, alignment);
    }
};

// The same for std::allocate_shared.
template <class T>
struct recycling_allocator {
    using value_type = T;

    recycling_allocator() = default;
    template <class Other>
    explicit(false) recycling_allocator(recycling_allocator<Other> /*other*/) {}

    T* allocate(std::size_t count) {
        return static_cast<T*>(recycler::allocate(count * sizeof(T)));
    }
    void deallocate(T* memory, std::size_t count) {
        recycler::deallocate(memory, count * sizeof(T));
    }
    bool operator==(const recycling_allocator&) const = default;
};

} // namespace aio::detail
